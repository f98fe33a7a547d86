/* Goodman and Shi's key blocks: the stone beyond three fractures can fall if all three of the edges
 * in which they meet come out into the air. */
#include "rock/volume/jointing.h"

#include "base/noise.h"

#include <string.h>

enum {
    MOST_STEPS = 64,
    CANDIDATES = 12,
    STANDING_FACES = 14,
};

/* Each generation of blocks is this much smaller than the one before. */
static const float SHRINKING = 0.6f;
/* In cells. */
static const float SMALLEST_BLOCK = 8.0f, WEAR = 0.4f;
/* The share of air round a place, beyond which it is a fin or a slit. */
static const float FIN_AIR = 0.77f, SLIT_AIR = 0.25f;
/* The share of the surface that a generation's scars would cover. */
static const float COVER = 0.12f, CORE_DEPTH = 0.27f;
/* How much a fresh scar yields to erosion, beside the old surface. */
static const float FRESH_YIELD = 0.4f;

quarry_jointing quarry_draw_jointing(quarry_random *random, float dip) {
    vec3s way = quarry_random_direction(random);
    way = glms_vec3_normalize(quarry_vec3(way.x < 0.0f ? -1.0f : 1.0f, 0.0f, 0.5f * way.z));
    vec3s beds = glms_vec3_normalize(
        quarry_along(quarry_vec3(0, 1, 0), way, dip * quarry_random_between(random, 0.6f, 1.4f)));
    vec3s first = glms_vec3_normalize(glms_vec3_cross(beds, quarry_random_direction(random)));
    vec3s second = glms_vec3_cross(beds, first);
    second = quarry_along(second, first, quarry_random_between(random, 0.15f, 0.55f));
    first = quarry_along(first, beds, quarry_random_between(random, -0.35f, 0.35f));
    second = quarry_along(second, beds, quarry_random_between(random, -0.35f, 0.35f));
    return (quarry_jointing){{beds, glms_vec3_normalize(first), glms_vec3_normalize(second)}};
}

typedef struct {
    vec3s apex;
    vec3s normals[3], edges[3]; /* all point into the block; edge i leaves face i */
    float lengths[3];           /* to where each edge comes out */
} block;

/* How far the way runs until it enters the stone, or leaves it. INFINITY if beyond `limit`. */
static float march(const quarry_body *body, vec3s from, vec3s way, float limit) {
    float sign = quarry_body_at(body, from).x < 0.0f ? -1.0f : 1.0f, gone = 0.0f;
    for (int step = 0; step < MOST_STEPS && gone < limit; step++) {
        float clear = sign * quarry_body_at(body, quarry_along(from, way, gone)).x;
        if (clear < 0.0f)
            return gone;
        gone += max(clear, max(0.5f * body->cell, limit / MOST_STEPS));
    }
    return INFINITY;
}

/* The body's slope across `step`, and in w how much it juts out there. */
static vec4s form_at(const quarry_body *body, vec3s place, float step) {
    vec4s form = glms_vec4_zero();
    for (int axis = 0; axis < 3; axis++) {
        vec3s ahead = place, behind = place;
        ahead.raw[axis] += step;
        behind.raw[axis] -= step;
        float first = quarry_body_at(body, ahead).x, second = quarry_body_at(body, behind).x;
        form.raw[axis] = first - second;
        form.w += (first + second) / step;
    }
    return form;
}

static bool find_surface(vec3s *place, const quarry_body *body, quarry_random *random) {
    for (int axis = 0; axis < 3; axis++)
        place->raw[axis] =
            quarry_random_between(random, body->box.min.raw[axis], body->box.max.raw[axis]);
    vec3s way = quarry_random_direction(random);
    float gone = march(body, *place, way, glms_vec3_max(quarry_box_size(body->box)));
    if (gone == INFINITY)
        return false;
    *place = quarry_along(*place, way, gone);
    return place->y > body->floor;
}

