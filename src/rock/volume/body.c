/* A preset's body is a union of lumps, which is then knapped: flakes are struck off what juts out,
 * each leaving the hollow of a large ball. */
#include "rock/volume/body.h"

#include "base/noise.h"
#include "rock/volume/shears.h"

enum {
    STREAM_BODY = 48,
    MOST_NODES = 1500000,
    MOST_LUMPS = 16,
    LUMP_PLANES = 14,
    FLAKES_PER_CUT = 4,
    MOST_FLAKES = FLAKES_PER_CUT * QUARRY_MOST_CUTS + 8,
};

/* Of the longest side, and in metres: the most that erosion moves a preset's surface. */
static const float REACH_SHARE = 0.075f, MOST_REACH = 1.2f;
/* Of the box's own. */
static const float LEAST_BASE = 0.12f;
/* Of the longest side. */
static const float THINNEST_MOUND = 0.18f;
/* In metres. A stouter rock is undercut no deeper. */
static const float LARGE_GIRTH = 3.0f;

bool quarry_body_create(quarry_body *body, quarry_box box, float area, float voxels, float reach,
                        quarry_job *job) {
    *body = (quarry_body){box, -INFINITY, reach, .voxel = sqrtf(area / voxels),
                          .bedding = quarry_vec3(0, 1, 0)};
    for (body->cell = 2.0f * body->voxel;; body->cell *= 1.1f) {
        /* The odd share keeps nodes off a blockout's planes. */
        float margin = reach + 2.317f * body->cell;
        vec3s cells = glms_vec3_divs(glms_vec3_adds(quarry_box_size(box), 2 * margin), body->cell);
        if ((cells.x + 2.0f) * (cells.y + 2.0f) * (cells.z + 2.0f) > MOST_NODES)
            continue;
        body->origin = glms_vec3_subs(box.min, margin);
        for (int axis = 0; axis < 3; axis++)
            body->size[axis] = (int)cells.raw[axis] + 2;
        break;
    }
    body->voxel = max(body->voxel, body->cell / 3.0f);
    body->nodes = quarry_alloc(quarry_body_node_count(body), sizeof *body->nodes, job);
    return body->nodes != NULL;
}

static vec3s random_in_cube(quarry_random *random) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = quarry_random_between(random, -1.0f, 1.0f);
    return point;
}

vec3s quarry_random_direction(quarry_random *random) {
    for (;;) {
        vec3s point = random_in_cube(random);
        float length = glms_vec3_norm(point);
        if (length > 0.1f && length <= 1.0f)
            return glms_vec3_divs(point, length);
    }
}

/* A convex block: a box with its faces askew, and its corners cut. */
typedef struct {
    vec3s centre, normals[LUMP_PLANES];
    float distances[LUMP_PLANES];
} lump;

typedef struct {
    vec3s centre;
    float radius;
} ball;

typedef struct {
    quarry_random random;
    vec3s half; /* of the extent; the middle is the origin */
    float girth, blend;
    bool stands; /* it rises from the ground, where a boulder lies on it */
    vec3s lean;  /* how far the lumps shift sideways for each metre up */
    uint32_t seed;
    int lump_count, flake_count;
    lump lumps[MOST_LUMPS];
    ball flakes[MOST_FLAKES];
} plan;

/* The centre and radii are shares of the rock's half extent. `askew` 0 gives an upright box, and
 * `roundness` 1 cuts its corners down to the ellipsoid. */
