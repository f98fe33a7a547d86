/* Draws a rock's proportions, cuts and joints from its seed. */
#include "rock/sculpt/shape.h"

#include "base/random.h"
#include "rock/sculpt/icosphere.h"

enum {
    STREAM_BODY = 150,
    STREAM_CUTS,
    STREAM_CHIPS,
    STREAM_NOTCHES,
    STREAM_JOINTS,
};

enum {
    SURVEY_LEVEL = 3,
    SURVEY_POINTS = 640, /* all of that level but the poles */
    CANDIDATES = 6,      /* normals tried for each cut */
    NOTCH_ATTEMPTS = 40,
    SEARCH_SIDE = 8, /* of the grid that looks for an extreme point */
};

/* So far below the centre that a floor touches nothing. */
static const float NO_FLOOR = 10.0f;
/* Where the round body is still whole, a chip bites deeper. */
static const float FARTHEST_CHIP = 0.9f;
static const float BEDS_PER_RADIUS = 6.5f;

/* A coarse model of the stone that the cuts so far have left. */
typedef struct {
    float x[SURVEY_POINTS], y[SURVEY_POINTS], z[SURVEY_POINTS];
} survey;

static float draw(quarry_random *random, quarry_interval span) {
    return quarry_random_between(random, span.low, span.high);
}

/* By rejection, since sines differ between C libraries. */
static float3 draw_direction(quarry_random *random) {
    for (;;) {
        float x = quarry_random_between(random, -1.0f, 1.0f);
        float y = quarry_random_between(random, -1.0f, 1.0f);
        float z = quarry_random_between(random, -1.0f, 1.0f);
        if (x * x + y * y + z * z <= 1.0f && x * x + z * z > 0.01f)
            return unit3(make3(x, y, z));
    }
}

/* Cuts are not wasted on an underside that the floor will flatten. */
static float3 draw_normal(quarry_random *random, float rise, bool any_side) {
    float3 normal = draw_direction(random);
    if (!any_side && normal.y < -0.3f)
        normal.y = -normal.y;
    normal.y *= rise;
    return unit3(normal);
}

static float3 draw_upward(quarry_random *random, float tilt) {
    float3 lean = draw_direction(random);
    return unit3(make3(lean.x * tilt, 1.0f, lean.z * tilt));
}

static void add_plane(quarry_rock_shape *shape, survey *stone, float3 normal, float distance) {
    float3 plane = scale3(normal, 1.0f / distance);
    shape->planes[shape->plane_count++] = plane;
    for (int i = 0; i < SURVEY_POINTS; i++) {
        float3 point = make3(stone->x[i], stone->y[i], stone->z[i]);
        float kept = 1.0f / max(dot3(point, plane), 1.0f);
        stone->x[i] *= kept;
        stone->y[i] *= kept;
        stone->z[i] *= kept;
    }
}

static float farthest_along(const survey *stone, float3 normal) {
    enum {
        WAYS = 8
    };
    float farthest[WAYS] = {0};
    for (int first = 0; first < SURVEY_POINTS; first += WAYS) {
        for (int i = 0; i < WAYS; i++) {
            float3 point = make3(stone->x[first + i], stone->y[first + i], stone->z[first + i]);
            farthest[i] = max(farthest[i], dot3(point, normal));
        }
    }
    for (int i = 1; i < WAYS; i++)
        farthest[0] = max(farthest[0], farthest[i]);
    return farthest[0];
}

/* Of a few random normals, the one least like any cut so far: Mitchell's best candidate. */
static float3 draw_fresh_normal(const quarry_rock_shape *shape, quarry_random *random, float rise,
                                bool any_side) {
    float3 best = {0};
    float least_likeness = INFINITY;
    for (int candidate = 0; candidate < CANDIDATES; candidate++) {
        float3 normal = draw_normal(random, rise, any_side);
        float likeness = -1.0f;
        for (int k = 0; k < shape->plane_count; k++)
            likeness = max(likeness, dot3(normal, unit3(shape->planes[k])));
        if (likeness < least_likeness) {
            least_likeness = likeness;
            best = normal;
        }
    }
    return best;
}

