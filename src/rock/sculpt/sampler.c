#include "rock/sculpt/sampler.h"

enum {
    LANES = 32,
    FACES = 6,
    LEAST_SIDE = 16,
    MOST_STEPS = 4,
};

/* In spacings: how far from a sample the two points lie that give its normal. */
static const float ARM = 1.12f;
/* Radians over which cavity is measured. Any less, and each grain would count as an edge. */
static const float CAVITY_REACH = 0.013f;

SHARED float3 from_vec3(vec3s value) {
    return make3(value.x, value.y, value.z);
}

/* From a place on a face, -1 to 1, to its slope. Equal steps make nearly equal angles. */
static float spread(float place) {
    return place / sqrtf(2.0f - place * place);
}

/* The face's points have a margin of `steps` all round. Its outermost cells lie on its edges. */
static void carve_row(vec3s *points, const quarry_rock_sampler *self, int face, int row,
                      int steps) {
    int width = self->side + 2 * steps, axis = face / 2;
    float cell = 2.0f / (float)(self->side - 1),
          across = spread((float)(row - steps) * cell - 1.0f);
    for (int column = 0; column < width; column++) {
        points[column].raw[axis] = face & 1 ? -1.0f : 1.0f;
        points[column].raw[(axis + 1) % 3] = spread((float)(column - steps) * cell - 1.0f);
        points[column].raw[(axis + 2) % 3] = across;
    }
    quarry_rock_points(points, self->shape, points, (size_t)width, self->spacing);
}

static void measure_row(float *cavity, const vec3s *points, const quarry_rock_sampler *self,
                        int face, int steps) {
    int down = steps * (self->side + 2 * steps);
    float radius = (face & 1 ? -1.0f : 1.0f) * self->shape->radius;
    for (const vec3s *at = points; at < points + self->side; at++) {
        float3 middle = from_vec3(*at);
        float3 east = sub3(from_vec3(at[steps]), middle),
               west = sub3(from_vec3(at[-steps]), middle);
        float3 north = sub3(from_vec3(at[down]), middle),
               south = sub3(from_vec3(at[-down]), middle);
        *cavity++ = quarry_cavity_of((quarry_ring){cross3(sub3(east, west), sub3(north, south)),
                                                   add3(add3(east, west), add3(north, south)),
                                                   dot3(east, east) + dot3(west, west) +
                                                       dot3(north, north) + dot3(south, south)},
                                     radius);
    }
}

bool quarry_rock_sampler_create(quarry_rock_sampler *sampler, const quarry_rock_shape *shape,
                                float spacing, quarry_job *job) {
    float reach = max(spacing, CAVITY_REACH);
    int steps = quarry_clamp((int)(0.5f * reach / spacing + 0.5f), 1, MOST_STEPS);
    int side = quarry_max((int)(GLM_PI_2f * (float)steps / reach), LEAST_SIDE),
        width = side + 2 * steps;
    *sampler = (quarry_rock_sampler){shape, spacing, side,
                                     quarry_alloc((size_t)side * side, FACES * sizeof(float), job)};
    vec3s *points =
        sampler->cavity ? quarry_alloc((size_t)width * width, sizeof *points, job) : NULL;
    for (int face = 0; points && face < FACES; face++) {
#pragma omp parallel num_threads(quarry_threads(job))
        {
#pragma omp for schedule(dynamic, 8)
            for (int row = 0; row < width; row++)
                carve_row(points + (size_t)row * width, sampler, face, row, steps);
#pragma omp for nowait
            for (int row = 0; row < side; row++)
                measure_row(sampler->cavity + ((size_t)face * side + row) * side,
                            points + (size_t)(row + steps) * width + steps, sampler, face, steps);
        }
    }
    bool ok = points != NULL;
    quarry_free(points);
    return ok;
}

void quarry_rock_sampler_release(quarry_rock_sampler *sampler) {
    quarry_free(sampler->cavity);
    *sampler = (quarry_rock_sampler){0};
}