static void add_lump(plan *self, vec3s centre, vec3s radii, float askew, float roundness) {
    lump *made = &self->lumps[self->lump_count++];
    made->centre = glms_vec3_mul(centre, self->half);
    radii = glms_vec3_mul(radii, self->half);
    vec3s lean = glms_vec3_scale(random_in_cube(&self->random), askew);
    for (int i = 0; i < LUMP_PLANES; i++) {
        vec3s normal = glms_vec3_zero();
        for (int axis = 0; axis < 3; axis++)
            normal.raw[axis] = i < 6 ? (float)(axis == i / 2) * (i & 1 ? -1.0f : 1.0f)
                                     : ((i - 6) >> axis & 1 ? -0.58f : 0.58f);
        normal = glms_vec3_add(normal, glms_vec3_cross(lean, normal));
        normal = quarry_along(normal, random_in_cube(&self->random), i < 6 ? 0.45f * askew : 0.4f);
        normal = glms_vec3_normalize(normal);
        float corner = fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z);
        float distance = i < 6 ? 1.0f : mix(corner, 1.0f, roundness);
        distance *= quarry_random_between(&self->random, 0.85f, 1.05f);
        normal = glms_vec3_div(normal, radii);
        made->distances[i] = distance / glms_vec3_norm(normal);
        made->normals[i] = glms_vec3_divs(normal, glms_vec3_norm(normal));
    }
}

static float draw(plan *self, float low, float high) {
    return quarry_random_between(&self->random, low, high);
}

static vec3s draw3(plan *self, vec3s middle, vec3s spread) {
    return glms_vec3_add(middle, glms_vec3_mul(random_in_cube(&self->random), spread));
}

static void add_lobes(plan *self, float height, float askew, float roundness) {
    add_lump(self, glms_vec3_zero(), glms_vec3_fill(0.78f), askew, roundness);
    for (int i = 0, count = 2 + (int)quarry_random_below(&self->random, 2); i < count; i++) {
        float side = i == 2 ? 0.0f : (i ? -0.5f : 0.5f);
        vec3s centre = draw3(self, quarry_vec3(side, height, 0), quarry_vec3(0.15f, 0.4f, 0.5f));
        add_lump(self, centre, draw3(self, glms_vec3_fill(0.52f), glms_vec3_fill(0.12f)), askew,
                 roundness);
    }
}

/* Buttresses side by side, of uneven height, with lower ones before and behind. */
static void add_wall(plan *self) {
    bool along_z = self->half.z > self->half.x;
    float ratio = along_z ? self->half.z / self->half.x : self->half.x / self->half.z;
    int count = quarry_clamp((int)(1.6f * ratio + 0.5f), 2, MOST_LUMPS / 2 - 1);
    /* A core, so that no daylight shows between them. */
    add_lump(self, quarry_vec3(0, -0.7f, 0),
             along_z ? quarry_vec3(0.62f, 1.4f, 0.95f) : quarry_vec3(0.95f, 1.4f, 0.62f), 0.03f,
             0.2f);
    for (int i = 0; i < 2 * count; i++) {
        bool is_low = i >= count;
        float top = is_low ? draw(self, -0.4f, 0.5f) : draw(self, 0.7f, 1.1f);
        float along = (2.0f * ((float)(i % count) + draw(self, 0.2f, 0.8f)) / (float)count - 1.0f);
        float across =
            is_low ? (i % 3 == 2 ? -0.55f : draw(self, 0.55f, 0.95f)) : draw(self, -0.3f, 0.15f);
        vec3s centre = quarry_vec3(0.85f * along, 0.5f * (top - 2.0f), across);
        vec3s radii = quarry_vec3((is_low ? 1.25f : 1.7f) / (float)count, 0.5f * (top + 2.0f),
                                  is_low ? 0.55f : 0.74f);
        if (along_z) {
            centre = quarry_vec3(centre.z, centre.y, centre.x);
            radii = quarry_vec3(radii.z, radii.y, radii.x);
        }
        add_lump(self, centre, radii, 0.25f, 0.25f);
    }
}

