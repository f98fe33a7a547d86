#include "scene/meadow.h"

#include "scene/loop.h"

/* In units. The ground is nowhere above 0 within the camera's reach. */
static const float CAMERA_DISTANCE = 4.8f;
static const float LOWEST_EYE = 0.62f;
/* The share of the hero's height at which the camera looks. */
static const float LOOKS_AT = 0.55f;
/* Radians a second. */
static const double GUST_RATE = 1.3, RIPPLE_RATE = 2.9, FLUTTER_RATE = 5.3, CLOUD_RATE = 0.01;

static const quarry_scene_binding bindings[] = {
    {"meadow.unit", offsetof(quarry_meadow, unit), 1},
    {"meadow.height", offsetof(quarry_meadow, height), 1},
    {"meadow.rocks", offsetof(quarry_meadow, rocks),
     QUARRY_MEADOW_ROCKS * sizeof(quarry_meadow_rock) / sizeof(float)},
    {"meadow.finish", offsetof(quarry_meadow, finish),
     sizeof(quarry_meadow_finish) / sizeof(float)},
    {0},
};

bool quarry_meadow_store(quarry_scene *scene, const quarry_meadow *meadow, quarry_job *job) {
    return quarry_scene_put(scene, bindings, meadow, job);
}

quarry_meadow quarry_meadow_of(const quarry_scene *scene) {
    /* The colours of a scene that names none. */
    quarry_meadow meadow = {.finish = {.moss_color = {{0.08f, 0.1f, 0.024f}},
                                       .dust_color = {{0.25f, 0.19f, 0.12f}},
                                       .lichen_color = {{0.55f, 0.56f, 0.47f}},
                                       .fleck_color = {{0.52f, 0.33f, 0.05f}}}};
    quarry_scene_get(scene, bindings, &meadow);
    meadow.height = glm_clamp(meadow.height, 0.0f, CAMERA_DISTANCE);
    return meadow;
}

bool quarry_meadow_step(quarry_meadow_motion *motion, const quarry_input *input, bool first) {
    quarry_orbit *orbit = &motion->orbit;
    orbit->home = (quarry_orbit_pose){.azimuth = 0.3f, .elevation = 0.1f};
    orbit->least = (quarry_orbit_pose){.elevation = 0.0f, .zoom = -1.3f};
    orbit->most = (quarry_orbit_pose){.elevation = 1.35f, .zoom = 0.9f};
    bool is_windy = !first && !input->reduced_motion && !input->paused;
    if (is_windy)
        motion->wind_seconds += QUARRY_STEP;
    motion->loop_seconds = input->loop_seconds;
    motion->is_lap_before = input->is_lap_before;
    return quarry_orbit_step(orbit, input, first) || is_windy;
}

static float wind_phase(double seconds, double rate, double loop) {
    return 2.0f * GLM_PIf * quarry_phase(seconds, quarry_looped_period(2.0 * GLM_PI / rate, loop));
}

quarry_meadow_wind quarry_meadow_wind_of(const quarry_meadow_motion *motion) {
    double seconds = motion->wind_seconds, loop = motion->loop_seconds;
    return (quarry_meadow_wind){
        wind_phase(seconds, GUST_RATE, loop), wind_phase(seconds, RIPPLE_RATE, loop),
        wind_phase(seconds, FLUTTER_RATE, loop),
        wind_phase(seconds - (motion->is_lap_before ? loop : 0.0), CLOUD_RATE, 0.0)};
}

quarry_meadow_camera quarry_meadow_camera_of(const quarry_meadow *meadow,
                                             const quarry_meadow_motion *motion) {
    vec3s target = quarry_vec3(0.0f, LOOKS_AT * meadow->height, 0.0f);
    vec3s eye = glms_vec3_add(target, quarry_orbit_offset(&motion->orbit, CAMERA_DISTANCE));
    /* Over a low rock the whole orbit is raised, clear of the grass. */
    eye.y += glm_max(LOWEST_EYE - target.y, 0.0f);
    return (quarry_meadow_camera){eye, target};
}
