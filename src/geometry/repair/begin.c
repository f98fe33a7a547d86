/* From a file's triangles to a welded envelope in its own frame. */
#include "geometry/repair/repair.h"

#include "geometry/mesh/axis.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/point_grid.h"

#include <string.h>

/* Open edges whose ends lie this close, and far closer than the edges are long, were once one. */
static const float HAIRLINE = 1e-4f;
static const float HAIRLINE_IN_EDGES = 0.2f;
/* Parts that together hold no more than this share of the area don't set the model's size. */
static const double STRAY_SHARE = 0.02;
/* In sizes of the model: a stray part farther off than this is taken to be no farther. */
static const double FARTHEST_STRAY = 1e5;

static bool is_finite(vec3s point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static bool drop_unusable(quarry_mesh *mesh, quarry_job *job) {
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, job);
    if (!keep)
        return false;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        keep[t] = true;
        for (int c = 0; c < 3; c++) {
            vec3s corner = quarry_mesh_corner(mesh, t, c);
            keep[t] &= is_finite(corner) &&
                       !glms_vec3_eqv(corner, quarry_mesh_corner(mesh, t, (c + 1) % 3));
        }
    }
    bool ok = quarry_mesh_keep_triangles(mesh, keep, job);
    quarry_free(keep);
    return ok;
}

/* Marks the parts that count towards the bounds, so that a far speck changes no threshold. */
static void weigh_parts(double *areas, size_t part_count, const uint32_t *parts,
                        quarry_repair *repair) {
    const quarry_mesh *mesh = repair->mesh;
    double total = 0.0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double area =
            quarry_triangle_area(quarry_mesh_corner(mesh, t, 0), quarry_mesh_corner(mesh, t, 1),
                                 quarry_mesh_corner(mesh, t, 2));
        areas[parts[t]] += area;
        total += area;
    }
    repair->report->area_before = total;
    double stray = 0.0;
    for (size_t part = 0; part < part_count; part++)
        stray += areas[part] < STRAY_SHARE * total ? areas[part] : 0.0;
    for (size_t part = 0; stray < STRAY_SHARE * total && part < part_count; part++)
        areas[part] = areas[part] < STRAY_SHARE * total ? -1.0 : areas[part];
}

static bool find_bounds(quarry_box *box, quarry_repair *repair, quarry_job *job) {
    size_t part_count = 0;
    uint32_t *parts = quarry_alloc(repair->shape.triangle_count, sizeof *parts, job);
    bool ok =
        parts && quarry_label_parts(parts, &part_count, quarry_mesh_triangles(&repair->shape), job);
    double *areas = ok ? quarry_alloc(part_count, sizeof *areas, job) : NULL;
    if (areas) {
        weigh_parts(areas, part_count, parts, repair);
        *box = quarry_empty_box();
        for (size_t t = 0; t < repair->shape.triangle_count; t++)
            for (int c = 0; c < 3 && areas[parts[t]] >= 0.0; c++)
                *box = quarry_box_with(*box, quarry_mesh_corner(repair->mesh, t, c));
    }
    quarry_free(parts);
    quarry_free(areas);
    return areas != NULL;
}

static void set_frame(quarry_repair *repair, quarry_box box) {
    double sides[3];
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] = (double)box.max.raw[axis] - box.min.raw[axis];
        repair->centre[axis] = box.min.raw[axis] + sides[axis] / 2.0;
    }
    repair->size = fmax(sides[0], fmax(sides[1], sides[2]));
    quarry_axis up = repair->def->up;
    repair->up = quarry_axis_vector(up);
    repair->height = (float)(sides[up % 3] / repair->size);
    repair->bottom = -repair->height / 2.0f;

    for (size_t v = 0; v < repair->shape.vertex_count; v++) {
        for (int axis = 0; axis < 3; axis++) {
            double place =
                (repair->mesh->positions[v].raw[axis] - repair->centre[axis]) / repair->size;
            repair->shape.positions[v].raw[axis] =
                (float)glm_clamp(place, -FARTHEST_STRAY, FARTHEST_STRAY);
        }
    }
}

/* The points at the ends of open edges, and how far each may be moved. */
typedef struct {
    size_t count;
    uint32_t *points;
    vec3s *places;
    float *reaches; /* by point; 0 for one on no open edge */
} open_points;

static void list_open_points(open_points *open, const quarry_repair *repair) {
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++) {
        if (repair->rings[h] != h)
            continue;
        float length =
            glms_vec3_distance(quarry_repair_from(repair, h), quarry_repair_to(repair, h));
        float reach = glm_clamp(HAIRLINE_IN_EDGES * length, FLT_MIN, HAIRLINE);
        for (int end = 0; end < 2; end++) {
            uint32_t point = repair->shape.indices[end ? quarry_next_corner(h) : h];
            if (open->reaches[point] == 0.0f) {
                open->points[open->count] = point;
                open->places[open->count++] = repair->shape.positions[point];
                open->reaches[point] = reach;
            }
            open->reaches[point] = fminf(open->reaches[point], reach);
        }
    }
}

