#include "formats/gltf/read/fixtures.h"

#include "formats/annex/comments.h"
#include "geometry/mesh/measure.h"

static vec3s column_of(const quarry_affine *world, int column) {
    return quarry_vec3(world->rows[0][column], world->rows[1][column], world->rows[2][column]);
}

/* Without shear, which a node can't have. A camera or a light takes no scale from its node. */
static json_t *matrix_of(const quarry_affine *world, bool is_scaled) {
    vec3s axes[3];
    axes[2] = quarry_unit(column_of(world, 2));
    axes[0] = quarry_unit(glms_vec3_cross(column_of(world, 1), axes[2]));
    axes[1] = glms_vec3_cross(axes[2], axes[0]);
    bool is_flat = !(glms_vec3_norm2(axes[1]) > 0.5f);
    json_t *matrix = json_array();
    for (int i = 0; i < 3; i++) {
        float scale = glms_vec3_dot(column_of(world, i), axes[i]);
        vec3s axis = is_flat ? quarry_vec3(i == 0, i == 1, i == 2)
                             : glms_vec3_scale(axes[i], is_scaled && isnormal(scale) ? scale : 1);
        for (int row = 0; row < 4; row++)
            json_array_append_new(matrix, json_real(row < 3 ? axis.raw[row] : 0));
    }
    for (int row = 0; row < 4; row++)
        json_array_append_new(matrix, json_real(row < 3 ? world->rows[row][3] : 1));
    if (json_array_size(matrix) == 16)
        return matrix;
    json_decref(matrix);
    return NULL;
}

/* Sets `*extras` to a copy of those of a node or a mesh that are to be passed on, or to NULL. */
static bool copy_extras(json_t **extras, const json_t *owner, quarry_job *job) {
    const json_t *stated = json_object_get(owner, "extras");
    if (!(*extras = json_deep_copy(stated)))
        return !stated || quarry_fail_memory(job);
    quarry_drop_private_extras(*extras);
    /* These describe the file that they are in. */
    json_object_del(*extras, "quarry");
    json_object_del(*extras, "targetNames");
    if (json_is_null(*extras) || (json_is_object(*extras) && json_object_size(*extras) == 0)) {
        json_decref(*extras);
        *extras = NULL;
    }
    return true;
}

/* Adds nothing for a node or a mesh that has no camera, light or extras. */
static bool add_fixture(json_t *list, quarry_gltf *gltf, const json_t *owner,
                        const quarry_affine *world, quarry_job *job) {
    json_t *camera = json_array_get(json_object_get(gltf->root, "cameras"),
                                    quarry_gltf_size_at(owner, "camera", SIZE_MAX));
    json_t *light = json_array_get(
        json_object_get(quarry_gltf_extension(gltf->root, QUARRY_LIGHTS), "lights"),
        quarry_gltf_size_at(quarry_gltf_extension(owner, QUARRY_LIGHTS), "light", SIZE_MAX));
    json_t *extras;
    if (!copy_extras(&extras, owner, job))
        return false;
    if (!camera && !light && !extras)
        return true;
    if (!isfinite(world->rows[0][3] + world->rows[1][3] + world->rows[2][3])) {
        json_decref(extras);
        return quarry_fail_damaged(job, "a node has a malformed transform");
    }
    json_t *fixture = json_pack("{s:O*,s:o*,s:o,s:O*,s:O*}", "name", json_object_get(owner, "name"),
                                "extras", extras, "matrix", matrix_of(world, !camera && !light),
                                "camera", camera, "light", light);
    return (json_array_append_new(list, fixture) == 0 || quarry_fail_memory(job)) &&
           quarry_gltf_spend(gltf, json_dumpb(fixture, NULL, 0, 0), job);
}

bool quarry_gltf_add_fixtures(quarry_builder *builder, quarry_gltf *gltf,
                              const quarry_gltf_nodes *nodes, quarry_job *job) {
    json_t *list = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->reached_count; i++) {
        const quarry_affine *world = &nodes->worlds[nodes->reached[i]];
        const json_t *node =
            json_array_get(json_object_get(gltf->root, "nodes"), nodes->reached[i]);
        const json_t *mesh = json_array_get(json_object_get(gltf->root, "meshes"),
                                            quarry_gltf_size_at(node, "mesh", SIZE_MAX));
        ok = add_fixture(list, gltf, node, world, job) && add_fixture(list, gltf, mesh, world, job);
    }
    if (ok && json_array_size(list) > 0) {
        quarry_annex *annex = quarry_builder_annex(builder, job);
        ok = annex && (annex->fixtures = quarry_json_dump(list, job));
    }
    json_decref(list);
    return ok;
}
