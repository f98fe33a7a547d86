#include "rock/sculpt/sculpt.h"

#include "rock/sculpt/icosphere.h"

enum {
    BATCH = 512, /* vertices carved in one call */
    THREADED_LEVEL = 5,
    PROBE_BATCH = 64,
    PROBE_POINTS = 8, /* the middle, three near it for the normal, four for the cavity */
};

/* Twice the radius, as a share of the rock's, of the ball whose cavity is -1. */
static const float CAVITY_SCALE = 0.1f;
/* Radians over which a probe measures cavity. Any less, and each grain would count as an edge. */
static const float CAVITY_REACH = 0.013f;

SHARED float3 offset_between(const vec3s *from, const vec3s *to) {
    return make3(to->x - from->x, to->y - from->y, to->z - from->z);
}

/* What a ring of neighbours says of the vertex in its middle. */
typedef struct {
    float3 area;  /* along the normal */
    float3 sum;   /* of the offsets to the neighbours */
    float spread; /* the sum of their squares */
} ring_fit;

SHARED ring_fit fit_ring(const vec3s *points, uint32_t middle, const uint32_t *ring, int count) {
    ring_fit fit = {0};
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

/* How far the ring stands above its middle, over the square of its width. */
SHARED float cavity_of(ring_fit fit, float radius) {
    return CAVITY_SCALE * radius * dot3(unit3(fit.area), fit.sum) / fit.spread;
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
            ring_fit fit = neighbours == 6 ? fit_ring(mesh->positions, vertex, ring, 6)
                                           : fit_ring(mesh->positions, vertex, ring, 5);
            store(&mesh->normals[vertex], unit3(fit.area));
            raw[vertex] = cavity_of(fit, radius);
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

/* Frisvad's frame has no seam but the south pole. */
static void spread_arms(vec3s *cross, vec3s direction, float spacing) {
    vec3s d = glms_vec3_normalize(direction);
    vec3s east = quarry_vec3(-1.0f, 0.0f, 0.0f);
    if (d.y > -0.999f) {
        float k = 1.0f / (1.0f + d.y);
        east = quarry_vec3(1.0f - d.x * d.x * k, -d.x, -d.x * d.z * k);
    }
    vec3s north = glms_vec3_cross(d, east);
    cross[0] = d;
    vec3s behind = quarry_along(d, east, -0.35f * spacing);
    cross[1] = quarry_along(d, east, 0.7f * spacing);
    cross[2] = quarry_along(behind, north, 0.6f * spacing);
    cross[3] = quarry_along(behind, north, -0.6f * spacing);
    float reach = max(spacing, CAVITY_REACH);
    cross[4] = quarry_along(d, east, reach);
    cross[5] = quarry_along(d, north, reach);
    cross[6] = quarry_along(d, east, -reach);
    cross[7] = quarry_along(d, north, -reach);
}

void quarry_probe_rock(quarry_rock_sample *samples, const quarry_rock_shape *shape,
                       const vec3s *directions, size_t count, float spacing) {
    static const uint32_t near[] = {1, 2, 3};
    static const uint32_t far[] = {4, 5, 6, 7};
    vec3s crosses[PROBE_BATCH][PROBE_POINTS];
    vec3s *points = (vec3s *)crosses;
    for (size_t first = 0; first < count; first += PROBE_BATCH) {
        size_t length = count - first < PROBE_BATCH ? count - first : PROBE_BATCH;
        for (size_t i = 0; i < length; i++)
            spread_arms(crosses[i], directions[first + i], spacing);
        quarry_rock_points(points, shape, points, length * PROBE_POINTS, spacing);
        for (size_t i = 0; i < length; i++) {
            quarry_rock_sample *sample = &samples[first + i];
            sample->position = crosses[i][0];
            store(&sample->normal, unit3(fit_ring(crosses[i], 0, near, 3).area));
            sample->cavity = cavity_of(fit_ring(crosses[i], 0, far, 4), shape->radius);
        }
    }
}
