#include "scene/statue/statue.h"

#include <string.h>

#define LANDMARK(name, count)                                                                      \
    { "landmarks." #name, offsetof(quarry_landmarks, name), count }

static const quarry_scene_binding landmark_bindings[] = {
    LANDMARK(chest, 3),      LANDMARK(collarbones, 3), LANDMARK(chin, 3),
    LANDMARK(neck_pivot, 3), LANDMARK(neck_radius, 1), {0},
};

const quarry_scene_binding quarry_statue_bindings[] = {
    {"wind", offsetof(quarry_statue_data, wind), 3},
    {"wounded_side", offsetof(quarry_statue_data, wounded_side), 1},
    {"mesh_count", offsetof(quarry_statue_data, mesh_count), 1},
    {"damage", offsetof(quarry_statue_data, damage), 1},
    {0},
};

static quarry_box bounds_of(const quarry_scene *scene) {
    return quarry_box_around(scene->meshes[0].positions, scene->meshes[0].vertex_count);
}

static float radius_about(const quarry_scene_mesh *mesh, vec3s centre) {
    float squared = 0.0f;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        squared = glm_max(squared, glms_vec3_distance2(mesh->positions[i], centre));
    return sqrtf(squared);
}

static float height_of(const quarry_scene *scene, const char *name) {
    const quarry_image *image = quarry_scene_find_image(scene, name);
    return image ? (float)image->height : 0.0f;
}

void quarry_statue_data_read(quarry_statue_data *statue, const quarry_scene *scene) {
    *statue = (quarry_statue_data){
        .framing = quarry_cropped_framing_of(scene),
        .bounds = bounds_of(scene),
    };
    statue->radius = radius_about(&scene->meshes[0], quarry_box_centre(statue->bounds));
    quarry_scene_get(scene, landmark_bindings, &statue->landmarks);
    quarry_statue_look_read(&statue->look, &statue->light, scene);
    statue->stance = quarry_stance_read(scene, &statue->landmarks, statue->look.fade_height > 0.0f,
                                        statue->bounds);

    const quarry_image *masks = quarry_scene_find_image(scene, QUARRY_MASKS_IMAGE);
    statue->mask_span = masks ? (float)masks->width / (float)masks->height : 1.0f;
    statue->texels_a_unit = (vec4s){{
        height_of(scene, QUARRY_STONE_IMAGE) * QUARRY_STONE_SCALE,
        height_of(scene, QUARRY_RELIEF_IMAGE) * QUARRY_STONE_SCALE,
        height_of(scene, QUARRY_VEINS_IMAGE) * statue->look.vein_scale,
        height_of(scene, QUARRY_MASKS_IMAGE),
    }};

    const quarry_scene_numbers *emitters = quarry_scene_find_numbers(scene, QUARRY_EMITTERS);
    if (emitters) {
        size_t count = emitters->count / 4;
        statue->emitter_count = count < QUARRY_MOST_EMITTERS ? (int)count : QUARRY_MOST_EMITTERS;
        memcpy(statue->emitters, emitters->values, statue->emitter_count * sizeof(vec4s));
    }
    const quarry_scene_numbers *heads = quarry_scene_find_numbers(scene, QUARRY_EMITTER_HEADS);
    for (int i = 0; i < statue->emitter_count; i++)
        statue->emitters[i].w = heads && (size_t)i < heads->count ? heads->values[i] : 0.0f;

    statue->pieces = quarry_statue_pieces_of(scene);
    quarry_scene_get(scene, quarry_statue_bindings, statue);
    statue->damage = glm_clamp_zo(statue->damage);
}

bool quarry_statue_data_write(quarry_scene *scene, const quarry_landmarks *landmarks,
                              const quarry_statue_look *look, quarry_job *job) {
    return quarry_scene_put(scene, landmark_bindings, landmarks, job) &&
           quarry_statue_look_write(scene, look, job);
}
