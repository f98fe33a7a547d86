/* All that the statue's shaders know of a frame: its camera, light and pose. */
#pragma once

#include "scene/statue/motion.h"
#include "scene/statue/statue.h"

/* The block in shaders/uniforms.glsl, member for member, in the std140 layout. */
typedef struct {
    mat4s to_clip, to_shadow;
    vec4s to_ray[3];
    vec3s eye;
    float clock;
    vec3s head_turn;
    float breath;
    vec3s neck_pivot;
    float body_scale;
    vec2s frame_centre, frame_scale;
    float rest_turn, face_angle, face_depth, unused;
    vec2s torso_turn;
    float chest_height, collar_height;
    vec3s to_key;
    float shadow_scale;
    vec3s key_color;
    float lightness;
    vec3s rim_color;
    float fade_height;
    vec3s stone_color;
    float vein_scale;
    vec3s inlay_color;
    float inlay_metal;
    vec3s particle_color;
    float mask_span;
    float front_veins, sharp_veins, sharp_masks;
    int emitter_count;
    vec2s stir_centre;
    float stir_strength, aspect;
    vec2s clip_scale, pixel;
    vec3s fill_color;
    float key_side;
    vec3s vein_color;
    float exposure;
    vec3s wall_color;
    float translucency;
    vec3s patina_color;
    float patina;
    float stone_metal, carving, inlay_glow, seam_width;
    vec3s wind;
    float damage;
    int piece_count, spare[3];
    vec4s map_levels;
    vec4s emitters[QUARRY_MOST_EMITTERS];
} quarry_statue_uniforms;

void quarry_statue_frame(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                         const quarry_statue_motion *motion, float damage, int width, int height);

/* The middle of the face, in clip space. */
vec2s quarry_statue_focus(const quarry_statue_data *statue, const quarry_statue_motion *motion,
                          float damage, float aspect);