static void add_lumps(plan *self, quarry_body_kind kind) {
    if (kind == QUARRY_BODY_WALL) {
        add_wall(self);
    } else if (kind == QUARRY_BODY_MOUND) {
        float side = draw(self, -1.0f, 1.0f) < 0.0f ? -1.0f : 1.0f;
        add_lump(self, quarry_vec3(0.25f * side, -0.5f, 0), quarry_vec3(0.7f, 1.45f, 0.9f), 0.1f,
                 0.3f);
        vec3s centre =
            draw3(self, quarry_vec3(-0.4f * side, -0.9f, 0), quarry_vec3(0.1f, 0.2f, 0.3f));
        add_lump(self, centre, quarry_vec3(0.65f, 1.2f, 0.7f), 0.1f, 0.45f);
    } else if (kind == QUARRY_BODY_BLOCKS) {
        add_lobes(self, -0.15f, 0.6f, 0.45f);
    } else {
        add_lobes(self, -0.15f, 0.75f, 0.6f);
    }
}

static float flaked(const plan *self, float distance, vec3s point, const ball *flake) {
    return quarry_smooth_max(distance, flake->radius - glms_vec3_distance(point, flake->centre),
                             self->blend);
}

static float distance_to(const plan *self, vec3s point) {
    float nearest = INFINITY;
    vec3s upright = quarry_along(point, self->lean, -point.y);
    for (const lump *one = self->lumps; one < self->lumps + self->lump_count; one++) {
        vec3s offset = glms_vec3_sub(upright, one->centre);
        float distance = -INFINITY;
        for (int i = 0; i < LUMP_PLANES; i++)
            distance = max(distance, glms_vec3_dot(offset, one->normals[i]) - one->distances[i]);
        nearest = one == self->lumps ? distance
                                     : -quarry_smooth_max(-nearest, -distance, 3.0f * self->blend);
    }
    for (int i = 0; i < self->flake_count && nearest < self->girth; i++)
        nearest = flaked(self, nearest, point, &self->flakes[i]);
    return nearest;
}

enum {
    SURVEY_SIDE = 30
};

/* The points of a coarse grid that are inside, which is enough to see what juts out. */
typedef struct {
    size_t count;
    vec3s points[SURVEY_SIDE * SURVEY_SIDE * SURVEY_SIDE];
} survey;

static void take_survey(survey *seen, const plan *self, float floor) {
    for (int i = 0; i < (int)QUARRY_COUNT(seen->points); i++) {
        int x = i % SURVEY_SIDE, y = i / SURVEY_SIDE % SURVEY_SIDE,
            z = i / SURVEY_SIDE / SURVEY_SIDE;
        vec3s point =
            glms_vec3_subs(glms_vec3_scale(quarry_vec3(x, y, z), 3.0f / SURVEY_SIDE), 1.45f);
        point = glms_vec3_mul(point, self->half);
        if (point.y >= floor && distance_to(self, point) < 0.0f)
            seen->points[seen->count++] = point;
    }
}

/* The first flakes cleave whole faces off the upper side, which makes ridges and a lopsided
 * outline. Later ones grow shallower, and every sixth bites into a face rather than a corner. */
static void strike_flake(plan *self, survey *seen, float progress, bool cleaves) {
    vec3s direction = quarry_random_direction(&self->random), tip = seen->points[0];
    bool bites = !cleaves && !self->stands && self->flake_count % 6 == 5;
    if (cleaves)
        direction = glms_vec3_normalize(
            quarry_vec3(direction.x, 0.3f + 0.6f * fabsf(direction.y), direction.z));
    else if (self->stands && direction.y < 0.0f)
        direction.y = -direction.y;
    vec3s stretched = glms_vec3_div(direction, self->half);
    float best = -INFINITY;
    for (size_t i = 0; i < seen->count; i++) {
        float score = glms_vec3_dot(seen->points[i], stretched);
        if (bites)
            score -= 1.5f * glms_vec3_norm(glms_vec3_cross(
                                glms_vec3_div(seen->points[i], self->half), direction));
        tip = score > best ? seen->points[i] : tip;
        best = max(best, score);
    }
    /* A flake off the foot would leave a thin apron. */
    if (self->stands && tip.y < -0.55f * self->half.y)
        return;
    float radius = self->girth * (bites ? draw(self, 0.6f, 1.4f) : draw(self, 1.3f, 6.0f));
    float depth = self->girth * mix(0.24f, 0.05f, sqrtf(progress)) * draw(self, 0.4f, 1.2f);
    if (cleaves) {
        radius = self->girth * draw(self, 2.0f, 10.0f);
        depth = self->girth * draw(self, 0.3f, 0.65f);
    }
    vec3s outward =
        quarry_along(glms_vec3_scale_as(stretched, 1.0f), random_in_cube(&self->random), 0.2f);
    ball flake = {quarry_along(tip, glms_vec3_normalize(outward), radius - depth), radius};
    size_t kept = 0;
    for (size_t i = 0; i < seen->count; i++)
        kept += glms_vec3_distance(seen->points[i], flake.centre) > radius;
    if (kept < seen->count * 3 / 4)
        return;
    kept = 0;
    for (size_t i = 0; i < seen->count; i++)
        if (glms_vec3_distance(seen->points[i], flake.centre) > radius)
            seen->points[kept++] = seen->points[i];
    seen->count = kept;
    self->flakes[self->flake_count++] = flake;
}

