/* Cuts a body into columns. A drum is there if the body holds its middle, and fractures cut across
 * those that jut out. Lengths are column widths, as in columns.glsl. */
#include "image/sample.h"
#include "rock/volume/erosion.h"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    NODES = QUARRY_BRICK_NODES,
    SITES_ACROSS = 7,
    NEAR_SITES = SITES_ACROSS * SITES_ACROSS,
    SHORTEST_RUN = 3,
};

/* Bare faces lie this far behind their joints, so that the paint draws no crack along them. */
static const float INSET = 0.065f;
static const float GROOVE_DEPTH = 0.065f;
/* The farthest that a drum stands out of the body, and that the gap left by one reaches in. */
static const float OVERSHOOT = 0.45f, DEEPEST = 1.6f;
/* No cell reaches farther from its site, and no neighbour's site lies twice as far. */
static const float CELL_REACH = 1.0f, USUAL_RADIUS = 0.52f;
/* Distances are exact only this far. */
static const float FARTHEST = 0.45f;

static vec3s as_vec3(float3 value) {
    return quarry_vec3(value.x, value.y, value.z);
}

static float3 as_float3(vec3s value) {
    return make3(value.x, value.y, value.z);
}

column_frame quarry_plan_columns(const quarry_body *body, float width, float curve,
                                 bool is_bedded) {
    vec3s along = body->bedding;
    vec3s across = glms_vec3_normalize(glms_vec3_cross(along, quarry_vec3(0, 0, 1)));
    float share = width / glms_vec3_max(quarry_box_size(body->box));
    /* Bedded stone parts into long, low blocks. */
    return (column_frame){scale3(as_float3(across), (is_bedded ? 0.65f : 1.0f) / width),
                          scale3(as_float3(along), (is_bedded ? 1.4f : 1.0f) / width),
                          scale3(as_float3(glms_vec3_cross(across, along)), 1.0f / width),
                          .fan = 0.3f * fabsf(curve) * share,
                          .bend = 0.3f * curve * share,
                          .stray = is_bedded ? 0.2f : 1.0f,
                          .width = width};
}

static vec3s to_metres(const column_frame *axes, vec3s place) {
    float spread = 1.0f + axes->fan * place.y;
    float x = spread * place.x + axes->bend * place.y * place.y;
    float3 metres = scale3(axes->along, place.y / dot3(axes->along, axes->along));
    metres = along3(metres, axes->across, x / dot3(axes->across, axes->across));
    return as_vec3(along3(metres, axes->third, spread * place.z / dot3(axes->third, axes->third)));
}

static float body_at(const quarry_erosion *erosion, vec3s place) {
    const column_frame *axes = &erosion->columns;
    return quarry_body_at(erosion->body, to_metres(axes, place)).x / axes->width;
}

typedef struct {
    float x[NODES], y[NODES], z[NODES], gape[NODES];
    float body[NODES];                     /* from the body's surface */
    float side[NODES];                     /* from the sides of the column in hand */
    float to_air[NODES];                   /* from the nearest drum or flake that has gone */
    float to_stone[NODES], to_next[NODES]; /* from the two nearest drums that are there */
    float sunk[NODES];                     /* how far the nearest has weathered back */
    vec3s middle;
    float radius;
} brick;

