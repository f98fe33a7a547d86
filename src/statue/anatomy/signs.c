#include "statue/anatomy/signs.h"

#include "statue/anatomy/ramp.h"

enum {
    /* Of the maps, in pixels. */
    MOST_ROWS = QUARRY_DEPTH_SIZE
};

/* Of the height: what lies this near the lowest point touches the ground. A scan's base is tilted
 * and rough by about as much. */
static const float CONTACT = 0.015f;
/* Of the footprint. A curved surface touches with less; a socle under shoulders has more. */
static const quarry_ramp CONTACT_AREA = {0.08f, 0.3f};
/* The area within this many times the tolerance, over that within it, is 1 for a plane and the same
 * number for a dome. */
static const float DEEPER = 3.0f;
static const quarry_ramp GROWTH = {2.6f, 1.7f};

/* Pixels of curvature: more is the edge of something, which both sides have alike. */
static const float SHARPEST_RELIEF = 2.0f;
/* The share by which one side's relief exceeds the mean when there is no doubt. */
static const float SURE_RELIEF = 0.15f;

/* Heights, as shares of the figure's: of the top of the feet, and of the shins. */
static const float INSTEP = 0.03f, SHIN_FROM = 0.07f, SHIN_TO = 0.12f;
/* Of the height: how far the middle of a foot lies before its shin. */
static const float SURE_TOES = 0.015f;

/* The map whose near side is the one that `axis` points to. */
static quarry_depth_map map_from(const quarry_volume *volume, quarry_axis axis) {
    const quarry_depth_map *map = &volume->maps[axis % 3];
    return axis < QUARRY_AXIS_MINUS_X ? *map : quarry_depth_map_reversed(map);
}

/* Pixels with contact on all four sides, so that the rim of a hollow base counts as a disc. */
static float area_within_contact(const quarry_depth_map *map, float least_depth) {
    int size = map->view.width, first[2][MOST_ROWS] = {0}, last[2][MOST_ROWS] = {0};
    for (int y = 1; y < size; y++) {
        for (int x = 1; x < size; x++) {
            if (quarry_depth_near(map, x, y) < least_depth)
                continue;
            first[0][y] = first[0][y] ? first[0][y] : x;
            first[1][x] = first[1][x] ? first[1][x] : y;
            last[0][y] = x;
            last[1][x] = y;
        }
    }
    int area = 0;
    for (int y = 1; y < size; y++)
        for (int x = first[0][y]; x <= last[0][y]; x++)
            area += y >= first[1][x] && y <= last[1][x];
    return (float)area;
}

float quarry_flat_base(const quarry_volume *volume, quarry_axis up) {
    quarry_depth_map below = map_from(volume, (up + 3) % QUARRY_AXIS_COUNT);
    float height = quarry_box_size(volume->box).raw[up % 3] * below.view.pixels_per_unit;
    float ground = -INFINITY;
    for (int pixel = 0, size = below.view.width; pixel < size * size; pixel++)
        ground = glm_max(ground, quarry_depth_near(&below, pixel % size, pixel / size));
    float contact = area_within_contact(&below, ground - CONTACT * height);
    float deeper = area_within_contact(&below, ground - DEEPER * CONTACT * height);
    float footprint = area_within_contact(&below, -FLT_MAX);
    if (contact == 0.0f)
        return 0.0f;
    return quarry_ramp_at(CONTACT_AREA, contact / footprint) *
           quarry_ramp_at(GROWTH, deeper / contact);
}

float quarry_symmetry(const quarry_volume *volume, quarry_axis across) {
    int axis = across % 3, size = volume->size[axis], stride = volume->stride[axis];
    float middle = (volume->centroid.raw[axis] - volume->origin.raw[axis]) / volume->spacing;
    int twice_middle = (int)lroundf(2.0f * middle), shared = 0, all = 0;
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++) {
        if (volume->radii[cell] == 0.0f)
            continue;
        int along = cell / stride % size, mirrored = twice_middle - along;
        all++;
        shared += mirrored >= 0 && mirrored < size &&
                  volume->radii[cell + (mirrored - along) * stride] > 0.0f;
    }
    return (float)shared / (float)quarry_max(all, 1);
}

static float relief_of(const quarry_depth_map *map, vec3s centre, float reach) {
    vec2s middle = glms_vec2(quarry_depth_pixel(map, centre));
    float sum = 0.0f;
    for (int pixel = 0, size = map->view.width; pixel < size * size; pixel++) {
        int x = pixel % size, y = pixel / size;
        if (glms_vec2_distance(quarry_vec2(x, y), middle) > reach * map->view.pixels_per_unit)
            continue;
        float curvature = quarry_depth_near(map, x - 1, y) + quarry_depth_near(map, x + 1, y) +
                          quarry_depth_near(map, x, y - 1) + quarry_depth_near(map, x, y + 1) -
                          4.0f * quarry_depth_near(map, x, y);
        if (isfinite(curvature))
            sum += glm_min(fabsf(curvature), SHARPEST_RELIEF);
    }
    return sum;
}

float quarry_relief_forward(const quarry_volume *volume, quarry_axis front, vec3s centre,
                            float reach) {
    quarry_depth_map before = map_from(volume, front), behind = quarry_depth_map_reversed(&before);
    float near = relief_of(&before, centre, reach), far = relief_of(&behind, centre, reach);
    return glm_clamp((near - far) / (SURE_RELIEF * glm_max(near + far, 1.0f)), -1.0f, 1.0f);
}

float quarry_toes_forward(const quarry_volume *volume, quarry_axis up, quarry_axis front) {
    float height = quarry_box_size(volume->box).raw[up % 3];
    vec2s feet = {0}, shins = {0}; /* a sum of depths, and a count */
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++) {
        if (volume->radii[cell] == 0.0f)
            continue;
        vec3s at = quarry_volume_centre(volume, cell);
        float level = quarry_volume_level(volume, at, quarry_axis_vector(up));
        vec2s sample = quarry_vec2(glms_vec3_dot(at, quarry_axis_vector(front)), 1.0f);
        if (level < INSTEP)
            feet = glms_vec2_add(feet, sample);
        else if (level > SHIN_FROM && level < SHIN_TO)
            shins = glms_vec2_add(shins, sample);
    }
    if (feet.y == 0.0f || shins.y == 0.0f)
        return 0.0f;
    return glm_clamp((feet.x / feet.y - shins.x / shins.y) / (SURE_TOES * height), -1.0f, 1.0f);
}