/* Returns the box round what is left above the floor. */
static quarry_box plan_body(plan *self, survey *seen, const quarry_rock_def *def) {
    const quarry_rock_preset *preset = quarry_find_preset(def->preset);
    bool stands = self->stands = preset->body >= QUARRY_BODY_MOUND;
    add_lumps(self, preset->body);
    take_survey(seen, self, stands ? -self->half.y : -INFINITY);
    int cuts = (int)draw(self, preset->form.cuts.low, preset->form.cuts.high + 1.0f);
    int flakes = FLAKES_PER_CUT * (def->cuts < 0 ? cuts : def->cuts);
    int cleavings = preset->body == QUARRY_BODY_LOBES ? 5 : 3 * !stands;
    for (int i = 0; i < flakes; i++)
        strike_flake(self, seen, (float)i / (float)flakes, i < cleavings);
    quarry_box box = quarry_box_around(seen->points, seen->count);
    vec3s slack = glms_vec3_scale(self->half, 1.0f / SURVEY_SIDE);
    box = (quarry_box){glms_vec3_sub(box.min, slack), glms_vec3_add(box.max, slack)};
    if (!stands && !def->any_side)
        box.min.y = mix(box.min.y, box.max.y, preset->body == QUARRY_BODY_LOBES ? 0.11f : 0.16f);
    return box;
}

static vec3s draw_extent(plan *self, const quarry_rock_def *def) {
    const quarry_form *form = &quarry_find_preset(def->preset)->form;
    float height = draw(self, form->height.low, form->height.high);
    float depth = draw(self, form->depth.low, form->depth.high);
    return def->extent.count > 0
               ? quarry_rock_extent(def)
               : glms_vec3_scale(quarry_vec3(1.0f, height, depth), quarry_rock_metres(def));
}

/* The normal of beds whose usual slope is `dip`. They slope mostly along the rock's width. */
static vec3s draw_bedding(plan *self, float dip) {
    vec3s way = quarry_random_direction(&self->random);
    way = glms_vec3_normalize(quarry_vec3(way.x < 0.0f ? -1.0f : 1.0f, 0.0f, 0.5f * way.z));
    return glms_vec3_normalize(
        quarry_along(quarry_vec3(0, 1, 0), way, dip * draw(self, 0.6f, 1.4f)));
}

static void fill_body(quarry_body *body, const plan *self, quarry_box planned, bool is_closed_below,
                      int threads) {
    (void)threads; /* without OpenMP */
    vec3s scale = glms_vec3_div(quarry_box_size(planned), quarry_box_size(body->box));
    float shrink = 3.0f / (scale.x + scale.y + scale.z);
#pragma omp parallel for schedule(dynamic, 4096) num_threads(threads)
    for (size_t node = 0; node < quarry_body_node_count(body); node++) {
        vec3s place = quarry_body_node_place(body, node);
        vec3s point =
            glms_vec3_add(planned.min, glms_vec3_mul(glms_vec3_sub(place, body->box.min), scale));
        float3 at = scale3(make3(point.x, point.y, point.z), 0.8f / self->girth);
        float3 bend = noise_faceted3(at, self->seed);
        point = quarry_along(point, quarry_vec3(bend.x, bend.y, bend.z), 0.045f * self->girth);
        float distance = shrink * distance_to(self, point);
        body->nodes[node] = quarry_vec2(is_closed_below ? max(distance, -place.y) : distance, 1.0f);
    }
}