static void start_brick(brick *self, const quarry_erosion *erosion, vec3s origin) {
    for (int i = 0; i < NODES; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        vec3s metres = quarry_along(origin, quarry_vec3(x, y, z), erosion->body->voxel);
        float3 place = column_place(erosion->columns, as_float3(metres));
        self->x[i] = place.x;
        self->y[i] = place.y;
        self->z[i] = place.z;
        self->body[i] = quarry_body_at(erosion->body, metres).x / erosion->columns.width;
    }
    uint32_t seed = erosion->seed;
    float stray = erosion->columns.stray;
    for (int i = 0; i < NODES; i++) {
        column_spot spot = column_wander(make3(self->x[i], self->y[i], self->z[i]), stray, seed);
        self->x[i] = spot.place.x;
        self->y[i] = spot.place.y;
        self->z[i] = spot.place.z;
        self->gape[i] = spot.gape;
        self->to_air[i] = self->to_stone[i] = FARTHEST;
        self->to_next[i] = 2.0f * FARTHEST;
        self->sunk[i] = 0.0f;
    }
    int middle = SIDE / 2 * (1 + SIDE + SIDE * SIDE);
    self->middle = quarry_vec3(self->x[middle], self->y[middle], self->z[middle]);
    float farthest = 0.0f;
    for (int i = 0; i < NODES; i++)
        farthest =
            max(farthest,
                glms_vec3_distance2(quarry_vec3(self->x[i], self->y[i], self->z[i]), self->middle));
    self->radius = sqrtf(farthest);
}

/* Fills `side`. False if the column is far from the whole brick. */
static bool measure_sides(brick *self, const column_site sites[NEAR_SITES],
                          const column_site *own) {
    for (int i = 0; i < NODES; i++)
        self->side[i] = -FARTHEST;
    for (const column_site *other = sites; other < sites + NEAR_SITES; other++) {
        float x = other->x - own->x, z = other->z - own->z, length = sqrtf(x * x + z * z);
        if (other == own || length > 2.0f * CELL_REACH)
            continue;
        x /= length;
        z /= length;
        float offset =
            x * own->x + z * own->z + 0.5f * (length + (own->weight - other->weight) / length);
        float beyond = x * self->middle.x + z * self->middle.z - offset;
        if (beyond > self->radius + FARTHEST)
            return false;
        for (int i = 0; beyond > -self->radius - FARTHEST && i < NODES; i++)
            self->side[i] = max(self->side[i], x * self->x[i] + z * self->z[i] - offset);
    }
    return true;
}

static vec3s drum_middle(column_site site, int joint) {
    float bottom = cross_joint_level(site, joint), top = cross_joint_level(site, joint + 1);
    return quarry_vec3(site.x, 0.5f * (bottom + top), site.z);
}

/* Whether the body holds a drum's middle and, in a preset, half of the places round it. */
static bool is_held(const quarry_erosion *erosion, column_site site, int joint) {
    static const vec2s ways[] = {{{1, 0}}, {{0.5f, 0.87f}}, {{-0.5f, 0.87f}}};
    vec3s middle = drum_middle(site, joint);
    float distance = body_at(erosion, middle);
    if (distance > 0.0f || distance < -0.6f || !erosion->drops_pegs)
        return distance < 0.0f;
    int held = 0;
    for (int i = 0; i < 6; i++) {
        vec3s way = quarry_vec3(ways[i / 2].x, 0.0f, ways[i / 2].y);
        held += body_at(erosion, quarry_along(middle, way, i & 1 ? -0.9f : 0.9f)) < 0.0f;
    }
    return held >= 3;
}

/* A short run of drums would look stuck on, so a preset has none. A drum that a fracture cuts need
 * only lie at the end of a run. */
static bool has_drum(const quarry_erosion *erosion, column_site site, int joint, bool is_cut) {
    if (!erosion->drops_pegs)
        return is_held(erosion, site, joint);
    /* Of what lies under the floor, only one drum counts. */
    int lowest = joint - SHORTEST_RUN + !is_cut, run = 0;
    while (lowest < joint + SHORTEST_RUN &&
           to_metres(&erosion->columns, drum_middle(site, lowest + 1)).y < erosion->body->floor)
        lowest++;
    int highest = quarry_max(joint, lowest) + SHORTEST_RUN - !is_cut;
    for (int other = lowest; other <= highest && run < SHORTEST_RUN; other++)
        run = is_held(erosion, site, other) ? run + 1 : 0;
    return run == SHORTEST_RUN;
}

