#include "scene/statue/motion.h"

#include "scene/loop.h"

#define STEP ((float)QUARRY_STEP)

/* Under-damped: the gaze overshoots slightly before it settles. */
#define STIFFNESS 7.0f
#define DAMPING 4.6f

/* An idle head turns this much less towards its wound, which would hide it, and away from it, which
 * would lay the hanging flakes over the face. */
#define LESS_TOWARDS_WOUND 0.8f
#define LESS_AWAY_FROM_WOUND 0.35f

/* Seconds. */
#define ATTENTION_SPAN 3.5f
#define WANDER_ONSET 2.5f
#define BREATHING_IN 2.6f
#define TORSO_LAG 0.9f
#define LIGHT_LAG 0.45f
#define STIR_LAG 0.8f
#define STIR_ONSET 2.0f
#define THEME_CHANGE 0.6f

/* A motion that is hurried to fit a loop is made smaller too, which keeps its speed. */
static float looped_size(const quarry_statue_motion *motion, double period) {
    return (float)fmin(quarry_looped_period(period, motion->loop_seconds) / period, 1.0);
}

static float looped_phase(const quarry_statue_motion *motion, double period) {
    return quarry_phase(motion->seconds, quarry_looped_period(period, motion->loop_seconds));
}

/* A loop may give two waves one period, so there each starts at a phase of its own. */
static float wave(const quarry_statue_motion *motion, double period) {
    float start = motion->loop_seconds > 0.0 ? (float)period : 0.0f;
    return looped_size(motion, period) *
           sinf(2.0f * GLM_PIf * looped_phase(motion, period) + start);
}

/* Periods with no common measure, so that the path never visibly repeats. */
static vec2s wander(const quarry_statue_motion *motion) {
    float across =
        0.66f * wave(motion, 23.3) - 0.33f * wave(motion, 9.71) + 0.13f * wave(motion, 5.87);
    float up = 0.4f * wave(motion, 17.9) - 0.2f * wave(motion, 7.43);
    float side = glm_clamp(motion->wounded_side, -1.0f, 1.0f);
    float less = across * side > 0.0f ? LESS_TOWARDS_WOUND : LESS_AWAY_FROM_WOUND;
    return quarry_vec2(across * (1.0f - less * fabsf(side)), up);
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
    vec2s target = glms_vec2_lerp(glms_vec2_clamp(input->gaze, -1.0f, 1.0f), wander(motion),
                                  glm_smooth(motion->wandering));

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
    motion->loop_seconds = input->loop_seconds;
    motion->is_lap_before = input->is_lap_before;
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
    float now = looped_phase(motion, QUARRY_BREATH_SECONDS);
    return looped_size(motion, QUARRY_BREATH_SECONDS) *
           glm_smooth(now < turn ? now / turn : (1.0f - now) / (1.0f - turn));
}

float quarry_statue_clock(const quarry_statue_motion *motion) {
    double seconds = motion->seconds - (motion->is_lap_before ? motion->loop_seconds : 0.0);
    return quarry_phase(seconds, QUARRY_CYCLE_SECONDS) * (float)QUARRY_CYCLE_SECONDS;
}

float quarry_statue_drift_clock(const quarry_statue_motion *motion) {
    double loop = motion->loop_seconds;
    return loop > 0.0 ? (float)(loop / (2.0 * GLM_PI)) * wave(motion, loop)
                      : quarry_statue_clock(motion);
}
