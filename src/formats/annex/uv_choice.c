#include "formats/annex/uv_choice.h"

static void read_pair(float pair[2], const json_t *array) {
    for (size_t i = 0; json_array_size(array) == 2 && i < 2; i++) {
        const json_t *number = json_array_get(array, i);
        if (json_is_number(number) && isfinite((float)json_number_value(number)))
            pair[i] = (float)json_number_value(number);
    }
}

quarry_uv_choice quarry_read_uv_choice(const json_t *reference) {
    quarry_uv_choice choice = QUARRY_FIRST_UVS;
    const json_t *transform =
        json_object_get(json_object_get(reference, "extensions"), "KHR_texture_transform");
    const json_t *set = json_object_get(transform, "texCoord");
    choice.set = (size_t)json_integer_value(set ? set : json_object_get(reference, "texCoord"));
    read_pair(choice.offset, json_object_get(transform, "offset"));
    read_pair(choice.scale, json_object_get(transform, "scale"));
    choice.rotation =
        (float)fmod(json_number_value(json_object_get(transform, "rotation")), 2 * M_PI);
    return choice;
}

bool quarry_same_uv_choice(const quarry_uv_choice *a, const quarry_uv_choice *b) {
    return a->set == b->set && a->rotation == b->rotation && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

vec2s quarry_transform_uv(const quarry_uv_choice *choice, vec2s uv) {
    uv = quarry_vec2(uv.x * choice->scale[0], uv.y * choice->scale[1]);
    if (choice->rotation != 0)
        uv = glms_vec2_rotate(uv, -choice->rotation);
    return quarry_vec2(uv.x + choice->offset[0], uv.y + choice->offset[1]);
}

vec2s quarry_untransform_uv(const quarry_uv_choice *choice, vec2s uv) {
    uv = quarry_vec2(uv.x - choice->offset[0], uv.y - choice->offset[1]);
    if (choice->rotation != 0)
        uv = glms_vec2_rotate(uv, choice->rotation);
    for (int axis = 0; axis < 2; axis++)
        uv.raw[axis] /= choice->scale[axis] != 0 ? choice->scale[axis] : 1;
    return uv;
}

bool quarry_rebase_uv_choice(quarry_uv_choice *choice, const quarry_uv_choice *baked) {
    if (quarry_same_uv_choice(choice, baked)) {
        *choice = QUARRY_FIRST_UVS;
        return true;
    }
    if (choice->set != baked->set) {
        choice->set = quarry_rebased_set(choice->set, baked);
        return true;
    }
    vec2s offset = quarry_transform_uv(choice, quarry_untransform_uv(baked, glms_vec2_zero()));
    quarry_uv_choice restated = {
        .offset = {offset.x, offset.y},
        .scale = {choice->scale[0] / baked->scale[0], choice->scale[1] / baked->scale[1]},
        .rotation = choice->rotation - baked->rotation,
    };
    bool fits = isfinite(offset.x + offset.y + restated.scale[0] + restated.scale[1]) &&
                (baked->rotation == 0 || restated.scale[0] == restated.scale[1]);
    *choice = fits ? restated : *choice;
    return fits;
}