/* Raises the floor, if need be, until the rock has a base to stand on. */
static void find_footing(quarry_body *body) {
    vec3s size = quarry_box_size(body->box);
    float needed = LEAST_BASE * size.x * size.z / (body->cell * body->cell);
    for (int y = (int)(-body->origin.y / body->cell); body->floor < 0.3f * size.y; y++) {
        int inside = 0;
        for (int z = 0; z < body->size[2]; z++)
            for (int x = 0; x < body->size[0]; x++)
                inside += body->nodes[((size_t)z * body->size[1] + y) * body->size[0] + x].x < 0.0f;
        if ((float)inside >= needed)
            return;
        body->floor += body->cell;
    }
}

bool quarry_body_of_preset(quarry_body *body, vec3s *extent, const quarry_rock_def *def,
                           float voxels, quarry_job *job) {
    plan self = {.random = quarry_random_start(def->seed, STREAM_BODY)};
    self.seed = quarry_random_next(&self.random);
    vec3s size = *extent = draw_extent(&self, def);
    quarry_body_kind preset_body = quarry_find_preset(def->preset)->body;
    /* A single row of columns would be full of gaps, so a thin wall is sculpted thicker. */
    for (int axis = 0; preset_body == QUARRY_BODY_MOUND && axis < 3; axis += 2)
        size.raw[axis] = max(size.raw[axis], THINNEST_MOUND * glms_vec3_max(size));
    self.half = glms_vec3_scale(size, 0.5f);
    self.girth = min(0.5f * (glms_vec3_min(self.half) + glms_vec3_max(self.half)),
                     1.5f * glms_vec3_min(self.half));
    self.blend = (preset_body == QUARRY_BODY_BLOCKS ? 0.04f : 0.02f) * self.girth;

    quarry_box box = {quarry_vec3(-self.half.x, 0.0f, -self.half.z),
                      quarry_vec3(self.half.x, size.y, self.half.z)};
    float area = 1.3f * (size.x * size.y + size.y * size.z + size.z * size.x);
    float reach = min(min(REACH_SHARE * glms_vec3_max(size), 0.25f * self.girth), MOST_REACH);
    const quarry_geology *geology = &quarry_find_preset(def->preset)->geology;
    /* Deep erosion would wipe out the scars of fallen blocks. */
    reach *= geology->blocks > 0.0f ? 0.4f : 1.0f;
    survey *seen = quarry_alloc(1, sizeof *seen, job);
    bool ok = seen && quarry_body_create(body, box, area, voxels, reach, job);
    if (ok) {
        body->bedding = draw_bedding(&self, geology->dip);
        if (preset_body == QUARRY_BODY_MOUND)
            self.lean = quarry_vec3(body->bedding.x, 0.0f, body->bedding.z);
        body->floor = def->any_side ? -INFINITY : 0.0f;
        fill_body(body, &self, plan_body(&self, seen, def), def->any_side, quarry_threads(job));
        if (preset_body != QUARRY_BODY_LOBES)
            quarry_shear_body(body, &self.random, preset_body == QUARRY_BODY_WALL ? 2.6f : 1.4f);
        if (self.stands)
            quarry_undercut_body(body, &self.random,
                                 min(self.girth, LARGE_GIRTH) *
                                     (preset_body == QUARRY_BODY_MOUND ? 1.4f : 1.0f));
        if (!def->any_side)
            find_footing(body);
    }
    quarry_free(seen);
    return ok;
}
