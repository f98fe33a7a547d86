/* A leg is a slim part of a low slice that runs on down to the ground. */
#include "statue/anatomy/legs.h"

enum {
    FEWEST_LEGS = 3, /* one may be lifted */
    MOST_LEGS = 8,
};

/* Shares of the height: of the slice, and of what counts as the ground, where a hoof is raised or a
 * scan is tilted. */
static const float SHIN = 0.14f, GROUND = 0.06f;
/* Of the longest side: a leg's radius at most, and how far the feet lie to each side of the weight.
 */
static const float THICKEST_LEG = 0.07f, LEAST_STRIDE = 0.08f;
/* Of the height: the belly is at least this far above the ground. */
static const float LOWEST_BELLY = 0.16f;

typedef struct {
    const quarry_volume *volume;
    vec3s up;
    float height, longest;
} stand;

static vec3s at_level(const stand *body, vec3s point, float level) {
    float rise = level - quarry_volume_level(body->volume, point, body->up);
    return quarry_along(point, body->up, rise * body->height);
}

/* A leg may slant by 45 degrees. */
static bool reaches_ground(const stand *body, vec3s shin) {
    const int steps = 3;
    vec3s foot = at_level(body, shin, GROUND), up = body->up;
    vec3s one = quarry_vec3(up.y, up.z, up.x), other = quarry_vec3(up.z, up.x, up.y);
    float step = (SHIN - GROUND) * body->height / (float)steps;
    for (int i = -steps; i <= steps; i++)
        for (int j = -steps; j <= steps; j++)
            if (!quarry_volume_is_empty(
                    body->volume,
                    quarry_along(quarry_along(foot, one, step * (float)i), other, step * (float)j)))
                return true;
    return false;
}

static bool is_joined(const quarry_volume *volume, vec3s from, vec3s to) {
    int steps = (int)(glms_vec3_distance(from, to) / volume->spacing) + 1;
    for (int i = 1; i < steps; i++)
        if (quarry_volume_radius(volume, glms_vec3_lerp(from, to, (float)i / (float)steps)) == 0.0f)
            return false;
    return true;
}

/* Returns 0 if the slice holds anything thicker than a leg, or too many parts. */
static int find_shins(vec3s shins[MOST_LEGS], const stand *body, int axis) {
    const quarry_volume *volume = body->volume;
    float slice = at_level(body, volume->centroid, SHIN).raw[axis] - volume->origin.raw[axis];
    int first = quarry_clamp((int)lroundf(slice / volume->spacing), 0, volume->size[axis] - 1) *
                volume->stride[axis];
    int one = (axis + 1) % 3, other = (axis + 2) % 3, count = 0;
    for (int i = 0; i < volume->size[one] * volume->size[other]; i++) {
        int cell = first + i % volume->size[one] * volume->stride[one] +
                   i / volume->size[one] * volume->stride[other];
        if (volume->radii[cell] > THICKEST_LEG * body->longest)
            return 0;
        bool is_known = volume->radii[cell] == 0.0f;
        vec3s point = quarry_volume_centre(volume, cell);
        for (int leg = 0; leg < count && !is_known; leg++)
            is_known = is_joined(volume, shins[leg], point);
        if (is_known || !reaches_ground(body, point))
            continue;
        if (count == MOST_LEGS)
            return 0;
        shins[count++] = point;
    }
    return count;
}

static bool has_belly(const stand *body) {
    const int steps = 8;
    const quarry_volume *volume = body->volume;
    for (int i = 0; i <= steps; i++)
        if (!quarry_volume_is_empty(
                volume, at_level(body, volume->centroid, LOWEST_BELLY * (float)i / (float)steps)))
            return false;
    return true;
}

bool quarry_stands_on_legs(const quarry_volume *volume, quarry_axis up) {
    vec3s sides = quarry_box_size(volume->box), shins[MOST_LEGS];
    stand body = {volume, quarry_axis_vector(up), sides.raw[up % 3], glms_vec3_max(sides)};
    int count = has_belly(&body) ? find_shins(shins, &body, up % 3) : 0;
    quarry_box feet = quarry_empty_box();
    for (int leg = 0; leg < count; leg++)
        feet = quarry_box_with(feet, glms_vec3_sub(shins[leg], volume->centroid));
    /* One who stands astride, with a staff, has them all in a row. */
    vec3s margins = glms_vec3_minv(feet.max, glms_vec3_negate(feet.min));
    float one = margins.raw[(up + 1) % 3], other = margins.raw[(up + 2) % 3];
    return count >= FEWEST_LEGS && glm_max(one, other) > LEAST_STRIDE * body.longest &&
           glm_min(one, other) > 0.0f;
}
