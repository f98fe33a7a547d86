#include "rock/asset/probe.h"

#include "base/random.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"

enum {
    BATCH = 64,
    COARSE_RAYS = 32,
    /* A dense mesh's vertices share theirs with their neighbours. */
    DENSE_RAYS = 4,
    SHARING_ROUNDS = 4,
};

/* Shares of the rock's longest side: how far a ray looks, and how far off a LOD it starts. */
static const float OCCLUSION_REACH = 0.25f, OCCLUSION_LIFT = 0.006f;

bool quarry_probe_create(quarry_probe *probe, const quarry_sculpture *sculpture,
                         const quarry_rock_def *rock, float blur, float error, quarry_job *job) {
    *probe = (quarry_probe){sculpture,
                            {quarry_mix_palette(rock, sculpture), &sculpture->shape, .blur = blur},
                            .reach = 1.2f * error + sculpture->voxel};
    if (rock->texture_set) {
        probe->painter.scan = &probe->scan;
        if (!quarry_triplanar_create(&probe->scan, rock, blur, job))
            return false;
    }
    if (!sculpture->is_volume)
        return quarry_rock_sampler_create(&probe->sampler, &sculpture->shape,
                                          blur / sculpture->shape.radius, job);
    probe->rays = quarry_rays_create(&sculpture->mesh, job);
    return probe->rays != NULL;
}

void quarry_probe_release(quarry_probe *probe) {
    quarry_triplanar_release(&probe->scan);
    quarry_rock_sampler_release(&probe->sampler);
    quarry_rays_free(probe->rays);
    quarry_free(probe->occlusion);
}

static void cast_rays(float *open, const quarry_mesh *mesh, const quarry_rays *rays, int count,
                      float lift, float reach, int threads) {
#pragma omp parallel for schedule(dynamic, 256) num_threads(threads)
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        vec3s normal = mesh->normals[vertex],
              origin = quarry_along(mesh->positions[vertex], normal, lift);
        /* Both sides of a seam must agree, so only a dense mesh's vertices differ in their rays. */
        float turn = count == DENSE_RAYS ? quarry_hash_unit(quarry_hash((uint32_t)vertex)) : 0.0f;
        int clear = 0;
        for (int i = 0; i < count; i++)
            clear += !quarry_rays_blocked(rays, origin,
                                          quarry_cosine_direction(normal, i, count, turn), reach);
        open[vertex] = (float)clear / (float)count;
    }
}

/* `values` is followed by as much scratch. */
static void share(float *values, const quarry_lists *neighbours) {
    for (int round = 0; round < SHARING_ROUNDS; round++) {
        const float *from = values + (round & 1) * neighbours->count;
        float *to = values + !(round & 1) * neighbours->count;
        for (size_t vertex = 0; vertex < neighbours->count; vertex++) {
            uint32_t start = neighbours->starts[vertex], end = neighbours->starts[vertex + 1];
            float sum = from[vertex];
            for (uint32_t i = start; i < end; i++)
                sum += from[neighbours->items[i]];
            to[vertex] = sum / (float)(end - start + 1);
        }
    }
}

bool quarry_probe_occlusion(quarry_probe *probe, const quarry_mesh *stack,
                            const quarry_mesh *finest, quarry_job *job) {
    const quarry_sculpture *sculpture = probe->sculpture;
    const quarry_mesh *mesh = probe->occluded = probe->rays ? &sculpture->mesh : stack;
    float size = glms_vec3_max(quarry_box_size(sculpture->shape.box));
    probe->occlusion = quarry_alloc(mesh->vertex_count, 2 * sizeof *probe->occlusion, job);
    quarry_lists neighbours = {0};
    quarry_rays *rays = probe->rays ? NULL : quarry_rays_create(finest, job);
    bool ok = probe->occlusion &&
              (probe->rays ? quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(mesh), job)
                           : rays != NULL);
    if (ok) {
        cast_rays(probe->occlusion, mesh, rays ? rays : probe->rays,
                  rays ? COARSE_RAYS : DENSE_RAYS,
                  rays ? OCCLUSION_LIFT * size : 0.3f * sculpture->voxel, OCCLUSION_REACH * size,
                  quarry_threads(job));
        share(probe->occlusion, &neighbours);
    }
    quarry_lists_release(&neighbours);
    quarry_rays_free(rays);
    return ok;
}

static float blend(const float *values, const uint32_t corners[3], vec3s weights) {
    return glms_vec3_dot(quarry_vec3(values[corners[0]], values[corners[1]], values[corners[2]]),
                         weights);
}

/* Along the normal, which shows the floor of a crack where the nearest point would show its rim. */
static quarry_hit find_sculpt(const quarry_probe *probe, const quarry_texel *texel) {
    float start = 0.25f * probe->sculpture->voxel;
    vec3s origin = quarry_along(texel->position, texel->normal, start);
    quarry_hit hit =
        quarry_rays_hit(probe->rays, origin, glms_vec3_negate(texel->normal), probe->reach);
    if (hit.triangle != QUARRY_NO_INDEX && !hit.back)
        return hit;
    hit = quarry_rays_hit(probe->rays, origin, texel->normal, probe->reach);
    if (hit.triangle != QUARRY_NO_INDEX && hit.back)
        return hit;
    quarry_nearest nearest = quarry_rays_nearest(probe->rays, texel->position, INFINITY);
    return (quarry_hit){nearest.triangle, .u = nearest.u, .v = nearest.v};
}

static void probe_volume(quarry_rock_sample *sample, float *occlusion, const quarry_probe *probe,
                         const quarry_texel *texel) {
    const quarry_mesh *mesh = &probe->sculpture->mesh;
    quarry_hit hit = find_sculpt(probe, texel);
    const uint32_t *corners = mesh->indices + 3 * (size_t)hit.triangle;
    vec3s weights = quarry_vec3(1.0f - hit.u - hit.v, hit.u, hit.v);
    vec3s normal = quarry_interpolate(mesh->normals, corners, weights);
    *sample =
        (quarry_rock_sample){quarry_interpolate(mesh->positions, corners, weights),
                             glms_vec3_norm2(normal) > 0.0f ? quarry_unit(normal) : texel->normal,
                             blend(mesh->cavity, corners, weights)};
    *occlusion = probe->occlusion ? blend(probe->occlusion, corners, weights) : 1.0f;
}

void quarry_probe_texels(quarry_rock_sample *samples, float *occlusion, const quarry_probe *probe,
                         const quarry_texel *texels, size_t count) {
    const quarry_rock_shape *shape = &probe->sculpture->shape;
    for (size_t i = 0; probe->rays && i < count; i++)
        probe_volume(&samples[i], &occlusion[i], probe, &texels[i]);
    for (size_t first = 0; !probe->rays && first < count; first += BATCH) {
        size_t length = count - first < BATCH ? count - first : BATCH;
        vec3s directions[BATCH];
        for (size_t i = first; i < first + length; i++) {
            directions[i - first] = quarry_rock_direction(shape, texels[i].position);
            occlusion[i] = probe->occlusion
                               ? blend(probe->occlusion,
                                       probe->occluded->indices + 3 * (size_t)texels[i].triangle,
                                       texels[i].weights)
                               : 1.0f;
        }
        quarry_sample_rock(samples + first, &probe->sampler, directions, length);
    }
}