/* A notch's two faces are nearly parallel to the broad faces whose common edge it replaces. */
static void plan_notches(quarry_rock_shape *shape, uint32_t seed, int count) {
    quarry_random random = quarry_random_start(seed, STREAM_NOTCHES);
    static const quarry_interval kept[2] = {{0.76f, 0.9f}, {0.58f, 0.82f}};
    for (int attempt = 0; attempt < NOTCH_ATTEMPTS && shape->notch_count < count; attempt++) {
        float3 pair[2];
        for (int side = 0; side < 2; side++) {
            float3 plane = shape->planes[quarry_random_below(&random, shape->plane_count)];
            float3 tilted = add3(plane, scale3(draw_direction(&random), 0.4f));
            pair[side] = scale3(tilted, 1.0f / draw(&random, kept[side]));
        }
        float likeness = dot3(unit3(pair[0]), unit3(pair[1]));
        if (likeness < 0.15f || likeness > 0.7f)
            continue;
        shape->notches[shape->notch_count][0] = pair[0];
        shape->notches[shape->notch_count++][1] = pair[1];
    }
}

static void plan_cuts(quarry_rock_shape *shape, const quarry_rock_def *def, const quarry_form *form,
                      const vec3s *directions) {
    survey stone;
    for (int i = 0; i < SURVEY_POINTS; i++) {
        float3 point = unit3(make3(directions[i].x, directions[i].y, directions[i].z));
        stone.x[i] = point.x;
        stone.y[i] = point.y;
        stone.z[i] = point.z;
    }

    quarry_random random = quarry_random_start(def->seed, STREAM_CUTS);
    int drawn = (int)quarry_random_between(&random, form->cuts.low, form->cuts.high + 1.0f);
    int cuts = def->cuts < 0 ? drawn : def->cuts;
    if (cuts == 0)
        return;
    float3 cap = draw_upward(&random, form->cap_tilt);
    add_plane(shape, &stone, cap, draw(&random, form->cap_distance));
    for (int k = 1; k < cuts; k++) {
        float3 normal = draw_fresh_normal(shape, &random, form->cut_rise, def->any_side);
        add_plane(shape, &stone, normal, draw(&random, form->cut_distance));
    }
    if (def->any_side) {
        float3 underside = scale3(draw_upward(&random, form->cap_tilt), -1.0f);
        add_plane(shape, &stone, underside, draw(&random, form->cap_distance));
    }

    plan_notches(shape, def->seed, quarry_min(form->notches, cuts - 1));

    random = quarry_random_start(def->seed, STREAM_CHIPS);
    for (int k = 0; k < quarry_min(form->chips, 2 * cuts); k++) {
        float3 normal = draw_fresh_normal(shape, &random, 1.0f, def->any_side);
        float kept = quarry_random_between(&random, 0.84f, 0.94f);
        add_plane(shape, &stone, normal, kept * min(farthest_along(&stone, normal), FARTHEST_CHIP));
    }
}

/* Joints come in two sets, each nearly parallel, as in bedrock. */
static void plan_joints(quarry_rock_shape *shape, uint32_t seed, const quarry_form *form,
                        float roughness) {
    quarry_random random = quarry_random_start(seed, STREAM_JOINTS);
    float3 sets[2];
    sets[0] = draw_normal(&random, form->joint_rise, true);
    sets[1] = unit3(make3(-sets[0].z, 0.5f * sets[0].y, sets[0].x));
    shape->joint_count = form->joints;
    for (int k = 0; k < form->joints; k++) {
        float3 normal = unit3(add3(sets[k % 2], scale3(draw_direction(&random), 0.25f)));
        quarry_joint *joint = &shape->joints[k];
        joint->normal = k % 4 < 2 ? normal : scale3(normal, -1.0f);
        joint->distance = quarry_random_between(&random, 0.05f, 0.45f);
        joint->step = form->joint_step * roughness * quarry_random_between(&random, 0.2f, 1.3f);
    }
}