static bool join_near_points(uint32_t *parents, const open_points *open,
                             const quarry_point_grid *grid) {
    bool joined = false;
    for (size_t i = 0; i < open->count; i++) {
        uint32_t near[QUARRY_MOST_NEAR_POINTS];
        size_t near_count = quarry_point_grid_near(grid, open->places[i], near);
        for (size_t k = 0; k < near_count; k++) {
            uint32_t a = open->points[i];
            uint32_t b = open->points[near[k]];
            float reach = fminf(open->reaches[a], open->reaches[b]);
            if (a != b && glms_vec3_distance(open->places[i], open->places[near[k]]) <= reach) {
                quarry_sets_join(parents, a, b);
                joined = true;
            }
        }
    }
    return joined;
}

static bool find_rings(quarry_repair *repair, quarry_job *job) {
    quarry_free(repair->rings);
    repair->rings = quarry_edge_rings(quarry_mesh_triangles(&repair->shape), job);
    return repair->rings != NULL;
}

static bool weld_hairlines(quarry_repair *repair, quarry_job *job) {
    size_t open_before = quarry_repair_open_edges(repair);
    if (open_before == 0)
        return true;
    size_t count = repair->shape.vertex_count;
    quarry_scratch scratch = {0};
    quarry_point_grid grid = {0};
    open_points open = {.points = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job)};
    open.places = quarry_scratch_alloc(&scratch, count, sizeof *open.places, job);
    open.reaches = quarry_scratch_alloc(&scratch, count, sizeof *open.reaches, job);
    uint32_t *parents = quarry_scratch_alloc(&scratch, count, sizeof *parents, job);
    bool ok = open.points && open.places && open.reaches && parents;
    if (ok) {
        list_open_points(&open, repair);
        quarry_sets_reset(parents, count);
        ok = quarry_point_grid_create(&grid, open.places, open.count, HAIRLINE, job);
    }
    if (ok && join_near_points(parents, &open, &grid)) {
        for (size_t c = 0; c < 3 * repair->shape.triangle_count; c++)
            repair->shape.indices[c] = quarry_sets_root(parents, repair->shape.indices[c]);
        ok = find_rings(repair, job);
        repair->report->stitched_edges += ok ? open_before - quarry_repair_open_edges(repair) : 0;
    }
    quarry_lists_release(&grid.cells);
    quarry_scratch_free(&scratch);
    return ok;
}

/* Two triangles on one edge with one apex are the same, whichever way they face. */
static bool drop_repeats(quarry_repair *repair, quarry_job *job) {
    const uint32_t *rings = repair->rings;
    size_t count = repair->shape.triangle_count;
    bool *keep = quarry_alloc(count, sizeof *keep, job);
    uint32_t *seen_on = quarry_alloc(repair->shape.vertex_count, sizeof *seen_on, job);
    bool ok = keep && seen_on;
    for (size_t t = 0; ok && t < count; t++)
        keep[t] = rings[3 * t] != QUARRY_NO_INDEX;
    for (uint32_t last = 0; ok && last < 3 * count; last++) {
        if (rings[last] >= last)
            continue;
        uint32_t h = last;
        do {
            h = rings[h];
            uint32_t apex = repair->shape.indices[quarry_previous_corner(h)];
            keep[h / 3] &= seen_on[apex] != last;
            seen_on[apex] = last;
        } while (h != last);
    }
    ok = ok && (!memchr(keep, false, count) || quarry_repair_keep(repair, keep, job));
    quarry_free(keep);
    quarry_free(seen_on);
    return ok;
}

bool quarry_repair_begin(quarry_repair *repair, quarry_job *job) {
    quarry_mesh *mesh = repair->mesh;
    size_t triangles_before = mesh->triangle_count;
    if (!drop_unusable(mesh, job))
        return false;
    if (mesh->triangle_count == 0)
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "nothing solid is in it, as no triangle has three different, finite "
                           "corners; export the model's faces too");

    repair->report->volume_before = quarry_mesh_volume(mesh);
    repair->input_vertex_count = mesh->vertex_count;
    repair->shape =
        (quarry_mesh){.vertex_count = mesh->vertex_count, .triangle_count = mesh->triangle_count};
    repair->shape.indices = quarry_welded_indices(mesh, job);
    repair->shape.positions = quarry_alloc(mesh->vertex_count, sizeof(vec3s), job);
    repair->faces = quarry_alloc(mesh->triangle_count, sizeof *repair->faces, job);
    quarry_box box;
    if (!repair->shape.indices || !repair->shape.positions || !repair->faces ||
        !find_bounds(&box, repair, job))
        return false;
    set_frame(repair, box);

    bool ok = find_rings(repair, job) && weld_hairlines(repair, job) && drop_repeats(repair, job);
    repair->report->degenerate_triangles = triangles_before - mesh->triangle_count;
    return ok;
}
