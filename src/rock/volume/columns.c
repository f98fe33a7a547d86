/* Columnar jointing: the Voronoi cells of a jittered hexagonal lattice, each parted across into
 * drums. A drum is there if the body holds its middle. Columns stand square to the beds, and a
 * preset's fan out upward. */
#include "base/noise.h"
#include "image/sample.h"
#include "rock/volume/erosion.h"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    NODES = QUARRY_BRICK_NODES,
    SITES_ACROSS = 7,
    NEAR_SITES = SITES_ACROSS * SITES_ACROSS,
    MOST_JOINTS = 8, /* of one column in a brick, which is less than two widths across */
};

/* In column widths. */
static const float JITTER = 0.36f, ROW_SPACING = 0.866f, DRUM_HEIGHT = 0.7f;
static const float BEVEL = 0.06f, GROOVE_WIDTH = 0.09f, GROOVE_DEPTH = 0.25f;
/* The farthest that a drum stands out of the body. */
static const float OVERSHOOT = 0.45f;
/* No cell reaches farther from its site, and no neighbour's site lies twice as far. */
static const float CELL_REACH = 1.0f;
/* Distances are exact only this far, which is within half a drum. */
static const float FARTHEST = 0.3f;

/* From metres to column widths, with the columns upright. */
typedef struct {
    vec3s across, along, third;
    float width, fan;
} frame;

static frame frame_of(const quarry_erosion *erosion) {
    vec3s along = erosion->body->bedding;
    vec3s across = glms_vec3_normalize(glms_vec3_cross(along, quarry_vec3(0, 0, 1)));
    return (frame){across, along, glms_vec3_cross(across, along), erosion->geology.column_width,
                   erosion->fan};
}

static vec3s to_columns(const frame *axes, vec3s metres) {
    float height = glms_vec3_dot(metres, axes->along), spread = 1.0f + axes->fan * height;
    return glms_vec3_divs(quarry_vec3(glms_vec3_dot(metres, axes->across) / spread, height,
                                      glms_vec3_dot(metres, axes->third) / spread),
                          axes->width);
}

static vec3s to_metres(const frame *axes, vec3s place) {
    place = glms_vec3_scale(place, axes->width);
    float spread = 1.0f + axes->fan * place.y;
    vec3s metres =
        quarry_along(glms_vec3_scale(axes->along, place.y), axes->across, spread * place.x);
    return quarry_along(metres, axes->third, spread * place.z);
}

typedef struct {
    float x, z;
    uint32_t hash;
} site;

static void list_sites(site sites[NEAR_SITES], vec3s place, uint32_t seed) {
    int first_row = quarry_floor(place.z / ROW_SPACING + 0.5f) - SITES_ACROSS / 2;
    for (int i = 0; i < NEAR_SITES; i++) {
        int row = first_row + i / SITES_ACROSS;
        float shift = row & 1 ? 0.5f : 0.0f;
        int column = quarry_floor(place.x - shift + 0.5f) - SITES_ACROSS / 2 + i % SITES_ACROSS;
        uint32_t hash = quarry_hash(quarry_hash((uint32_t)row + seed) + (uint32_t)column);
        sites[i] = (site){(float)column + shift + JITTER * noise_signed(hash),
                          (float)row * ROW_SPACING + JITTER * noise_signed(hash << 12), hash};
    }
}

/* A brick's nodes, in column widths. */
typedef struct {
    float x[NODES], y[NODES], z[NODES];
    float gape[NODES], chip[NODES]; /* from 0 to 1: how open the joints are, how broken the edges */
    float side[NODES], worn[NODES]; /* from the sides of the column in hand: sharp, and bevelled */
    float to_stone[NODES], to_air[NODES]; /* the nearest drum that is there, and that is not */
    float to_worn[NODES];                 /* the nearest that is there, with its edges worn */
    vec3s middle;
    float radius;
} brick;

static void start_brick(brick *self, const frame *axes, vec3s origin, float voxel, uint32_t seed) {
    self->middle = to_columns(axes, glms_vec3_adds(origin, 0.5f * (SIDE - 1) * voxel));
    float farthest = 0.0f;
    for (int i = 0; i < NODES; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        vec3s place = to_columns(axes, quarry_along(origin, quarry_vec3(x, y, z), voxel));
        self->x[i] = place.x;
        self->y[i] = place.y;
        self->z[i] = place.z;
        farthest = max(farthest, glms_vec3_distance2(place, self->middle));
    }
    self->radius = sqrtf(farthest) + 0.15f;
    for (int i = 0; i < NODES; i++) {
        float3 at = make3(self->x[i], 0.45f * self->y[i], self->z[i]);
        float3 broad = noise_faceted3(scale3(at, 0.6f), seed + 1u);
        float3 fine = noise_faceted3(noise_turn(scale3(at, 2.2f)), seed + 2u);
        self->x[i] += 0.1f * broad.x + 0.02f * fine.x;
        self->z[i] += 0.1f * broad.z + 0.02f * fine.z;
        self->gape[i] = saturated(0.25f + 1.1f * broad.y + 0.6f * fine.y);
        self->chip[i] = saturated(0.3f + 1.2f * fine.x - 0.7f * broad.x);
        self->to_stone[i] = self->to_air[i] = self->to_worn[i] = FARTHEST;
    }
}

