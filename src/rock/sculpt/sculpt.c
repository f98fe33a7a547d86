#include "rock/sculpt/sculpt.h"

#include "rock/sculpt/icosphere.h"

enum {
    BATCH = 512, /* vertices carved in one call */
    THREADED_LEVEL = 5,
};

SHARED float3 offset_between(const vec3s *from, const vec3s *to) {
    return make3(to->x - from->x, to->y - from->y, to->z - from->z);
}

SHARED quarry_ring fit_ring(const vec3s *points, uint32_t middle, const uint32_t *ring, int count) {
    quarry_ring fit = {0};
    float3 before = offset_between(&points[middle], &points[ring[count - 1]]);
#pragma GCC unroll 6
    for (int k = 0; k < count; k++) {
        float3 offset = offset_between(&points[middle], &points[ring[k]]);
        fit.area = add3(fit.area, cross3(before, offset));
        fit.sum = add3(fit.sum, offset);
        fit.spread += dot3(offset, offset);
        before = offset;
    }
    return fit;
}

SHARED void store(vec3s *vector, float3 value) {
    vector->x = value.x;
    vector->y = value.y;
    vector->z = value.z;
}

bool quarry_measure_cavity(quarry_mesh *mesh, int level, float radius, quarry_job *job) {
    mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
    mesh->cavity = quarry_alloc(mesh->vertex_count, sizeof *mesh->cavity, job);
    float *raw = quarry_alloc(mesh->vertex_count, sizeof *raw, job);
    bool ok = mesh->normals && mesh->cavity && raw;
    uint32_t count = ok ? (uint32_t)mesh->vertex_count : 0;

#pragma omp parallel if (level >= THREADED_LEVEL) num_threads(quarry_threads(job))
    {
        uint32_t ring[6];
#pragma omp for
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            int neighbours = quarry_icosphere_neighbours(ring, level, vertex);
            quarry_ring fit = neighbours == 6 ? fit_ring(mesh->positions, vertex, ring, 6)
                                              : fit_ring(mesh->positions, vertex, ring, 5);
            store(&mesh->normals[vertex], unit3(fit.area));
            raw[vertex] = quarry_cavity_of(fit, radius);
        }
#pragma omp for nowait
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            int neighbours = quarry_icosphere_neighbours(ring, level, vertex);
            float sum = raw[ring[0]] + raw[ring[1]] + raw[ring[2]] + raw[ring[3]] + raw[ring[4]];
            if (neighbours == 6)
                sum += raw[ring[5]];
            mesh->cavity[vertex] = mix(raw[vertex], sum / neighbours, 2.0f / 3.0f);
        }
    }
    quarry_free(raw);
    return ok;
}

bool quarry_sculpt_rock(quarry_mesh *mesh, const quarry_rock_shape *shape, int level,
                        quarry_job *job) {
    size_t count = quarry_icosphere_vertices(level);
    if (!quarry_mesh_create(mesh, count, quarry_icosphere_triangles(level), job))
        return false;

#pragma omp parallel if (level >= THREADED_LEVEL) num_threads(quarry_threads(job))
    {
#pragma omp for nowait
        for (int row = 0; row < quarry_icosphere_rows(level); row++)
            quarry_icosphere_connect(mesh->indices, level, row);
#pragma omp for schedule(dynamic) nowait
        for (size_t first = 0; first < count; first += BATCH) {
            size_t length = count - first < BATCH ? count - first : BATCH;
            vec3s *points = mesh->positions + first;
            quarry_icosphere_directions(points, level, first, length);
            quarry_rock_points(points, shape, points, length, quarry_icosphere_spacing(level));
        }
    }

    if (quarry_measure_cavity(mesh, level, shape->radius, job))
        return true;
    quarry_mesh_release(mesh);
    return false;
}
