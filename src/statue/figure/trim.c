#include "statue/figure/trim.h"

#include "geometry/cut/cut.h"
#include "geometry/mesh/edit.h"
#include "statue/bake/surface_voxels.h"

/* Things this share of the height apart, or less, count as touching. */
static const float TOUCHING = 0.008f;
/* A severed part with less than this share of the area goes even if it touches the body. */
static const float SCRAP = 0.02f;

typedef struct {
    float area;
    bool is_severed;
} piece;

static void add_triangle(piece *whole, const quarry_mesh *mesh, size_t triangle, float height) {
    whole->area += glms_vec3_norm(quarry_mesh_area_normal(mesh, triangle));
    for (int corner = 0; corner < 3; corner++)
        whole->is_severed |= quarry_mesh_corner(mesh, triangle, corner).y == height;
}

/* Unmarks the severed pieces that are smaller than `share` of the largest. */
static bool unmark_pieces(bool *keep, const quarry_mesh *mesh, const uint32_t *labels,
                          size_t label_count, float height, float share, quarry_job *job) {
    piece *pieces = quarry_alloc(label_count, sizeof *pieces, job);
    if (!pieces)
        return false;
    float largest = 0.0f;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        add_triangle(&pieces[labels[i]], mesh, i, height);
        largest = glm_max(largest, pieces[labels[i]].area);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (pieces[labels[i]].is_severed && pieces[labels[i]].area < share * largest)
            keep[i] = false;
    quarry_free(pieces);
    return true;
}

static bool unmark_apart(bool *keep, const quarry_mesh *mesh, uint32_t *labels, float height,
                         quarry_job *job) {
    quarry_surface_voxels voxels;
    if (!quarry_surface_voxels_create(&voxels, mesh,
                                      TOUCHING * (quarry_mesh_bounds(mesh).max.y - height), job))
        return false;
    uint32_t *groups = quarry_alloc(voxels.count, sizeof *groups, job);
    if (groups) {
        quarry_surface_voxels_group(groups, &voxels, NULL);
        for (size_t i = 0; i < mesh->triangle_count; i++)
            labels[i] = groups[quarry_surface_voxels_cell(&voxels, quarry_mesh_corner(mesh, i, 0))];
    }
    bool ok = groups && unmark_pieces(keep, mesh, labels, voxels.count, height, 1.0f, job);
    quarry_free(groups);
    quarry_surface_voxels_release(&voxels);
    return ok;
}

static bool drop_loose_parts(quarry_mesh *mesh, float height, quarry_job *job) {
    uint32_t *labels = quarry_alloc(mesh->triangle_count, sizeof *labels, job);
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, job);
    size_t parts = 0;
    bool ok =
        labels && keep && quarry_label_parts(labels, &parts, quarry_mesh_triangles(mesh), job);
    if (ok && parts > 1) {
        for (size_t i = 0; i < mesh->triangle_count; i++)
            keep[i] = true;
        ok = unmark_pieces(keep, mesh, labels, parts, height, SCRAP, job) &&
             unmark_apart(keep, mesh, labels, height, job) &&
             quarry_mesh_keep_triangles(mesh, keep, job);
    }
    quarry_free(keep);
    quarry_free(labels);
    return ok;
}

bool quarry_trim(quarry_mesh *mesh, float height, quarry_job *job) {
    return quarry_mesh_cut(mesh, height, job) && drop_loose_parts(mesh, height, job) &&
           quarry_mesh_cap(mesh, height, job);
}