static vec3s outward_at(const quarry_erosion *erosion, vec3s place) {
    vec3s outward;
    for (int axis = 0; axis < 3; axis++) {
        vec3s step = glms_vec3_zero();
        step.raw[axis] = 0.5f;
        outward.raw[axis] = body_at(erosion, glms_vec3_add(place, step)) -
                            body_at(erosion, glms_vec3_sub(place, step));
    }
    return glms_vec3_normalize(outward);
}

/* How far a column may stand out of the body at a cross joint, by the slope just above it. In a
 * wall it stands whole. Elsewhere, long fractures have mostly cut across it. */
static float overshoot_at(const quarry_erosion *erosion, column_site site, int joint) {
    vec3s place = quarry_vec3(site.x, cross_joint_level(site, joint) + 0.3f, site.z);
    float patch = noise_faceted(scale3(as_float3(place), 0.2f), erosion->seed + 4u);
    float level = min(fabsf(outward_at(erosion, place).y), 0.65f);
    return OVERSHOOT * ramp(0.7f, 0.15f, level + 0.55f * patch + erosion->cutting);
}

/* A plane that takes a corner off a drum in a wall, or that misses it. At the top or the foot, it
 * would leave the next drum hanging. */
static vec4s plan_flake(vec3s middle, vec3s outward, float depth, quarry_random *random) {
    vec3s normal =
        glms_vec3_normalize(quarry_along(outward, quarry_random_direction(random), 0.8f));
    float corner = USUAL_RADIUS * sqrtf(normal.x * normal.x + normal.z * normal.z) +
                   0.5f * DRUM_HEIGHT * fabsf(normal.y);
    float kept = max(corner * quarry_random_between(random, 0.65f, 1.5f), depth) +
                 2.0f * ramp(0.15f, 0.6f, fabsf(outward.y));
    return glms_vec4(normal, kept + glms_vec3_dot(normal, middle));
}

typedef struct {
    float low, high; /* its overshoot at each end */
    vec4s flakes[2]; /* planes, beyond which it has broken off */
    bool is_there;
} drum;

static drum plan_drum(const quarry_erosion *erosion, column_site site, int joint) {
    drum made = {.low = overshoot_at(erosion, site, joint),
                 .high = overshoot_at(erosion, site, joint + 1)};
    float wholeness = 0.5f * (made.low + made.high) / OVERSHOOT;
    vec3s middle = drum_middle(site, joint), outward = outward_at(erosion, middle);
    float depth = -body_at(erosion, middle);
    if (site.stray < 1.0f) {
        /* A bed's block falls only if it is thick, mostly out of the body and among others that
         * stand whole, or it would leave a slot. */
        float height = cross_joint_level(site, joint + 1) - cross_joint_level(site, joint);
        depth +=
            0.1f + (height < 0.9f * DRUM_HEIGHT ? 1.0f : 0.0f) + 1.5f * ramp(0.5f, 0.0f, wholeness);
        made.is_there = depth > -0.05f;
    } else {
        made.is_there = has_drum(erosion, site, joint, wholeness < 0.6f);
    }
    quarry_random random = quarry_random_start(drum_hash(site, joint), 0);
    for (size_t i = 0; i < QUARRY_COUNT(made.flakes); i++)
        made.flakes[i] = plan_flake(middle, outward, depth, &random);
    return made;
}

