#include "formats/gltf/write.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"

static bool add_model(quarry_glb *glb, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    int first_material = -1;
    if (mesh->material_count > 0) {
        first_material = quarry_glb_add_materials(glb, mesh, job);
        if (first_material < 0)
            return false;
    }
    if (quarry_glb_add_mesh(glb, mesh, NULL, first_material, job) < 0)
        return false;
    json_t *node = json_pack("{s:i}", "mesh", 0);
    if (quarry_glb_add(glb, "nodes", node, job) < 0)
        return false;
    const double *origin = target->origin.xyz;
    return quarry_is_zero_point(target->origin) ||
           quarry_json_put(node, "translation", json_pack("[fff]", origin[0], origin[1], origin[2]),
                           job);
}

bool quarry_write_glb(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    quarry_glb glb;
    bool ok = quarry_glb_start(&glb, false, job) && add_model(&glb, target, job) &&
              quarry_glb_finish(&glb, file, job);
    quarry_glb_release(&glb);
    return ok;
}
