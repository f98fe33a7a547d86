/* A loop closes in two ways. What is solid moves periodically (scene/loop.h). Particles, smoke and
 * clouds live longer than a loop, so near the end they dissolve into those of the lap before, which
 * lead up to the first frame. The solids are the same in both pictures, and stay sharp. */
#include "jobs/scene/take.h"

/* The gaze is a damped spring: this long after a start, less than a millionth of it is left. */
#define SETTLING_SECONDS 16.0
#define LONGEST_DISSOLVE_SECONDS 2.0
/* Lets a time that is a whole number of steps, less a rounding error, count as that number. */
#define STEP_SLACK 1e-6

static int64_t steps_in(double seconds) {
    return (int64_t)floor(seconds / QUARRY_STEP + STEP_SLACK);
}

static int64_t lap_steps(const quarry_take *take) {
    return steps_in(take->frame_count / take->frame_rate);
}

/* `share` goes from 0 to 1 over the film. A run that can't close by itself goes there and back. */
static float along(const quarry_take *take, float start, float end, double share, bool closes) {
    if (take->loops && !closes)
        share = 0.5 - 0.5 * cos(2.0 * GLM_PI * share);
    return (float)(start + ((double)end - start) * share);
}

static float value_of(const quarry_take *take, const quarry_numbers *run, double share,
                      bool closes) {
    return along(take, run->values[0], run->values[run->count == 2], share, closes);
}

static void set_pose(quarry_render_def *render, const quarry_take *take, double share) {
    const quarry_moves *moves = &take->moves;
    const float *start = moves->pointer.values, *end = start + (moves->pointer.count == 4 ? 2 : 0);
    render->pointer.count = quarry_min(moves->pointer.count, 2);
    for (int i = 0; i < 2; i++)
        render->pointer.values[i] = along(take, start[i], end[i], share, false);

    bool turns_whole = fmodf(moves->orbit.values[1] - moves->orbit.values[0], 360.0f) == 0.0f;
    render->orbit = value_of(take, &moves->orbit, share, turns_whole);
    render->damage.count = quarry_min(moves->damage.count, 1);
    render->damage.values[0] = value_of(take, &moves->damage, share, false);
}

/* A loop's last frame is one short of its end, which is the first again. */
static void pose_at(quarry_take *take, double frame) {
    int span = take->loops ? take->frame_count : quarry_max(take->frame_count - 1, 1);
    set_pose(&take->camera.def, take, frame / span);
    quarry_camera_pose(&take->camera);
}

static void run_until(quarry_take *take, int64_t steps) {
    double frames_a_step =
        take->loops ? take->frame_count / (double)lap_steps(take) : QUARRY_STEP * take->frame_rate;
    while (take->steps < steps) {
        pose_at(take, (double)++take->steps * frames_a_step);
        quarry_camera_wait(&take->camera, QUARRY_STEP);
    }
}

bool quarry_take_open(quarry_take *take, const quarry_scene *scene, const quarry_render_def *render,
                      quarry_job *job) {
    quarry_render_def start = *render;
    set_pose(&start, take, 0.0);
    if (!quarry_camera_open(&take->camera, scene, &start, job))
        return false;
    if (take->loops) {
        take->camera.input.loop_seconds = (double)lap_steps(take) * QUARRY_STEP;
        take->steps = -steps_in(SETTLING_SECONDS);
        run_until(take, 0);
    } else if (take->moves.pointer.count == 4) {
        quarry_camera_wait(&take->camera, SETTLING_SECONDS);
    }
    return true;
}

/* A paused step takes in the pose of a frame that lies between two steps. */
static bool shoot(quarry_take *take, bool is_lap_before, quarry_image *image, quarry_job *job) {
    quarry_input *input = &take->camera.input;
    input->paused = true;
    input->is_lap_before = is_lap_before;
    quarry_camera_wait(&take->camera, QUARRY_STEP);
    input->paused = false;
    return quarry_camera_shoot(&take->camera, image, job);
}

static quarry_rgba mix(quarry_rgba from, quarry_rgba to, float share) {
    float alpha = glm_lerp(from.a, to.a, share);
    float weight = alpha > 0.0f ? share * to.a / alpha : 0.0f;
    return (quarry_rgba){(uint8_t)lroundf(glm_lerp(from.r, to.r, weight)),
                         (uint8_t)lroundf(glm_lerp(from.g, to.g, weight)),
                         (uint8_t)lroundf(glm_lerp(from.b, to.b, weight)), (uint8_t)lroundf(alpha)};
}

static bool dissolve(quarry_take *take, int frame, quarry_image *image, quarry_job *job) {
    double length = fmin(0.5 * take->frame_count, LONGEST_DISSOLVE_SECONDS * take->frame_rate);
    float share = (float)(1.0 - (take->frame_count - frame) / length);
    if (share <= 0.0f)
        return true;
    quarry_image before = {0};
    bool ok = shoot(take, true, &before, job);
    for (size_t i = 0; ok && i < quarry_image_area(image); i++)
        image->pixels[i] = mix(image->pixels[i], before.pixels[i], glm_smooth(share));
    quarry_image_free(&before);
    return ok;
}

bool quarry_take_shoot(quarry_take *take, int frame, quarry_image *image, quarry_job *job) {
    run_until(take, take->loops ? lap_steps(take) * frame / take->frame_count
                                : steps_in(frame / take->frame_rate));
    pose_at(take, frame);
    return shoot(take, false, image, job) && (!take->loops || dissolve(take, frame, image, job));
}

void quarry_take_close(quarry_take *take) {
    quarry_camera_close(&take->camera);
}
