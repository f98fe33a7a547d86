#include "rock/asset/coverage.h"

/* Texels that a triangle's edge may miss a texel's centre by, through rounding. */
static const float EDGE_SLACK = 0.01f;

static void corners_in_texels(vec2s corners[3], const quarry_coverage *self, size_t triangle) {
    const quarry_mesh *mesh = self->mesh;
    for (int i = 0; i < 3; i++)
        corners[i] = glms_vec2_scale(mesh->uvs[mesh->indices[3 * triangle + i]], (float)self->size);
}

/* Each corner's weight, times twice the area. Triangles run clockwise, as v runs down. */
static inline vec3s areas_at(const vec2s corners[3], int x, int y) {
    vec2s centre = quarry_vec2((float)x + 0.5f, (float)y + 0.5f);
    vec2s a = glms_vec2_sub(corners[0], centre), b = glms_vec2_sub(corners[1], centre);
    vec2s c = glms_vec2_sub(corners[2], centre);
    return quarry_vec3(glms_vec2_cross(c, b), glms_vec2_cross(a, c), glms_vec2_cross(b, a));
}

static void claim_texels(quarry_coverage *self, size_t triangle) {
    vec2s corners[3];
    corners_in_texels(corners, self, triangle);
    vec2s low = glms_vec2_minv(corners[0], glms_vec2_minv(corners[1], corners[2]));
    vec2s high = glms_vec2_maxv(corners[0], glms_vec2_maxv(corners[1], corners[2]));
    float slack = -EDGE_SLACK * glms_vec2_distance(low, high);
    for (int y = (int)low.y; y <= (int)high.y; y++)
        for (int x = (int)low.x; x <= (int)high.x; x++)
            if (glms_vec3_min(areas_at(corners, x, y)) >= slack)
                self->owners[(size_t)y * self->size + x] = (uint32_t)triangle + 1;
}

bool quarry_cover_texels(quarry_coverage *coverage, const quarry_mesh *mesh, int size,
                         quarry_job *job) {
    uint32_t *owners = quarry_alloc((size_t)size * size, sizeof *owners, job);
    *coverage = (quarry_coverage){mesh, size, owners};
    for (size_t triangle = 0; owners && triangle < mesh->triangle_count; triangle++)
        claim_texels(coverage, triangle);
    return owners != NULL;
}

quarry_mix quarry_mix_at(const quarry_coverage *coverage, int x, int y) {
    size_t owner = coverage->owners[(size_t)y * coverage->size + x];
    if (owner == 0)
        return (quarry_mix){0};
    vec2s corners[3];
    corners_in_texels(corners, coverage, owner - 1);
    vec3s areas = areas_at(corners, x, y);
    return (quarry_mix){&coverage->mesh->indices[3 * (owner - 1)],
                        glms_vec3_divs(areas, areas.x + areas.y + areas.z)};
}
