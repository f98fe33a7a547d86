#include "geometry/unwrap/bake.h"

#include "geometry/mesh/measure.h"

#include <string.h>

/* In texels: bilinear filtering reads no centre farther than this from a point. */
static const float FILTER_REACH = 1.42f;

enum {
    BLOCKS = 64,       /* across the map */
    BAND_ROWS = 128,   /* baked between two chances to cancel */
    PADDING_PARTS = 64 /* padding spreads over one such part of the map's width */
};

static void corners_in_texels(vec2s corners[3], const quarry_baker *self, size_t triangle) {
    const quarry_mesh *mesh = self->mesh;
    for (int i = 0; i < 3; i++)
        corners[i] = glms_vec2_scale(mesh->uvs[mesh->indices[3 * triangle + i]], (float)self->size);
}

/* Gives the weights of the triangle's point nearest a texel's centre, and returns the square of the
 * distance. */
static float nearest_weights(const vec2s corners[3], int x, int y, vec3s *weights) {
    vec2s centre = quarry_vec2((float)x + 0.5f, (float)y + 0.5f), to[3];
    for (int i = 0; i < 3; i++)
        to[i] = glms_vec2_sub(corners[i], centre);
    vec3s areas = quarry_vec3(glms_vec2_cross(to[1], to[2]), glms_vec2_cross(to[2], to[0]),
                              glms_vec2_cross(to[0], to[1]));
    float sum = areas.x + areas.y + areas.z;
    if (sum != 0.0f && areas.x * sum >= 0.0f && areas.y * sum >= 0.0f && areas.z * sum >= 0.0f) {
        *weights = glms_vec3_divs(areas, sum);
        return 0.0f;
    }
    float nearest = INFINITY;
    *weights = quarry_vec3(1.0f, 0.0f, 0.0f);
    for (int i = 0; i < 3; i++) {
        vec2s span = glms_vec2_sub(to[(i + 1) % 3], to[i]);
        float along = glm_clamp_zo(-glms_vec2_dot(to[i], span) / (glms_vec2_norm2(span) + 1e-20f));
        float distance2 = glms_vec2_norm2(glms_vec2_add(to[i], glms_vec2_scale(span, along)));
        if (distance2 < nearest) {
            nearest = distance2;
            *weights = glms_vec3_zero();
            weights->raw[i] = 1.0f - along;
            weights->raw[(i + 1) % 3] = along;
        }
    }
    return nearest;
}

/* The least and greatest x of the triangle between two heights. */
static vec2s span_between(const vec2s corners[3], float top, float bottom) {
    vec2s span = quarry_vec2(INFINITY, -INFINITY);
    for (int i = 0; i < 3; i++) {
        vec2s a = corners[i], b = corners[(i + 1) % 3];
        if (glm_max(a.y, b.y) < top || glm_min(a.y, b.y) > bottom)
            continue;
        float slope = a.y != b.y ? (b.x - a.x) / (b.y - a.y) : 0.0f;
        float from = a.x + slope * (glm_clamp(a.y, top, bottom) - a.y);
        float to = b.x + slope * (glm_clamp(b.y, top, bottom) - b.y);
        span = quarry_vec2(glm_min(span.x, glm_min(from, to)), glm_max(span.y, glm_max(from, to)));
    }
    return span;
}

/* The first texel whose centre is at or beyond a place, kept to the map. */
static int texel_from(float place, int size) {
    return (int)ceilf(glm_clamp(place - 0.5f, 0.0f, (float)size));
}

/* Takes the texels within `reach` that no other triangle is nearer to. */
static void claim_texels(quarry_baker *self, float *distances, uint32_t triangle, float reach) {
    vec2s corners[3];
    corners_in_texels(corners, self, triangle);
    float top = glm_min(corners[0].y, glm_min(corners[1].y, corners[2].y));
    float bottom = glm_max(corners[0].y, glm_max(corners[1].y, corners[2].y));
    int size = self->size, last_row = texel_from(bottom + reach, size);
    for (int y = texel_from(top - reach, size); y < last_row; y++) {
        vec2s span = span_between(corners, (float)y + 0.5f - reach, (float)y + 0.5f + reach);
        int end = texel_from(span.y + reach, size);
        for (int x = texel_from(span.x - reach, size); x < end; x++) {
            size_t at = (size_t)y * size + x;
            bool is_free = self->triangles[at] == QUARRY_NO_INDEX;
            if (!is_free && distances[at] == 0.0f)
                continue;
            vec3s weights;
            float distance2 = reach > 0.0f ? nearest_weights(corners, x, y, &weights) : 0.0f;
            if (is_free ? distance2 <= reach * reach : distance2 < distances[at]) {
                self->triangles[at] = triangle;
                distances[at] = distance2;
            }
        }
    }
}

