#include "statue/bake/bake.h"

#include "base/random.h"
#include "geometry/mesh/topology.h"
#include "geometry/rays/rays.h"

enum {
    SMOOTHING_PASSES = 2,
    HOLLOW_PASSES = 10, /* spread curvature over about an eye socket */
    BATCH = 4096,       /* vertices between reports of progress */
};

/* In the statue's units. */
static const float LIFT = 4e-4f;
static const float SKY_REACH = 0.6f;

/* x is the ambient occlusion and y the thickness, both from 0 to 1. */
static vec2s measure_vertex(const quarry_rays *rays, quarry_ray_counts counts, vec3s point,
                            vec3s normal, uint32_t number) {
    float turn = quarry_hash_unit(quarry_hash(number));
    vec3s outside = quarry_along(point, normal, LIFT);
    int open = 0;
    for (int i = 0; i < counts.sky; i++)
        open += !quarry_rays_blocked(
            rays, outside, quarry_cosine_direction(normal, i, counts.sky, turn), SKY_REACH);

    /* Rays near the axis alone: grazing ones would make every curved surface read as thin. */
    vec3s inward = glms_vec3_negate(normal), inside = quarry_along(point, inward, LIFT);
    float depth = 0.0f;
    for (int i = 0; i < counts.inward; i++) {
        vec3s direction = quarry_cosine_direction(inward, i, counts.inward, turn);
        direction = glms_vec3_normalize(glms_vec3_add(direction, inward));
        quarry_hit hit = quarry_rays_hit(rays, inside, direction, QUARRY_THICKEST);
        /* A face that looks back belongs to another part, which the ray is entering. */
        depth += hit.back ? glm_min(hit.distance / QUARRY_THICKEST, 1.0f) : 1.0f;
    }
    return quarry_vec2((float)open / (float)counts.sky,
                       depth / (float)quarry_max(counts.inward, 1));
}

static bool measure(vec2s *values, const quarry_mesh *mesh, quarry_ray_counts counts,
                    quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(mesh, job);
    bool ok = rays != NULL;
    for (size_t first = 0; ok && first < mesh->vertex_count; first += BATCH) {
        size_t end = first + BATCH < mesh->vertex_count ? first + BATCH : mesh->vertex_count;
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 64)
        for (size_t i = first; i < end; i++)
            values[i] =
                measure_vertex(rays, counts, mesh->positions[i], mesh->normals[i], (uint32_t)i);
        ok = quarry_progress(job, "Baking light", (float)end / (float)mesh->vertex_count);
    }
    quarry_rays_free(rays);
    return ok;
}

/* Neighbours cast different rays, so their mean is far less noisy. Those that face another way
 * count for little, which keeps a fold dark. */
static void smooth(vec2s *to, const vec2s *from, const quarry_mesh *mesh,
                   const quarry_lists *neighbours) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec2s sum = from[i];
        float total = 1.0f;
        for (uint32_t at = neighbours->starts[i]; at < neighbours->starts[i + 1]; at++) {
            uint32_t other = neighbours->items[at];
            float alike = glm_max(glms_vec3_dot(mesh->normals[i], mesh->normals[other]), 0.3f);
            float weight = glm_pow2(glm_pow2(alike));
            sum = glms_vec2_add(sum, glms_vec2_scale(from[other], weight));
            total += weight;
        }
        to[i] = glms_vec2_divs(sum, total);
    }
}

/* The radii, in units, of a crease and of a hollow that take cavity half way to its end. */
static const float CREASE_RADIUS = 0.009f, HOLLOW_RADIUS = 0.012f;

/* Mean curvature, from how the normals spread. Those come from the mesh before it was simplified,
 * so they still show carving that is finer than the triangles. */
static void measure_curvature(vec2s *values, const quarry_mesh *mesh,
                              const quarry_lists *neighbours) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float spread = 0.0f, reach = 1e-6f;
        for (uint32_t at = neighbours->starts[i]; at < neighbours->starts[i + 1]; at++) {
            uint32_t other = neighbours->items[at];
            vec3s edge = glms_vec3_sub(mesh->positions[other], mesh->positions[i]);
            float length = glms_vec3_norm(edge);
            vec3s turn = glms_vec3_sub(mesh->normals[other], mesh->normals[i]);
            spread += glms_vec3_dot(turn, edge) / glm_max(length, 1e-7f);
            reach += length;
        }
        values[i] = glms_vec2_fill(glm_clamp(spread / reach, -300.0f, 300.0f));
    }
}

/* `values` has room for two lists. */
static void bake_cavity(quarry_rgba *shade, vec2s *values, const quarry_mesh *mesh,
                        const quarry_lists *neighbours) {
    vec2s *spare = values + mesh->vertex_count;
    measure_curvature(spare, mesh, neighbours);
    smooth(values, spare, mesh, neighbours);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        values[i].x = 0.5f * (values[i].x + spare[i].x);
    for (int pass = 0; pass < HOLLOW_PASSES; pass++) {
        smooth(spare, values, mesh, neighbours);
        for (size_t i = 0; i < mesh->vertex_count; i++)
            values[i].y = spare[i].y;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float bend = values[i].x * CREASE_RADIUS + glm_min(values[i].y, 0.0f) * HOLLOW_RADIUS;
        /* Few levels, since each one more adds to the download. */
        shade[i].a = (uint8_t)lrintf(128.0f + 24.0f * bend / (1.0f + fabsf(bend)));
    }
}

bool quarry_bake_light(quarry_rgba *shade, const quarry_mesh *mesh, quarry_ray_counts counts,
                       quarry_job *job) {
    quarry_lists neighbours = {0};
    vec2s *values = quarry_alloc(mesh->vertex_count, 2 * sizeof *values, job);
    bool ok = values && measure(values, mesh, counts, job) &&
              quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(mesh), job);
    for (int pass = 0; ok && pass < SMOOTHING_PASSES; pass += 2) {
        smooth(values + mesh->vertex_count, values, mesh, &neighbours);
        smooth(values, values + mesh->vertex_count, mesh, &neighbours);
    }
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        shade[i].r = quarry_to_byte(values[i].x);
        shade[i].g = quarry_to_byte(values[i].y);
    }
    if (ok)
        bake_cavity(shade, values, mesh, &neighbours);
    quarry_lists_release(&neighbours);
    quarry_free(values);
    return ok;
}