typedef struct {
    float x[3][LANES], y[3][LANES], z[3][LANES]; /* a direction, and those east and north of it */
    float u[LANES], v[LANES], face[LANES];       /* its place in the cube map */
} lanes;

SHARED void store(lanes *block, int arm, int i, float3 value) {
    block->x[arm][i] = value.x;
    block->y[arm][i] = value.y;
    block->z[arm][i] = value.z;
}

SHARED float3 load(const lanes *block, int arm, int i) {
    return make3(block->x[arm][i], block->y[arm][i], block->z[arm][i]);
}

SHARED void aim(lanes *block, float spacing, float side) {
    for (int i = 0; i < LANES; i++) {
        /* Frisvad's frame, from the other pole on the underside. */
        float3 way = unit3(load(block, 0, i));
        float sign = way.y < -0.9f ? -1.0f : 1.0f, a = -1.0f / (sign + way.y);
        float3 east =
            make3(1.0f + sign * way.x * way.x * a, -sign * way.x, sign * way.x * way.z * a);
        store(block, 0, i, way);
        store(block, 1, i, along3(way, east, spacing));
        store(block, 2, i, along3(way, cross3(way, east), spacing));

        float x = fabsf(way.x), y = fabsf(way.y), z = fabsf(way.z), most = max(x, max(y, z));
        float ahead = x == most ? way.x : (y == most ? way.y : way.z);
        float u = x == most ? way.y : (y == most ? way.z : way.x);
        float v = x == most ? way.z : (y == most ? way.x : way.y);
        block->face[i] =
            (x == most ? 0.0f : (y == most ? 2.0f : 4.0f)) + (ahead < 0.0f ? 1.0f : 0.0f);
        block->u[i] = 0.5f * (side - 1.001f) * (1.0f + u * sqrtf(2.0f / (most * most + u * u)));
        block->v[i] = 0.5f * (side - 1.001f) * (1.0f + v * sqrtf(2.0f / (most * most + v * v)));
    }
}

static float cavity_at(const quarry_rock_sampler *self, const lanes *block, int i) {
    int side = self->side, column = (int)block->u[i], row = (int)block->v[i];
    const float *cell = self->cavity + ((size_t)(int)block->face[i] * side + row) * side + column;
    float right = block->u[i] - (float)column;
    return mix(mix(cell[0], cell[1], right), mix(cell[side], cell[side + 1], right),
               block->v[i] - (float)row);
}

/* A short block repeats its last direction. */
void quarry_sample_rock(quarry_rock_sample *samples, const quarry_rock_sampler *sampler,
                        const vec3s *directions, size_t count) {
    for (size_t first = 0; first < count; first += LANES) {
        int used = count - first < LANES ? (int)(count - first) : LANES;
        lanes block;
        for (int i = 0; i < LANES; i++)
            store(&block, 0, i, from_vec3(directions[first + quarry_min(i, used - 1)]));
        aim(&block, ARM * sampler->spacing, (float)sampler->side);
        vec3s points[3][LANES];
        for (int arm = 0; arm < 3; arm++)
            for (int i = 0; i < LANES; i++)
                points[arm][i] = quarry_vec3(block.x[arm][i], block.y[arm][i], block.z[arm][i]);
        quarry_rock_points((vec3s *)points, sampler->shape, (vec3s *)points, (size_t)3 * LANES,
                           sampler->spacing);
        for (int i = 0; i < used; i++) {
            float3 middle = from_vec3(points[0][i]);
            float3 normal = unit3(cross3(sub3(from_vec3(points[1][i]), middle),
                                         sub3(from_vec3(points[2][i]), middle)));
            samples[first + i] =
                (quarry_rock_sample){points[0][i], quarry_vec3(normal.x, normal.y, normal.z),
                                     cavity_at(sampler, &block, i)};
        }
    }
}
