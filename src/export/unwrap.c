/* Lays out an atlas, with most texels where people look. */
#include "export/atlas.h"

#include "geometry/mesh/tangents.h"
#include "geometry/unwrap/unwrap.h"

/* Texels along a length, against the chest's. */
#define FACE_IMPORTANCE 1.55f
#define BACK_IMPORTANCE 0.6f
#define UNDERSIDE_IMPORTANCE 0.2f

enum {
    LARGEST_SIZE = 8192,
    TEXELS_A_PADDING = 512,
};

static float importance_of(const quarry_statue_atlas *atlas, size_t triangle) {
    uint32_t corner = atlas->mesh.indices[3 * triangle];
    const quarry_atlas_vertex *vertex = &atlas->vertices[corner];
    vec3s normal = atlas->mesh.normals[corner];
    if (vertex->is_wall)
        return 1.0f;
    if (atlas->mesh.positions[corner].y < 0.01f && normal.y < -0.9f)
        return UNDERSIDE_IMPORTANCE;
    float front = glm_lerp(1.0f, FACE_IMPORTANCE, (float)vertex->shade.b / UINT8_MAX);
    return glm_lerp(BACK_IMPORTANCE, front, glm_smoothstep(-0.6f, 0.1f, normal.z));
}

/* One size for a whole chart, since a sliver's own is mostly rounding. */
static bool measure_texels(quarry_statue_atlas *atlas, const uint32_t *charts, size_t chart_count,
                           quarry_job *job) {
    const quarry_mesh *mesh = &atlas->mesh;
    vec2s *areas = quarry_alloc(chart_count, sizeof *areas, job);
    if (!areas)
        return false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        vec2s first = glms_vec2_sub(mesh->uvs[corners[1]], mesh->uvs[corners[0]]);
        vec2s second = glms_vec2_sub(mesh->uvs[corners[2]], mesh->uvs[corners[0]]);
        areas[charts[i]].x += glms_vec3_norm(quarry_mesh_area_normal(mesh, i));
        areas[charts[i]].y += fabsf(glms_vec2_cross(first, second));
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vec2s area = areas[charts[i]];
        atlas->texel_sizes[i] = sqrtf((area.x + 1e-12f) / (area.y + 1e-12f)) / (float)atlas->size;
    }
    quarry_free(areas);
    return true;
}

/* `old_indices` are those from before the seams split vertices. */
static bool follow_splits(quarry_statue_atlas *atlas, const uint32_t *old_indices,
                          quarry_job *job) {
    const quarry_mesh *mesh = &atlas->mesh;
    quarry_atlas_vertex *vertices = quarry_alloc(mesh->vertex_count, sizeof *vertices, job);
    if (!vertices)
        return false;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++)
        vertices[mesh->indices[corner]] = atlas->vertices[old_indices[corner]];
    quarry_free(atlas->vertices);
    atlas->vertices = vertices;
    return true;
}

bool quarry_unwrap_atlas(quarry_statue_atlas *atlas, int size, quarry_job *job) {
    quarry_mesh *mesh = &atlas->mesh;
    size_t count = mesh->triangle_count;
    uint32_t *old_indices = quarry_duplicate(mesh->indices, 3 * count, sizeof *old_indices, job);
    float *importance = quarry_alloc(count, sizeof *importance, job);
    uint32_t *charts = quarry_alloc(count, sizeof *charts, job);
    atlas->texel_sizes = quarry_alloc(count, sizeof *atlas->texel_sizes, job);
    bool ok = old_indices && importance && charts && atlas->texel_sizes;
    for (size_t i = 0; ok && i < count; i++)
        importance[i] = importance_of(atlas, i);

    quarry_unwrap_def def = {size, size, quarry_max(size / TEXELS_A_PADDING, 2), importance,
                             charts};
    quarry_unwrapped result = {0};
    while (ok && !quarry_unwrap(mesh, &def, &result, job)) {
        ok = job->status == QUARRY_TOO_LARGE && 2 * def.size <= LARGEST_SIZE;
        def.largest_size = def.size *= 2;
        if (ok)
            quarry_recover(job);
    }
    atlas->size = result.size;

    ok = ok && follow_splits(atlas, old_indices, job) &&
         measure_texels(atlas, charts, result.chart_count, job) &&
         quarry_mesh_make_tangents(mesh, job);
    quarry_free(old_indices);
    quarry_free(importance);
    quarry_free(charts);
    return ok;
}