/* False if the block is held in. */
static bool plan_block(block *made, const quarry_body *body, const quarry_jointing *jointing,
                       quarry_random *random, float size) {
    if (!find_surface(&made->apex, body, random))
        return false;
    vec4s form = form_at(body, made->apex, 0.35f * size);
    vec3s outward = glms_vec3_normalize(glms_vec3(form));
    /* A deep block falls from an edge. From a face only a slab does, or it would leave a pit. */
    float depth = size * mix(0.04f, 0.3f, ramp(0.4f, 1.6f, form.w)) *
                  quarry_random_between(random, 0.6f, 1.1f);
    for (int i = 0; i < 3; i++) {
        /* Now and then the stone breaks across its joints. */
        float stray = i == 0 ? 0.06f : quarry_random_below(random, 4) == 0 ? 0.6f : 0.15f;
        made->normals[i] = glms_vec3_normalize(
            quarry_along(jointing->normals[i], quarry_random_direction(random), stray));
    }
    for (int i = 0; i < 3; i++) {
        vec3s edge = glms_vec3_cross(made->normals[(i + 1) % 3], made->normals[(i + 2) % 3]);
        made->edges[i] =
            glms_vec3_scale_as(edge, glms_vec3_dot(edge, outward) < 0.0f ? -1.0f : 1.0f);
        if (glms_vec3_dot(made->edges[i], made->normals[i]) < 0.0f)
            made->normals[i] = glms_vec3_negate(made->normals[i]);
    }
    made->apex = quarry_along(made->apex, outward, -depth);
    /* Nor may it leave a thin wall behind it. */
    if (quarry_body_at(body, quarry_along(made->apex, outward, -0.4f * size)).x > -0.25f * size)
        return false;
    for (int i = 0; i < 3; i++) {
        made->lengths[i] = march(body, made->apex, made->edges[i], 1.9f * size);
        if (made->lengths[i] == INFINITY)
            return false;
    }
    if (made->lengths[0] + made->lengths[1] + made->lengths[2] < 0.9f * size)
        return false;
    /* A scar that ends just above the ground would leave a thin apron. */
    return made->normals[0].y < 0.0f || made->apex.y > body->floor + 0.16f * body->box.max.y;
}

/* The nodes from `first` up to `end` cover the box. */
static void nodes_round(int first[3], int end[3], const quarry_body *body, quarry_box box,
                        float margin) {
    for (int axis = 0; axis < 3; axis++) {
        float low = (box.min.raw[axis] - margin - body->origin.raw[axis]) / body->cell;
        float high = (box.max.raw[axis] + margin - body->origin.raw[axis]) / body->cell;
        first[axis] = quarry_clamp((int)low, 0, body->size[axis]);
        end[axis] = quarry_clamp((int)high + 2, 0, body->size[axis]);
    }
}

/* The block is a tetrahedron whose fourth face lies out in the air. Its fractures are dished. */
static void remove_block(quarry_body *body, const block *gone, float size, float yield,
                         float dish) {
    vec3s tips[4] = {gone->apex};
    for (int i = 0; i < 3; i++)
        tips[i + 1] = quarry_along(gone->apex, gone->edges[i], 2.0f * gone->lengths[i] + size);
    vec3s lid = glms_vec3_normalize(quarry_area_normal(tips[1], tips[2], tips[3]));
    float height = glms_vec3_dot(lid, glms_vec3_sub(tips[1], gone->apex));
    lid = glms_vec3_scale(lid, height < 0.0f ? -1.0f : 1.0f);
    int first[3], end[3];
    nodes_round(first, end, body, quarry_box_around(tips, 4), min(body->reach, 0.5f * size));
    float wear = WEAR * body->cell, curvature = dish / size;
    for (int z = first[2]; z < end[2]; z++) {
        for (int y = first[1]; y < end[1]; y++) {
            vec2s *row = body->nodes + ((size_t)z * body->size[1] + y) * body->size[0];
            for (int x = first[0]; x < end[0]; x++) {
                if (row[x].x > body->reach + size)
                    continue;
                vec3s place = quarry_along(body->origin, quarry_vec3(x, y, z), body->cell);
                vec3s offset = glms_vec3_sub(place, gone->apex);
                float inside = min(glms_vec3_dot(offset, gone->normals[1]),
                                   glms_vec3_dot(offset, gone->normals[2]));
                inside = min(inside - curvature * glms_vec3_norm2(offset),
                             glms_vec3_dot(offset, gone->normals[0]));
                inside = min(inside, fabsf(height) - glms_vec3_dot(offset, lid));
                row[x].y = mix(row[x].y, yield, ramp(-wear, wear, inside - row[x].x));
                row[x].x = quarry_smooth_max(row[x].x, inside, wear);
            }
        }
    }
}

/* A box filter of five nodes, `step` apart along one axis. Rows run on into each other, at margins
 * that are all air. */
static void blur_along(float *to, const float *from, const quarry_body *body, int axis, int step) {
    size_t stride = (size_t)step * (axis > 0 ? body->size[0] : 1) * (axis > 1 ? body->size[1] : 1);
    size_t count = quarry_body_node_count(body);
    memcpy(to, from, count * sizeof *to);
    for (size_t node = 2 * stride; node + 2 * stride < count; node++)
        to[node] = 0.2f * (from[node - 2 * stride] + from[node - stride] + from[node] +
                           from[node + stride] + from[node + 2 * stride]);
}

