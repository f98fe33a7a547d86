#include "scene/orbit.h"

/* Radians for a drag of one canvas height. */
static const float TURN_PER_HEIGHT = 3.0f;
static const float TILT_PER_HEIGHT = 1.8f;
/* The share of the way that is covered in a step, and the gap at which the camera arrives. */
static const float EASING = 0.14f;
static const float ARRIVED = 1e-4f;

static bool ease(float *shown, float wanted, bool at_once) {
    float gap = wanted - *shown;
    *shown = at_once || fabsf(gap) < ARRIVED ? wanted : *shown + EASING * gap;
    return gap != 0.0f;
}

bool quarry_orbit_step(quarry_orbit *orbit, const quarry_input *input, bool first) {
    quarry_orbit_pose *wanted = &orbit->wanted;
    if (first)
        *wanted = orbit->home;
    /* The camera goes against the hand, so that the near side of the scene goes with it. */
    wanted->azimuth -= TURN_PER_HEIGHT * input->drag.x;
    wanted->elevation = glm_clamp(wanted->elevation - TILT_PER_HEIGHT * input->drag.y,
                                  orbit->least.elevation, orbit->most.elevation);
    wanted->zoom = glm_clamp(wanted->zoom + input->zoom, orbit->least.zoom, orbit->most.zoom);

    bool at_once = first || input->reduced_motion;
    bool moved = ease(&orbit->turn, input->orbit, true);
    moved |= ease(&orbit->shown.azimuth, wanted->azimuth, at_once);
    moved |= ease(&orbit->shown.elevation, wanted->elevation, at_once);
    moved |= ease(&orbit->shown.zoom, wanted->zoom, at_once);
    return moved;
}

vec3s quarry_orbit_offset(const quarry_orbit *orbit, float distance) {
    float azimuth = orbit->shown.azimuth + orbit->turn;
    float level = cosf(orbit->shown.elevation);
    vec3s direction =
        quarry_vec3(level * sinf(azimuth), sinf(orbit->shown.elevation), level * cosf(azimuth));
    return glms_vec3_scale(direction, distance * exp2f(-orbit->shown.zoom));
}
