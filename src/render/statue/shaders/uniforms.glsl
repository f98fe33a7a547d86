/* quarry_statue_uniforms, member for member. Lengths are in statue heights, and colours linear. */
#define UNIFORM(name) name
#define UNIFORM3(name) name

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow;
    mat3 to_ray; /* from a pixel (x, y, 1) to the way from the eye that goes one unit deeper */
    vec3 eye;
    float clock; /* seconds, which start again after CYCLE */
    vec3 head_turn; /* yaw, pitch, roll */
    float breath;
    vec3 neck_pivot;
    float body_scale; /* 1 for a waist-up figure, 0 for a rigid one */
    vec2 frame_centre; /* in clip units */
    vec2 frame_scale; /* from there to the frame's edges at 1, or 0 if nothing fades at them */
    float rest_turn; /* of the whole statue */
    float face_angle; /* of the face as it was carved, from +Z */
    float face_depth; /* the eyes' z, as the statue rests */
    float unused;
    vec2 torso_turn;
    float chest_height;
    float collar_height;
    vec3 to_key;
    float shadow_scale; /* shadow map widths to the unit */
    vec3 key_color;
    float lightness; /* of the page */
    vec3 rim_color;
    float fade_height;
    vec3 stone_color;
    float vein_scale;
    vec3 inlay_color;
    float inlay_metal;
    vec3 particle_color; /* sRGB */
    float mask_span;
    float front_veins;
    float sharp_veins;
    float sharp_masks;
    int emitter_count;
    vec2 stir_centre;
    float stir_strength;
    float aspect;
    vec2 clip_scale; /* clip units to the unit */
    vec2 pixel; /* in clip units */
    vec3 fill_color;
    float key_side; /* 1 for a key light on the left, -1 on the right */
    vec3 vein_color;
    float exposure;
    vec3 wall_color;
    float translucency;
    vec3 patina_color;
    float patina;
    float stone_metal;
    float carving;
    float inlay_glow;
    float seam_width;
    vec3 wind; /* or zero */
    float damage;
    int piece_count;
    int spare_a;
    vec2 spare_b;
    vec4 map_levels; /* log2 of the texels to the unit: stone, relief, veins, masks */
    vec4 emitters[96];
};