/* Scars that nearly meet leave fins and horns, which would not have lasted, and slits, which would
 * have filled. Both lie where nearly all round them is of the other kind. `spare` has two values
 * for each node. */
static void break_fins(quarry_body *body, float *spare, int step) {
    size_t count = quarry_body_node_count(body);
    float *share = spare, *between = spare + count, width = (float)step * body->cell;
    for (size_t node = 0; node < count; node++)
        share[node] = ramp(-body->cell, body->cell, body->nodes[node].x);
    for (int axis = 0; axis < 3; axis++) {
        blur_along(between, share, body, axis, 1);
        blur_along(share, between, body, axis, step);
    }
    for (size_t node = 0; node < count; node++) {
        float *distance = &body->nodes[node].x, air = share[node];
        *distance += width * (ramp(FIN_AIR, 1.0f, air) - ramp(SLIT_AIR, 0.0f, air)) * 2.5f;
    }
}

/* A block that stands: a box on the joints, with some of its edges broken off. */
typedef struct {
    vec3s centre, normals[STANDING_FACES];
    float distances[STANDING_FACES];
    quarry_box box;
} standing;

static float draw(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

/* The farthest that a corner of the box with these arms stands out of the body. */
static float jutting(const quarry_body *body, vec3s centre, const vec3s arms[3]) {
    float farthest = -INFINITY;
    for (int i = 0; i < 8; i++) {
        vec3s corner = centre;
        for (int k = 0; k < 3; k++)
            corner = quarry_along(corner, arms[k], i >> k & 1 ? 0.8f : -0.8f);
        farthest = max(farthest, quarry_body_at(body, corner).x);
    }
    return farthest;
}

/* Fits a block under the surface. False if there is no room. */
static bool plan_standing(standing *made, const quarry_body *body, const quarry_jointing *jointing,
                          quarry_random *random, float size) {
    if (!find_surface(&made->centre, body, random))
        return false;
    vec3s arms[3], half = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        vec3s edge =
            glms_vec3_cross(jointing->normals[(i + 1) % 3], jointing->normals[(i + 2) % 3]);
        arms[i] = glms_vec3_scale_as(
            edge, size * (i == 0 ? draw(random, 0.2f, 0.55f) : draw(random, 0.3f, 0.7f)));
        half = quarry_along(half, glms_vec3_abs(arms[i]), 1.15f);
    }
    float allowed = size * draw(random, 0.05f, 0.2f);
    for (int step = 0; jutting(body, made->centre, arms) > allowed; step++) {
        if (step == MOST_STEPS / 4)
            return false;
        vec3s outward = glms_vec3_normalize(glms_vec3(form_at(body, made->centre, 0.4f * size)));
        made->centre = quarry_along(made->centre, outward, -0.06f * size);
    }
    for (int i = 0; i < STANDING_FACES; i++) {
        vec3s normal = quarry_random_direction(random);
        if (i < 6)
            normal = quarry_along(glms_vec3_scale(jointing->normals[i / 2], i & 1 ? -1.0f : 1.0f),
                                  normal, i < 2 ? 0.07f : 0.22f);
        made->normals[i] = normal = glms_vec3_normalize(normal);
        float corner = 0.0f;
        for (int k = 0; k < 3; k++)
            corner += fabsf(glms_vec3_dot(arms[k], normal));
        made->distances[i] = corner * (i < 6 ? 0.85f : draw(random, 0.6f, 0.85f));
    }
    made->box = (quarry_box){glms_vec3_sub(made->centre, half), glms_vec3_add(made->centre, half)};
    return true;
}

static void add_standing(float *kept, const quarry_body *body, const standing *one) {
    int first[3], end[3];
    nodes_round(first, end, body, one->box, 2.0f * body->reach);
    for (int z = first[2]; z < end[2]; z++) {
        for (int y = first[1]; y < end[1]; y++) {
            float *row = kept + ((size_t)z * body->size[1] + y) * body->size[0];
            vec3s offset = glms_vec3_sub(
                quarry_along(body->origin, quarry_vec3(0, y, z), body->cell), one->centre);
            float starts[STANDING_FACES];
            for (int i = 0; i < STANDING_FACES; i++)
                starts[i] = glms_vec3_dot(offset, one->normals[i]) - one->distances[i];
            for (int x = first[0]; x < end[0]; x++) {
                float distance = -INFINITY;
                for (int i = 0; i < STANDING_FACES && distance < row[x]; i++)
                    distance = max(distance, starts[i] + one->normals[i].x * body->cell * (float)x);
                row[x] = min(row[x], distance);
            }
        }
    }
}

/* The largest scars are what lies between blocks that stand, round a core. Taking blocks away at
 * this size would leave walls and roofs too thin to stand. */