/* Fills `side` and `worn`. False if the column is far from the whole brick. */
static bool measure_sides(brick *self, const site sites[NEAR_SITES], const site *own) {
    float3 planes[NEAR_SITES];
    int count = 0;
    for (const site *other = sites; other < sites + NEAR_SITES; other++) {
        float x = other->x - own->x, z = other->z - own->z, length = sqrtf(x * x + z * z);
        if (other == own || length > 2.0f * CELL_REACH)
            continue;
        float3 plane =
            make3(x / length, -0.5f * length - (x * own->x + z * own->z) / length, z / length);
        float beyond = plane.x * self->middle.x + plane.y + plane.z * self->middle.z;
        if (beyond > self->radius + FARTHEST)
            return false;
        if (beyond > -self->radius - FARTHEST - BEVEL)
            planes[count++] = plane;
    }
    for (int i = 0; i < NODES; i++)
        self->side[i] = self->worn[i] = -FARTHEST;
    for (const float3 *plane = planes; plane < planes + count; plane++) {
        float3 own_plane = *plane;
        for (int i = 0; i < NODES; i++) {
            float beyond = own_plane.x * self->x[i] + own_plane.y + own_plane.z * self->z[i];
            self->side[i] = max(self->side[i], beyond);
            self->worn[i] =
                quarry_smooth_max(self->worn[i], beyond, BEVEL * (0.3f + 2.5f * self->chip[i]));
        }
    }
    return true;
}

/* `height` is in widths. */
static bool has_drum(const quarry_erosion *erosion, const frame *axes, const site *column,
                     float height) {
    const quarry_body *body = erosion->body;
    vec3s middle = to_metres(axes, quarry_vec3(column->x, height, column->z));
    /* A drum that would barely clear the floor goes with the one above it. */
    float rise = DRUM_HEIGHT * axes->width, sunk = body->floor + 0.4f * rise - middle.y;
    if (sunk > 0.0f)
        middle = quarry_along(middle, axes->along, rise * ceilf(sunk / (rise * axes->along.y)));
    return quarry_body_at(body, middle).x < 0.2f * body->reach * noise_signed(column->hash << 20);
}

static void meet_column(brick *self, const quarry_erosion *erosion, const frame *axes,
                        const site *column) {
    uint32_t hash = quarry_hash(column->hash);
    float tilt_x = 0.4f * noise_signed(hash), tilt_z = 0.4f * noise_signed(hash << 8);
    /* Neighbours part at about the same heights, as one fracture runs on through several. */
    float phase = 0.15f * noise_signed(hash << 16) +
                  noise_faceted(make3(0.3f * column->x, 0.0f, 0.3f * column->z), erosion->seed);
    int first = quarry_floor(self->middle.y / DRUM_HEIGHT + phase + 0.5f) - MOST_JOINTS / 2;
    bool drums[MOST_JOINTS + 2]; /* drum i lies under joint first + i */
    for (int i = 0; i < MOST_JOINTS + 2; i++)
        drums[i] =
            has_drum(erosion, axes, column, ((float)(first + i) - 0.5f - phase) * DRUM_HEIGHT);
    for (int i = 0; i < NODES; i++) {
        float side = self->side[i];
        if (side >= FARTHEST)
            continue;
        float tilt = tilt_x * (self->x[i] - column->x) + tilt_z * (self->z[i] - column->z);
        float height = (self->y[i] + tilt + 0.1f * self->chip[i]) / DRUM_HEIGHT + phase;
        int joint = quarry_floor(height + 0.5f),
            under = quarry_clamp(joint - first, 0, MOST_JOINTS);
        float above = (height - (float)joint) * DRUM_HEIGHT;
        bool has_lower = drums[under], has_upper = drums[under + 1];
        float end =
            has_lower == has_upper ? (has_lower ? -1.0f : 1.0f) : (has_lower ? above : -above);
        self->to_stone[i] = min(self->to_stone[i], max(side, end));
        self->to_air[i] = min(self->to_air[i], max(side, -end));
        float parted = saturated(2.0f * noise_signed(quarry_hash(hash + (uint32_t)joint)) - 0.4f);
        float across = parted * self->chip[i] * saturated(1.0f - fabsf(above) / GROOVE_WIDTH);
        float rounded =
            quarry_smooth_max(self->worn[i], end, BEVEL * (0.3f + 2.0f * self->chip[i]));
        self->to_worn[i] = min(self->to_worn[i], rounded + 0.06f * across);
    }
}

/* The drums are united first, and their joints then worn into the surface as grooves. Joints left
 * open inside would be eroded into tunnels, which no LOD could close. */
void quarry_cut_columns(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin) {
    const quarry_body *body = erosion->body;
    frame axes = frame_of(erosion);
    brick self;
    start_brick(&self, &axes, origin, body->voxel, erosion->seed);
    site sites[NEAR_SITES];
    list_sites(sites, self.middle, erosion->seed);
    for (const site *column = sites; column < sites + NEAR_SITES; column++) {
        vec2s offset = quarry_vec2(column->x - self.middle.x, column->z - self.middle.z);
        if (glms_vec2_norm(offset) < self.radius + CELL_REACH &&
            measure_sides(&self, sites, column))
            meet_column(&self, erosion, &axes, column);
    }
    for (int i = 0; i < NODES; i++) {
        /* Fractures that cut across the columns keep them to the body. */
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        vec3s place = quarry_along(origin, quarry_vec3(x, y, z), body->voxel);
        float beyond = quarry_body_at(body, place).x / axes.width - OVERSHOOT;
        for (int k = 0; k < body->shear_count; k++)
            beyond = max(beyond, quarry_beyond_shear(&body->shears[k], place) / axes.width +
                                     0.12f * self.gape[i]);
        float whole = max(max(self.to_stone[i], 0.0f) - max(self.to_air[i], 0.0f), beyond);
        float parted =
            quarry_smooth_max(self.to_worn[i], beyond, 3.0f * BEVEL) + 0.1f * self.gape[i] - 0.055f;
        distances[i] = axes.width * mix(whole, parted, saturated(1.0f + whole / GROOVE_DEPTH));
    }
}