/* Spreads outward from the charts, a ring at a time. */
static void find_sources(quarry_baker *self, uint32_t *queue) {
    size_t size = (size_t)self->size, queued = 0, done = 0;
    const uint32_t *owners = self->triangles;
    for (uint32_t at = 0; at < size * size; at++) {
        self->sources[at] = owners[at] == QUARRY_NO_INDEX ? QUARRY_NO_INDEX : at;
        bool is_inland = at >= size && at + size < size * size &&
                         owners[at - 1] != QUARRY_NO_INDEX && owners[at + 1] != QUARRY_NO_INDEX &&
                         owners[at - size] != QUARRY_NO_INDEX &&
                         owners[at + size] != QUARRY_NO_INDEX;
        if (self->sources[at] == at && !is_inland)
            queue[queued++] = at;
    }
    for (size_t ring = 0; ring < 4 + size / PADDING_PARTS; ring++) {
        for (size_t end = queued; done < end; done++) {
            size_t at = queue[done], x = at % size;
            size_t around[4] = {x > 0 ? at - 1 : at, x + 1 < size ? at + 1 : at,
                                at >= size ? at - size : at,
                                at + size < size * size ? at + size : at};
            for (int i = 0; i < 4; i++) {
                if (self->sources[around[i]] == QUARRY_NO_INDEX) {
                    self->sources[around[i]] = self->sources[at];
                    queue[queued++] = (uint32_t)around[i];
                }
            }
        }
    }
}

static int block_side(const quarry_baker *self) {
    return (self->size + BLOCKS - 1) / BLOCKS;
}

/* The blocks of a coarse grid that have a free texel, as bits of their rows. */
static void find_free_blocks(uint64_t rows[BLOCKS], const quarry_baker *self) {
    int side = block_side(self);
    memset(rows, 0, BLOCKS * sizeof *rows);
    for (int y = 0; y < self->size; y++) {
        const uint32_t *owners = self->triangles + (size_t)y * self->size;
        for (int block = 0, x = 0; x < self->size; block++) {
            /* No triangle's number has the top bit. */
            uint32_t bits = 0;
            for (int end = quarry_min(x + side, self->size); x < end; x++)
                bits |= owners[x];
            rows[y / side] |= (uint64_t)(bits >> 31) << block;
        }
    }
}

static bool is_near_free_block(const uint64_t rows[BLOCKS], const quarry_baker *self,
                               size_t triangle) {
    vec2s corners[3];
    corners_in_texels(corners, self, triangle);
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        float a = corners[0].raw[axis], b = corners[1].raw[axis], c = corners[2].raw[axis];
        first[axis] = texel_from(glm_min(a, glm_min(b, c)) - FILTER_REACH - 1.0f, self->size - 1) /
                      block_side(self);
        last[axis] =
            texel_from(glm_max(a, glm_max(b, c)) + FILTER_REACH, self->size - 1) / block_side(self);
    }
    uint64_t near = 0;
    for (int row = first[1]; row <= last[1]; row++)
        near |= rows[row];
    return (near >> first[0] << first[0] << (BLOCKS - 1 - last[0])) != 0;
}

/* Most triangles lie well inside a chart, where the first pass leaves nothing to claim. */
static void claim_range(quarry_baker *self, float *distances, size_t first, size_t end) {
    for (int pass = 0; pass < 2 && first < end; pass++) {
        uint64_t rows[BLOCKS];
        bool is_empty = first == 0 && pass == 0;
        if (!is_empty)
            find_free_blocks(rows, self);
        for (size_t triangle = first; triangle < end; triangle++)
            if (is_empty || is_near_free_block(rows, self, triangle))
                claim_texels(self, distances, (uint32_t)triangle, pass == 0 ? 0.0f : FILTER_REACH);
    }
}

