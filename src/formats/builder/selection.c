#include "formats/builder/builder.h"

bool quarry_selection_excludes(quarry_selection *selection, quarry_span name) {
    bool is_excluded = false;
    for (int i = 0; selection && selection->without && i < selection->without->count; i++) {
        const char *unwanted = selection->without->items[i];
        if (name.size > 0 && strlen(unwanted) == name.size &&
            quarry_span_starts_with(name, unwanted)) {
            selection->hints.without_found |= 1u << i;
            is_excluded = true;
        }
    }
    return is_excluded;
}

bool quarry_selection_add_name(quarry_selection *selection, quarry_span name, quarry_job *job) {
    return !selection || name.size == 0 ||
           (quarry_bytes_append(&selection->node_names, name.data, name.size, job) &&
            quarry_bytes_extend(&selection->node_names, 1, job));
}

bool quarry_builder_finish_skeleton(const quarry_builder *builder, quarry_point origin,
                                    quarry_job *job) {
    quarry_skeleton *skeleton = &builder->selection->hints.skeleton;
    for (int joint = 0; joint < QUARRY_JOINT_COUNT; joint++) {
        vec3s place = quarry_from_origin(&builder->selection->joints[joint], origin);
        skeleton->has[joint] &= glms_vec3_isvalid(place);
        skeleton->joints[joint] = skeleton->has[joint] ? place : glms_vec3_zero();
    }
    if (!skeleton->head_weights)
        return true;

    const quarry_channel *points = &builder->channels[QUARRY_POINTS];
    quarry_mesh *skin = &skeleton->skin;
    if (!quarry_mesh_create(skin, points->count, quarry_builder_triangles(builder), job))
        return false;
    memcpy(skin->indices, points->corners, points->corner_count * sizeof *skin->indices);
    /* Only the points that faces use are known to be finite. */
    for (size_t i = 0; i < points->corner_count; i++)
        skin->positions[skin->indices[i]] =
            quarry_from_origin((const quarry_point *)points->values + skin->indices[i], origin);
    return true;
}

void quarry_selection_release(quarry_selection *selection) {
    quarry_bytes_free(&selection->node_names);
    quarry_skeleton_release(&selection->hints.skeleton);
}