/* Looks closely around the surveyed point that lies farthest along an axis. */
static float extreme(const quarry_rock_shape *shape, const vec3s *surveyed, int axis, float sign) {
    int best = 0;
    for (int i = 1; i < SURVEY_POINTS; i++) {
        if (sign * surveyed[i].raw[axis] > sign * surveyed[best].raw[axis])
            best = i;
    }
    vec3s middle = quarry_rock_direction(shape, surveyed[best]);
    float step = quarry_icosphere_spacing(SURVEY_LEVEL) * 1.4f / SEARCH_SIDE;
    vec3s points[SEARCH_SIDE * SEARCH_SIDE];
    for (int i = 0; i < SEARCH_SIDE * SEARCH_SIDE; i++) {
        int across = i % SEARCH_SIDE - SEARCH_SIDE / 2;
        int down = i / SEARCH_SIDE - SEARCH_SIDE / 2;
        points[i] = middle;
        points[i].raw[(axis + 1) % 3] += step * across;
        points[i].raw[(axis + 2) % 3] += step * down;
    }
    quarry_rock_points(points, shape, points, SEARCH_SIDE * SEARCH_SIDE, 0.0f);
    float farthest = 0.0f;
    for (int i = 0; i < SEARCH_SIDE * SEARCH_SIDE; i++)
        farthest = max(farthest, sign * points[i].raw[axis]);
    return sign * farthest;
}

/* Scales and moves the rock so that its box has the size asked for, at whatever detail. */
static void fit_box(quarry_rock_shape *shape, vec3s *directions, float metres, bool centred) {
    shape->radii = quarry_vec3(shape->stretch.x, shape->stretch.y, shape->stretch.z);
    quarry_rock_points(directions, shape, directions, SURVEY_POINTS, 0.0f);
    quarry_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = extreme(shape, directions, axis, -1.0f);
        box.max.raw[axis] = extreme(shape, directions, axis, 1.0f);
    }
    vec3s pivot = quarry_box_centre(box);
    if (!centred)
        pivot.y = box.min.y;

    shape->radius = metres / glms_vec3_max(quarry_box_size(box));
    shape->radii = glms_vec3_scale(shape->radii, shape->radius);
    shape->centre = glms_vec3_scale(pivot, -shape->radius);
    shape->box.min = quarry_along(shape->centre, box.min, shape->radius);
    shape->box.max = quarry_along(shape->centre, box.max, shape->radius);
}

static quarry_relief roughened(quarry_relief relief, float roughness) {
    relief.lumps *= roughness;
    relief.warp *= roughness;
    relief.cracks *= roughness;
    relief.flakes *= roughness;
    relief.chipping *= roughness;
    relief.grain *= roughness;
    return relief;
}

quarry_rock_shape quarry_plan_rock(const quarry_rock_def *def) {
    const quarry_rock_preset *preset = quarry_find_preset(def->preset);
    const quarry_form *form = &preset->form;
    quarry_rock_shape shape = {
        .floor = def->any_side ? NO_FLOOR : form->floor,
        .wear = form->wear,
        .relief = roughened(form->relief, def->roughness),
    };
    quarry_random random = quarry_random_start(def->seed, STREAM_BODY);
    shape.noise_seed = quarry_random_next(&random) >> 8; /* few enough bits for a scene's floats */
    shape.stretch.x = 1.0f;
    shape.stretch.y = draw(&random, form->height);
    shape.stretch.z = draw(&random, form->depth);
    shape.bedding = scale3(draw_upward(&random, 0.22f), BEDS_PER_RADIUS / shape.stretch.y);

    vec3s directions[SURVEY_POINTS];
    quarry_icosphere_directions(directions, SURVEY_LEVEL, 0, SURVEY_POINTS);
    plan_cuts(&shape, def, form, directions);
    plan_joints(&shape, def->seed, form, def->roughness);
    fit_box(&shape, directions, quarry_rock_metres(def), def->any_side);
    if (def->extent.count > 0) {
        vec3s stretch = glms_vec3_div(quarry_rock_extent(def), quarry_box_size(shape.box));
        shape.centre = glms_vec3_mul(shape.centre, stretch);
        shape.radii = glms_vec3_mul(shape.radii, stretch);
        shape.box = (quarry_box){glms_vec3_mul(shape.box.min, stretch),
                                 glms_vec3_mul(shape.box.max, stretch)};
    }
    return shape;
}