static void meet_drum(brick *self, const quarry_erosion *erosion, column_site site, int joint) {
    uint32_t hash = drum_hash(site, joint);
    drum plan = plan_drum(erosion, site, joint);
    float3 first_normal = as_float3(glms_vec3(plan.flakes[0])),
           second_normal = as_float3(glms_vec3(plan.flakes[1]));
    /* A drum that has gone is all one flake. */
    float first_offset = plan.flakes[0].w - (plan.is_there ? 0.0f : 9.0f),
          second_offset = plan.flakes[1].w;
    /* A fracture steps back and tilts a little from one column to the next. */
    uint32_t own = quarry_hash(site.hash);
    float step = erosion->step * noise_signed(own) * max(noise_signed(own), 0.0f);
    float tilt = 0.55f * erosion->step;
    float tilt_x = tilt * noise_signed(own << 8), tilt_z = tilt * noise_signed(own << 16);
    /* Drums meet in a groove only where the joint between them is open. */
    float lower_seal = 0.3f - 0.3f * cross_joint_opening(hash),
          upper_seal = 0.3f - 0.3f * cross_joint_opening(drum_hash(site, joint + 1));
    float sunk = 0.025f * site.stray * noise_signed(hash << 14);
    for (int i = 0; i < NODES; i++) {
        float3 place = make3(self->x[i], self->y[i], self->z[i]);
        float under = -above_cross_joint(site, joint, place),
              over = above_cross_joint(site, joint + 1, place);
        float whole = max(self->side[i], max(under, over));
        float cut = self->body[i] -
                    mix(plan.low, plan.high, saturated(under / min(under + over, -0.1f))) + step +
                    tilt_x * (place.x - site.x) + tilt_z * (place.z - site.z);
        float broken = max(cut, max(dot3(place, first_normal) - first_offset,
                                    dot3(place, second_normal) - second_offset));
        float stone = max(whole, broken);
        float seal = (under > 0.0f ? lower_seal : 0.0f) + (over > 0.0f ? upper_seal : 0.0f);
        self->to_air[i] = min(self->to_air[i], max(whole, -broken));
        self->sunk[i] = stone < self->to_stone[i] ? sunk : self->sunk[i];
        self->to_next[i] = min(self->to_next[i], whole > 0.0f ? stone + seal : 1.0f);
        self->to_stone[i] = min(self->to_stone[i], stone);
    }
}

/* The drums are united first, and their joints then worn into the surface as grooves. Joints left
 * open inside would be eroded into tunnels, which no LOD could close. */
void quarry_cut_columns(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin) {
    float width = erosion->columns.width, voxel = erosion->body->voxel / width;
    vec3s middle = glms_vec3_adds(origin, 0.5f * SIDE * erosion->body->voxel);
    float clear = quarry_body_at(erosion->body, middle).x / width;
    if (clear > OVERSHOOT + FARTHEST + SIDE * voxel || clear < -DEEPEST - SIDE * voxel) {
        for (int i = 0; i < NODES; i++)
            distances[i] = copysignf(FARTHEST * width, clear);
        return;
    }
    brick self;
    start_brick(&self, erosion, origin);
    column_site sites[NEAR_SITES];
    for (int i = 0; i < NEAR_SITES; i++) {
        int row = quarry_floor(self.middle.z / COLUMN_ROW_SPACING + 0.5f) + i / SITES_ACROSS -
                  SITES_ACROSS / 2;
        int file = quarry_floor(self.middle.x - 0.5f * (float)(row & 1) + 0.5f);
        sites[i] = column_site_at(row, file + i % SITES_ACROSS - SITES_ACROSS / 2, erosion->seed);
        sites[i].stray = erosion->columns.stray;
    }
    float reach = self.radius + FARTHEST;
    int first = quarry_floor((self.middle.y - reach) / DRUM_HEIGHT - 0.5f),
        last = quarry_floor((self.middle.y + reach) / DRUM_HEIGHT + 0.5f);
    for (const column_site *site = sites; site < sites + NEAR_SITES; site++) {
        vec2s offset = quarry_vec2(site->x - self.middle.x, site->z - self.middle.z);
        if (glms_vec2_norm(offset) > self.radius + CELL_REACH || !measure_sides(&self, sites, site))
            continue;
        for (int joint = first; joint <= last; joint++)
            meet_drum(&self, erosion, *site, joint);
    }
    for (int i = 0; i < NODES; i++) {
        float whole = max(self.to_stone[i], 0.0f) - max(self.to_air[i], 0.0f);
        float gape = self.gape[i] * self.gape[i];
        float seam = saturated(1.0f - self.to_next[i] / (1.3f * voxel + 0.05f * gape));
        distances[i] = width * (whole + INSET + mix(self.sunk[i], GROOVE_DEPTH * gape, seam));
    }
}
