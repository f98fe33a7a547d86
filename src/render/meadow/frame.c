#include "render/meadow/frame.h"

static const vec3s TO_SUN = {{-0.87f, 0.33f, 0.36633f}};
static const float FIELD_OF_VIEW = 0.62f; /* radians, over the canvas's height */
/* On a narrower canvas the view widens, to keep the hero in it. */
static const float NARROWEST_ASPECT = 0.95f;
static const float NEAR = 0.2f;
static const float FAR = 3000.0f;
/* Grass thins beyond this distance, and sooner where pixels are coarser than this many radians. */
static const float LUSH_DISTANCE = 4.6f;
static const float FINE_PIXEL = 0.0008f;

static mat4s sun_to_clip(float reach) {
    mat4s view = glms_lookat(TO_SUN, glms_vec3_zero(), quarry_vec3(0.0f, 1.0f, 0.0f));
    float half_height = reach * TO_SUN.y + 0.5f;
    float depth = 1.5f * reach;
    return glms_mat4_mul(glms_ortho(-reach, reach, -half_height, half_height, -depth, depth), view);
}

/* From above, blades hide less of the ground, and less of the field is in view, so more are drawn.
 */
static float lush_distance(vec3s eye, float pixel_angle) {
    float steepness = eye.y / glms_vec3_norm(eye);
    float level = LUSH_DISTANCE * sqrtf(glm_min(FINE_PIXEL / pixel_angle, 1.0f));
    return level * (1.0f + 0.8f * glm_smoothstep(0.3f, 0.7f, steepness));
}

quarry_meadow_frame quarry_meadow_frame_of(const quarry_meadow *meadow,
                                           const quarry_meadow_motion *motion,
                                           const quarry_framing *framing, int width, int height) {
    float aspect = (float)width / (float)height;
    float half_height = tanf(0.5f * FIELD_OF_VIEW) * glm_max(NARROWEST_ASPECT / aspect, 1.0f);
    mat4s lens = glms_perspective(2.0f * atanf(half_height), aspect, NEAR, FAR);
    quarry_meadow_camera camera = quarry_meadow_camera_of(meadow, motion);
    mat4s view = glms_lookat(camera.eye, camera.target, quarry_vec3(0.0f, 1.0f, 0.0f));
    float pixel_angle = 2.0f * half_height / (height * framing->zoom);
    return (quarry_meadow_frame){
        .to_clip = glms_mat4_mul(quarry_framing_apply(framing, lens), view),
        .to_shadow = sun_to_clip(QUARRY_MEADOW_SHADOW_REACH),
        .eye = camera.eye,
        .wind = quarry_meadow_wind_of(motion),
        .to_sun = TO_SUN,
        .unit = meadow->unit,
        .lush_distance = lush_distance(camera.eye, pixel_angle),
        .pixel_angle = pixel_angle,
    };
}
