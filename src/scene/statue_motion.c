#include "scene/statue_motion.h"

#define STEP ((float)QUARRY_STEP)

/* Under-damped: the gaze overshoots slightly before it settles. */
#define STIFFNESS 7.0f
#define DAMPING 4.6f

/* Seconds. */
#define ATTENTION_SPAN 3.5f
#define WANDER_ONSET 2.5f
#define BREATHING_IN 2.6f
#define TORSO_LAG 0.9f
#define LIGHT_LAG 0.45f
#define STIR_LAG 0.8f
#define STIR_ONSET 2.0f
#define THEME_CHANGE 0.6f

/* The place within a period, from 0 to 1. In double, since the seconds grow without end. */
static float phase(double seconds, double period) {
    double turns = seconds / period;
    return (float)(turns - floor(turns));
}

static float wave(double seconds, double period) {
    return sinf(2.0f * GLM_PIf * phase(seconds, period));
}

/* Periods with no common measure, so that the path never visibly repeats. */
static vec2s wander(double seconds) {
    float across =
        0.66f * wave(seconds, 23.3) + 0.33f * wave(seconds, -9.71) + 0.13f * wave(seconds, 5.87);
    float up = 0.4f * wave(seconds, 17.9) + 0.2f * wave(seconds, -7.43);
    return quarry_vec2(across, up);
}

static vec2s follow(vec2s value, vec2s target, float lag) {
    return glms_vec2_lerp(value, target, STEP / lag);
}

/* Crosses the range from 0 to 1 in `seconds`. */
static float approach(float value, bool on, float seconds) {
    return glm_clamp_zo(value + (on ? STEP : -STEP) / seconds);
}

static void move_gaze(quarry_statue_motion *motion, const quarry_input *input) {
    bool attends = motion->attention > 0.0f;
    motion->wandering = attends ? 0.0f : approach(motion->wandering, true, WANDER_ONSET);
    vec2s target = glms_vec2_lerp(glms_vec2_clamp(input->gaze, -1.0f, 1.0f),
                                  wander(motion->seconds), glm_smooth(motion->wandering));

    vec2s pull = glms_vec2_scale(glms_vec2_sub(target, motion->gaze), STIFFNESS);
    pull = glms_vec2_muladds(motion->gaze_speed, -DAMPING, pull);
    motion->gaze_speed = glms_vec2_muladds(pull, STEP, motion->gaze_speed);
    motion->gaze = glms_vec2_muladds(motion->gaze_speed, STEP, motion->gaze);
    motion->torso = follow(motion->torso, motion->gaze, TORSO_LAG);
    motion->light = follow(motion->light, target, LIGHT_LAG);
}

static void stir(quarry_statue_motion *motion, const quarry_input *input) {
    vec2s pointer = glms_vec2_clamp(input->pointer, -2.0f, 2.0f);
    if (motion->stir_strength == 0.0f)
        motion->stir_centre = pointer;
    motion->stir_centre = follow(motion->stir_centre, pointer, STIR_LAG);
    motion->stir_strength = approach(motion->stir_strength, motion->attention > 0.0f, STIR_ONSET);
}

bool quarry_statue_step(quarry_statue_motion *motion, const quarry_input *input, bool first) {
    float lightness = first || input->reduced_motion
                          ? (float)input->light_theme
                          : approach(motion->lightness, input->light_theme, THEME_CHANGE);
    bool has_damage = input->has_damage && !input->reduced_motion;
    float damage = has_damage && input->damage > 0.0f ? glm_min(input->damage, 1.0f) : 0.0f;
    bool has_changed = has_damage != motion->has_damage || damage != motion->damage ||
                       lightness != motion->lightness || input->orbit != motion->orbit ||
                       input->reduced_motion != motion->at_rest;
    if (input->reduced_motion)
        *motion = (quarry_statue_motion){0};
    motion->lightness = lightness;
    motion->orbit = input->orbit;
    motion->has_damage = has_damage;
    motion->damage = damage;
    motion->at_rest = input->reduced_motion;
    if (first || input->paused || input->reduced_motion)
        return has_changed;

    motion->seconds += QUARRY_STEP;
    motion->attention =
        input->pointer_active ? ATTENTION_SPAN : glm_max(motion->attention - STEP, 0.0f);
    move_gaze(motion, input);
    stir(motion, input);
    return true;
}

float quarry_statue_breath(const quarry_statue_motion *motion) {
    float turn = BREATHING_IN / (float)QUARRY_BREATH_SECONDS;
    float now = phase(motion->seconds, QUARRY_BREATH_SECONDS);
    return glm_smooth(now < turn ? now / turn : (1.0f - now) / (1.0f - turn));
}

float quarry_statue_clock(const quarry_statue_motion *motion) {
    return phase(motion->seconds, QUARRY_CYCLE_SECONDS) * (float)QUARRY_CYCLE_SECONDS;
}
