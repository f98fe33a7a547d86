/* The scene's extras, which web/three/extras.ts describes. */
#include "export/write.h"

#include <quarry/particles.h>

/* To four places, which keeps the JSON short. */
static json_t *numbers(const float *values, size_t count) {
    json_t *array = quarry_json_floats(values, count);
    for (size_t i = 0; array && i < count; i++)
        json_real_set(json_array_get(array, i), round(1e4 * values[i]) / 1e4);
    return array;
}

static json_t *triple(vec3s value) {
    return numbers(value.raw, 3);
}

static json_t *emitters_of(const quarry_statue_data *statue) {
    json_t *array = json_array();
    for (int i = 0; i < statue->emitter_count; i++) {
        if (json_array_append_new(array, numbers(statue->emitters[i].raw, 4)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static json_t *landmarks_of(const quarry_statue_data *statue) {
    const quarry_landmarks *landmarks = &statue->landmarks;
    vec3s face = quarry_turned_about_y(statue->stance.face, -statue->stance.turn);
    return json_pack("{s:o,s:o,s:o,s:o,s:o,s:f}", "chest", triple(landmarks->chest), "collarbones",
                     triple(landmarks->collarbones), "chin", triple(landmarks->chin), "face",
                     triple(face), "neck_pivot", triple(landmarks->neck_pivot), "neck_radius",
                     (double)landmarks->neck_radius);
}

static json_t *particles_of(const quarry_skeleton *skeleton) {
    const quarry_statue_data *statue = skeleton->statue;
    const quarry_statue_uniforms *frame = &skeleton->rest;
    unsigned kinds = (unsigned)statue->look.particles;
    return json_pack("{s:b,s:b,s:f,s:o,s:o,s:o,s:f}", "smoke", !!(kinds & QUARRY_PARTICLES_SMOKE),
                     "shards", !!(kinds & QUARRY_PARTICLES_SHARDS), "amount",
                     (double)statue->light.particle_amount, "wind", triple(statue->wind),
                     "stone_color", triple(frame->wall_color), "inlay_color",
                     triple(frame->inlay_color), "inlay_metal", (double)frame->inlay_metal);
}

json_t *quarry_statue_extras(const quarry_skeleton *skeleton) {
    const quarry_statue_data *statue = skeleton->statue;
    const quarry_stance *stance = &statue->stance;
    return json_pack("{s:o,s:o,s:{s:f,s:o,s:f,s:f},s:{s:o,s:o},s:o,s:f}", "landmarks",
                     landmarks_of(statue), "emitters", emitters_of(statue), "gaze", "face_angle",
                     (double)stance->face_angle, "yaw", quarry_json_floats(stance->yaw.raw, 3),
                     "pitch", (double)stance->pitch, "wounded_side", (double)statue->wounded_side,
                     "camera", "eye", triple(stance->eye), "target", triple(stance->target),
                     "particles", particles_of(skeleton), "damage",
                     statue->pieces.count > 0 ? (double)statue->damage : 0.0);
}