bool quarry_baker_create(quarry_baker *baker, const quarry_mesh *mesh, int size, quarry_job *job) {
    return quarry_baker_create_for_lods(baker, mesh, mesh->triangle_count, size, job);
}

bool quarry_baker_create_for_lods(quarry_baker *baker, const quarry_mesh *mesh, size_t finest,
                                  int size, quarry_job *job) {
    size_t area = (size_t)size * size;
    *baker = (quarry_baker){mesh, size, quarry_alloc(area, sizeof(uint32_t), job),
                            quarry_alloc(area, sizeof(uint32_t), job)};
    float *distances = quarry_alloc(area, sizeof *distances, job);
    bool ok = baker->triangles && baker->sources && distances;
    if (ok) {
        memset(baker->triangles, 0xff, area * sizeof *baker->triangles);
        claim_range(baker, distances, 0, finest);
        memset(distances, 0, area * sizeof *distances);
        claim_range(baker, distances, finest, mesh->triangle_count);
    }
    quarry_free(distances);
    uint32_t *queue = ok ? quarry_alloc(area, sizeof *queue, job) : NULL;
    if (!queue) {
        quarry_baker_release(baker);
        return false;
    }
    find_sources(baker, queue);
    quarry_free(queue);
    return true;
}

void quarry_baker_release(quarry_baker *baker) {
    quarry_free(baker->triangles);
    quarry_free(baker->sources);
    *baker = (quarry_baker){0};
}

void quarry_locate_texel(quarry_texel *texel, const quarry_mesh *mesh) {
    const uint32_t *corners = mesh->indices + 3 * (size_t)texel->triangle;
    texel->position = quarry_interpolate(mesh->positions, corners, texel->weights);
    texel->normal = mesh->normals
                        ? quarry_unit(quarry_interpolate(mesh->normals, corners, texel->weights))
                        : quarry_mesh_face_normal(mesh, texel->triangle);
    texel->tangent = texel->bitangent = glms_vec3_zero();
    if (!mesh->tangents)
        return;
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        sum = quarry_along(sum, glms_vec3(mesh->tangents[corners[i]]), texel->weights.raw[i]);
    texel->tangent =
        quarry_unit(quarry_along(sum, texel->normal, -glms_vec3_dot(sum, texel->normal)));
    texel->bitangent = glms_vec3_scale(glms_vec3_cross(texel->normal, texel->tangent),
                                       mesh->tangents[corners[0]].w);
}

bool quarry_baker_texel(const quarry_baker *baker, int x, int y, quarry_texel *texel) {
    texel->index = (size_t)y * baker->size + x;
    texel->triangle = baker->triangles[texel->index];
    if (texel->triangle == QUARRY_NO_INDEX)
        return false;
    vec2s corners[3];
    corners_in_texels(corners, baker, texel->triangle);
    nearest_weights(corners, x, y, &texel->weights);
    quarry_locate_texel(texel, baker->mesh);
    return true;
}

bool quarry_bake(const quarry_baker *baker, quarry_texel_fn *visit, void *user, quarry_job *job) {
    for (int band = 0; band < baker->size; band += BAND_ROWS) {
        if (!quarry_progress(job, "Baking", (float)band / (float)baker->size))
            return false;
        int end = quarry_min(band + BAND_ROWS, baker->size);
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 4)
        for (int y = band; y < end; y++) {
            quarry_texel texel;
            for (int x = 0; x < baker->size; x++)
                if (quarry_baker_texel(baker, x, y, &texel))
                    visit(user, &texel);
        }
    }
    return true;
}

void quarry_baker_pad(const quarry_baker *baker, quarry_image *map) {
    size_t area = quarry_image_area(map);
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (size_t at = 0; at < area; at++) {
        if (baker->sources[at] != at)
            continue;
        red += map->pixels[at].r;
        green += map->pixels[at].g;
        blue += map->pixels[at].b;
        alpha += map->pixels[at].a;
        count++;
    }
    count += count == 0;
    quarry_rgba mean = {red / count, green / count, blue / count, alpha / count};
    for (size_t at = 0; at < area; at++)
        map->pixels[at] =
            baker->sources[at] == QUARRY_NO_INDEX ? mean : map->pixels[baker->sources[at]];
}
