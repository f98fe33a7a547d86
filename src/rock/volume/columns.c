/* Columnar jointing: the Voronoi cells of a jittered hexagonal lattice, each parted across into
 * drums. A drum is there if the body holds its middle. */
#include "base/noise.h"
#include "image/sample.h"
#include "rock/volume/erosion.h"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    NEAR_SITES = 16,
};

/* In column widths. */
static const float JITTER = 0.32f, ROW_SPACING = 0.866f, DRUM_HEIGHT = 0.62f;
static const float BEVEL = 0.07f, GROOVE_WIDTH = 0.07f, GROOVE_DEPTH = 0.05f;
/* Distances are exact only this far, which is within half a drum. */
static const float FARTHEST = 0.3f;

typedef struct {
    vec2s place;
    uint32_t hash;
} site;

static void list_sites(site sites[NEAR_SITES], vec2s place, uint32_t seed) {
    int first_row = quarry_floor(place.y / ROW_SPACING) - 1;
    for (int i = 0; i < NEAR_SITES; i++) {
        int row = first_row + i / 4;
        float shift = row & 1 ? 0.5f : 0.0f;
        int column = quarry_floor(place.x - shift) - 1 + i % 4;
        uint32_t hash = quarry_hash(quarry_hash((uint32_t)row + seed) + (uint32_t)column);
        sites[i] = (site){quarry_vec2((float)column + shift + JITTER * noise_signed(hash),
                                      (float)row * ROW_SPACING + JITTER * noise_signed(hash << 12)),
                          hash};
    }
}

/* From the sides of a site's cell: x with sharp corners, and y with worn ones. */
static vec2s cell_distance(const site sites[NEAR_SITES], const site *own, vec2s place) {
    vec2s distance = quarry_vec2(-1.0f, -1.0f);
    for (const site *other = sites; other < sites + NEAR_SITES; other++) {
        if (other == own)
            continue;
        vec2s apart = glms_vec2_sub(other->place, own->place);
        float length = glms_vec2_norm(apart);
        float beyond =
            glms_vec2_dot(glms_vec2_sub(place, own->place), apart) / length - 0.5f * length;
        distance =
            quarry_vec2(max(distance.x, beyond), quarry_smooth_max(distance.y, beyond, BEVEL));
    }
    return distance;
}

static bool has_drum(const quarry_erosion *erosion, const site *column, float height, float phase) {
    const quarry_body *body = erosion->body;
    float width = erosion->geology.column_width;
    vec3s middle = quarry_vec3(column->place.x, (height - phase) * DRUM_HEIGHT, column->place.y);
    /* A drum that would barely clear the floor goes with the one above it. */
    if (middle.y * width < body->floor)
        middle.y += DRUM_HEIGHT * ceilf((body->floor / width - middle.y) / DRUM_HEIGHT);
    float margin = 0.3f * body->reach * noise_signed(column->hash << 20);
    return quarry_body_at(body, glms_vec3_scale(middle, width)).x < margin;
}

/* In column widths. */
typedef struct {
    float to_stone, to_air; /* the nearest drum that is there, and the nearest that is not */
    float wear;
} nearness;

/* `side` is the point's cell_distance. */
static void meet_column(nearness *near, const quarry_erosion *erosion, const site *column,
                        vec3s point, vec2s side) {
    uint32_t hash = quarry_hash(column->hash);
    vec2s offset = glms_vec2_sub(quarry_vec2(point.x, point.z), column->place);
    float tilt = 0.42f * (noise_signed(hash) * offset.x + noise_signed(hash << 8) * offset.y);
    float phase = noise_signed(hash << 16), height = (point.y + tilt) / DRUM_HEIGHT + phase;
    int joint = quarry_floor(height + 0.5f);
    float above = (height - (float)joint) * DRUM_HEIGHT;
    bool has_lower = has_drum(erosion, column, (float)joint - 0.5f, phase);
    bool has_upper = has_drum(erosion, column, (float)joint + 0.5f, phase);
    float end = has_lower == has_upper ? (has_lower ? -1.0f : 1.0f) : (has_lower ? above : -above);
    near->to_stone = min(near->to_stone, max(side.x, end));
    near->to_air = min(near->to_air, max(side.x, -end));
    if (side.x > 0.0f)
        return;
    float gape = saturated(1.6f * noise_signed(quarry_hash(hash + (uint32_t)joint)) + 0.1f);
    float across = gape * saturated(1.0f - fabsf(above) / GROOVE_WIDTH);
    /* Each drum has shifted a little, which leaves a step at the joint. */
    uint32_t drum = (uint32_t)(above > 0.0f ? joint : joint - 1);
    float shift = 0.02f * noise_signed(quarry_hash(hash + drum) << 12);
    near->wear =
        side.y - side.x + shift + GROOVE_DEPTH * (across + saturated(1.0f + side.x / GROOVE_WIDTH));
}

/* The drums are united first, and their joints then worn into the surface as grooves. Joints left
 * open inside would be eroded into tunnels, which no LOD could close. */
void quarry_cut_columns(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin) {
    float width = erosion->geology.column_width, step = erosion->body->voxel / width;
    origin = glms_vec3_divs(origin, width);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE;
        vec2s place = quarry_vec2(origin.x + (float)x * step, origin.z + (float)z * step);
        site sites[NEAR_SITES];
        list_sites(sites, place, erosion->seed);
        nearness near[SIDE];
        for (int y = 0; y < SIDE; y++)
            near[y] = (nearness){FARTHEST, FARTHEST, 0.0f};
        for (const site *column = sites; column < sites + NEAR_SITES; column++) {
            if (glms_vec2_distance(column->place, place) > 1.1f)
                continue;
            vec2s side = cell_distance(sites, column, place);
            for (int y = 0; side.x < FARTHEST && y < SIDE; y++) {
                vec3s point = quarry_vec3(place.x, origin.y + (float)y * step, place.y);
                meet_column(&near[y], erosion, column, point, side);
            }
        }
        for (int y = 0; y < SIDE; y++) {
            float distance = max(near[y].to_stone, 0.0f) - max(near[y].to_air, 0.0f);
            distances[quarry_brick_place(x, y, z)] =
                width * (distance + near[y].wear - GROOVE_DEPTH);
        }
    }
}