static void keep_standing(quarry_body *body, float *kept, const quarry_jointing *jointing,
                          quarry_random *random, float size, int count) {
    for (size_t node = 0; node < quarry_body_node_count(body); node++)
        kept[node] = body->nodes[node].x + CORE_DEPTH * size;
    for (int tries = 0, left = count; left > 0 && tries < CANDIDATES * count; tries++) {
        standing one;
        /* Smaller ones fit where the larger have failed. */
        float share = 1.3f - 0.6f * (float)tries / (float)(CANDIDATES * count);
        if (!plan_standing(&one, body, jointing, random, size * share * draw(random, 0.8f, 1.2f)))
            continue;
        add_standing(kept, body, &one);
        left--;
    }
    for (size_t node = 0; node < quarry_body_node_count(body); node++) {
        vec2s *own = &body->nodes[node];
        own->y = mix(own->y, 0.7f, ramp(-body->cell, body->cell, kept[node] - own->x));
        own->x = max(own->x, kept[node]);
    }
}

void quarry_plan_shears(quarry_body *body, quarry_random *random) {
    vec3s size = quarry_box_size(body->box), way = quarry_random_direction(random);
    while (body->shear_count < QUARRY_SHEARS) {
        /* Each lies a third of a turn from the last. */
        way = glms_vec3_normalize(
            quarry_vec3(-0.5f * way.x - 0.87f * way.z, 0.0f, 0.87f * way.x - 0.5f * way.z));
        vec3s normal = glms_vec3_normalize(
            glms_vec3_div(quarry_vec3(way.x, draw(random, 0.3f, 1.4f), way.z), size));
        vec3s tip = quarry_box_centre(body->box);
        for (size_t node = 0; node < quarry_body_node_count(body); node += 7) {
            if (body->nodes[node].x >= 0.0f)
                continue;
            vec3s place = quarry_body_node_place(body, node);
            tip = glms_vec3_dot(glms_vec3_sub(place, tip), normal) > 0.0f ? place : tip;
        }
        tip = quarry_along(tip, normal, -glms_vec3_min(size) * draw(random, 0.1f, 0.19f));
        body->shears[body->shear_count++] =
            (quarry_shear){tip, normal, draw(random, 0.05f, 0.3f) / glms_vec3_max(size)};
    }
}

static void cut_shears(quarry_body *body) {
    vec2s *node = body->nodes;
    for (int row = 0; row < body->size[1] * body->size[2]; row++) {
        vec3s place = quarry_body_node_place(body, (size_t)row * body->size[0]);
        for (int x = 0; x < body->size[0]; x++, node++, place.x += body->cell) {
            for (int i = 0; i < body->shear_count; i++) {
                float beyond = quarry_beyond_shear(&body->shears[i], place);
                node->y = mix(node->y, 1.4f * FRESH_YIELD,
                              ramp(-body->cell, body->cell, beyond - node->x));
                node->x = max(node->x, beyond);
            }
        }
    }
}

bool quarry_drop_blocks(quarry_body *body, const quarry_jointing *jointing, quarry_random *random,
                        float largest, float amount, quarry_job *job) {
    vec3s extent = quarry_box_size(body->box);
    float area = 2.0f * (extent.x + extent.z) * extent.y + extent.x * extent.z;
    float *spare = quarry_alloc(quarry_body_node_count(body), 2 * sizeof *spare, job);
    if (!spare)
        return false;
    keep_standing(body, spare, jointing, random, largest,
                  (int)(1.15f * area / (largest * largest)));
    for (float size = 0.55f * largest; size > max(SMALLEST_BLOCK * body->cell, 0.18f * largest);
         size *= SHRINKING) {
        /* Small blocks fall from shattered zones, and leave the stone between them whole. */
        float wholeness = 1.0f - size / largest;
        uint32_t zones = quarry_random_next(random);
        int count = (int)(COVER * amount * area / (size * size) + 0.5f);
        for (int tries = 0, left = count; left > 0 && tries < CANDIDATES * count; tries++) {
            block one;
            if (!plan_block(&one, body, jointing, random, size))
                continue;
            left--;
            float3 at = scale3(make3(one.apex.x, one.apex.y, one.apex.z), 0.6f / largest);
            if (noise_faceted(at, zones) < wholeness - 0.7f)
                continue;
            float yield = quarry_random_between(random, FRESH_YIELD, 0.8f);
            remove_block(body, &one, size, yield, quarry_random_between(random, 0.0f, 0.12f));
        }
    }
    quarry_plan_shears(body, random);
    cut_shears(body);
    break_fins(body, spare, 2);
    quarry_free(spare);
    return true;
}
