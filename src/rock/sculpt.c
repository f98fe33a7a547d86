#include "rock/sculpt.h"

#include "rock/icosphere.h"

enum {
    BATCH = 512, /* vertices carved in one call */
    FEWEST_FOR_THREADS = 4096,
    PROBE_BATCH = 64,
    PROBE_ARMS = 4,
};

/* Twice the radius, as a share of the rock's, of the ball whose cavity is -1. */
static const float CAVITY_SCALE = 0.1f;

SHARED float3 offset_between(const vec3s *from, const vec3s *to) {
    return make3(to->x - from->x, to->y - from->y, to->z - from->z);
}

/* Fits a normal to a ring of neighbours, and measures how far the ring stands above its middle. */
SHARED quarry_rock_sample measure_ring(const vec3s *points, uint32_t middle, const uint32_t *ring,
                                       int count, float radius) {
    float3 area = {0};
    float3 sum = {0};
    float spread = 0.0f;
    float3 a = offset_between(&points[middle], &points[ring[count - 1]]);
    for (int k = 0; k < count; k++) {
        float3 b = offset_between(&points[middle], &points[ring[k]]);
        area =
            add3(area, make3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x));
        sum = add3(sum, b);
        spread += dot3(b, b);
        a = b;
    }
    float3 normal = scale3(area, 1.0f / sqrtf(dot3(area, area)));
    float cavity = CAVITY_SCALE * radius * dot3(normal, sum) / spread;
    return (quarry_rock_sample){points[middle], quarry_vec3(normal.x, normal.y, normal.z), cavity};
}

static int threads_for(const quarry_mesh *mesh, const quarry_job *job) {
    return mesh->vertex_count < FEWEST_FOR_THREADS ? 1 : quarry_threads(job);
}

bool quarry_measure_cavity(quarry_mesh *mesh, int level, float radius, quarry_job *job) {
    mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
    mesh->cavity = quarry_alloc(mesh->vertex_count, sizeof *mesh->cavity, job);
    float *raw = quarry_alloc(mesh->vertex_count, sizeof *raw, job);
    bool ok = mesh->normals && mesh->cavity && raw;
    uint32_t count = ok ? (uint32_t)mesh->vertex_count : 0;

#pragma omp parallel num_threads(threads_for(mesh, job))
    {
        uint32_t ring[6];
#pragma omp for
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            int neighbours = quarry_icosphere_neighbours(ring, level, vertex);
            quarry_rock_sample sample =
                measure_ring(mesh->positions, vertex, ring, neighbours, radius);
            mesh->normals[vertex] = sample.normal;
            raw[vertex] = sample.cavity;
        }
#pragma omp for nowait
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            int neighbours = quarry_icosphere_neighbours(ring, level, vertex);
            float sum = 0.0f;
            for (int k = 0; k < neighbours; k++)
                sum += raw[ring[k]];
            mesh->cavity[vertex] = blend(raw[vertex], sum / neighbours, 2.0f / 3.0f);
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

#pragma omp parallel num_threads(threads_for(mesh, job))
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

/* The direction, then four around it. Frisvad's frame has no seam but the south pole. */
static void spread_arms(vec3s *cross, vec3s direction, float spacing) {
    vec3s d = glms_vec3_normalize(direction);
    vec3s east = quarry_vec3(-1.0f, 0.0f, 0.0f);
    if (d.y > -0.999f) {
        float k = 1.0f / (1.0f + d.y);
        east = quarry_vec3(1.0f - d.x * d.x * k, -d.x, -d.x * d.z * k);
    }
    vec3s north = glms_vec3_cross(d, east);
    cross[0] = d;
    cross[1] = quarry_along(d, east, spacing);
    cross[2] = quarry_along(d, north, spacing);
    cross[3] = quarry_along(d, east, -spacing);
    cross[4] = quarry_along(d, north, -spacing);
}

void quarry_probe_rock(quarry_rock_sample *samples, const quarry_rock_shape *shape,
                       const vec3s *directions, size_t count, float spacing) {
    static const uint32_t arms[PROBE_ARMS] = {1, 2, 3, 4};
    vec3s crosses[PROBE_BATCH][1 + PROBE_ARMS];
    vec3s *points = (vec3s *)crosses;
    for (size_t first = 0; first < count; first += PROBE_BATCH) {
        size_t length = count - first < PROBE_BATCH ? count - first : PROBE_BATCH;
        for (size_t i = 0; i < length; i++)
            spread_arms(crosses[i], directions[first + i], spacing);
        quarry_rock_points(points, shape, points, length * (1 + PROBE_ARMS), spacing);
        for (size_t i = 0; i < length; i++)
            samples[first + i] = measure_ring(crosses[i], 0, arms, PROBE_ARMS, shape->radius);
    }
}
