#include "formats/editing/posed_scene.h"

#include "formats/gltf/read/primitive.h"
#include "geometry/mesh/edit.h"

#include <stdlib.h>

static size_t count_of(const quarry_posed_scene *scene, const char *list) {
    return json_array_size(json_object_get(scene->document->source.root, list));
}

static void assign_role(quarry_attribute *attribute, const quarry_part *part) {
    static const struct {
        const char *start;
        int fewest_components;
    } roles[] = {
        [QUARRY_ROLE_POSITION] = {"POSITION", 3}, [QUARRY_ROLE_NORMAL] = {"NORMAL", 3},
        [QUARRY_ROLE_TANGENT] = {"TANGENT", 4},   [QUARRY_ROLE_UV] = {"TEXCOORD_", 2},
        [QUARRY_ROLE_COLOR] = {"COLOR_0", 3},     [QUARRY_ROLE_JOINTS] = {"JOINTS_", 4},
        [QUARRY_ROLE_WEIGHTS] = {"WEIGHTS_", 4},
    };
    const char *name = attribute->format.name;
    for (size_t role = QUARRY_ROLE_POSITION; role < QUARRY_COUNT(roles); role++) {
        size_t length = strlen(roles[role].start);
        if (strncmp(name, roles[role].start, length) != 0 ||
            attribute->format.components < roles[role].fewest_components)
            continue;
        unsigned long set = strtoul(name + length, NULL, 10);
        attribute->set = set < QUARRY_MOST_JOINT_SETS ? (int)set : QUARRY_MOST_JOINT_SETS;
        if (role != QUARRY_ROLE_UV || set == part->placed.uvs.set)
            attribute->role = role;
    }
}

/* Many primitives may draw from one accessor, so each is unpacked once. */
static const float *load_values(quarry_posed_scene *scene, const quarry_gltf_primitive *primitive,
                                const quarry_attribute_format *format, const json_t *index,
                                quarry_job *job) {
    size_t count = primitive->vertex_count;
    const char *name = format->is_target ? NULL : format->name;
    float **values = &scene->accessors[quarry_gltf_size(index, 0)];
    if (*values && scene->element_counts[quarry_gltf_size(index, 0)] != count) {
        quarry_fail_damaged(job, "primitives of different sizes share an accessor");
        return NULL;
    }
    scene->element_counts[quarry_gltf_size(index, 0)] = count;
    if (!*values && quarry_gltf_spend(primitive->gltf, count * format->components, job))
        *values = quarry_gltf_read_attribute(primitive, name, index, format->components, job);
    return *values;
}

static bool load_attributes(quarry_posed_scene *scene, quarry_part *part,
                            const quarry_gltf_primitive *primitive, json_t *attributes, int target,
                            quarry_job *job) {
    const char *name;
    json_t *index;
    json_object_foreach(attributes, name, index) {
        quarry_attribute *attribute = &part->attributes[part->attribute_count++];
        attribute->target = target;
        if (!quarry_find_attribute_format(&attribute->format, primitive->gltf, name, index,
                                          target != QUARRY_NO_TARGET, job) ||
            !(attribute->values = load_values(scene, primitive, &attribute->format, index, job)))
            return false;
        if (target == QUARRY_NO_TARGET)
            assign_role(attribute, part);
        if (attribute->role == QUARRY_ROLE_POSITION && attribute->format.components == 3)
            part->size = glms_vec3_max(quarry_box_size(
                quarry_box_around((const vec3s *)attribute->values, primitive->vertex_count)));
        if (attribute->role == QUARRY_ROLE_JOINTS && attribute->set < QUARRY_MOST_JOINT_SETS)
            part->joint_sets[attribute->set] = attribute->values;
        if (attribute->role == QUARRY_ROLE_WEIGHTS && attribute->set < QUARRY_MOST_JOINT_SETS)
            part->weight_sets[attribute->set] = attribute->values;
    }
    return true;
}

/* Baking the scene has checked the node's references. */
static bool load_pose(quarry_posed_scene *scene, quarry_part *part, quarry_job *job) {
    quarry_gltf *gltf = &scene->document->source;
    const json_t *node = json_array_get(json_object_get(gltf->root, "nodes"), part->placed.node);
    const json_t *mesh = quarry_gltf_item(gltf, "meshes", json_object_get(node, "mesh"), job);
    part->morph_weights =
        json_object_get(json_object_get(node, "weights") ? node : mesh, "weights");
    const json_t *skin = json_object_get(node, "skin");
    if (!skin)
        return true;
    quarry_affine **joints = &scene->skins[quarry_gltf_size(skin, 0)];
    part->joint_count =
        json_array_size(json_object_get(quarry_gltf_item(gltf, "skins", skin, job), "joints"));
    if (!*joints)
        *joints = quarry_gltf_joints(gltf, &scene->document->nodes, skin, &part->joint_count, job);
    part->joints = *joints;
    return part->joints != NULL;
}

static bool load_part(quarry_posed_scene *scene, quarry_part *part, quarry_job *job) {
    const json_t *json = part->placed.primitive, *targets = json_object_get(json, "targets");
    json_t *attributes = json_object_get(json, "attributes");
    part->target_count = json_array_size(targets);
    size_t count = json_object_size(attributes);
    for (size_t i = 0; i < part->target_count; i++)
        count += json_object_size(json_array_get(targets, i));

    quarry_gltf_primitive primitive = {.gltf = &scene->document->source, .json = json};
    bool ok = (part->attributes = quarry_alloc(count, sizeof *part->attributes, job)) &&
              load_pose(scene, part, job) && quarry_gltf_read_triangles(&primitive, job) &&
              load_attributes(scene, part, &primitive, attributes, QUARRY_NO_TARGET, job);
    for (size_t i = 0; ok && i < part->target_count; i++)
        ok = load_attributes(scene, part, &primitive, json_array_get(targets, i), (int)i, job);
    for (size_t i = 0; ok && part->placed.mirrors && i < primitive.triangle_count; i++)
        quarry_flip_triangle(primitive.indices, i);
    part->indices = primitive.indices;
    primitive.indices = NULL;
    quarry_gltf_primitive_release(&primitive);
    return ok;
}

static void find_parents(quarry_posed_scene *scene) {
    const json_t *nodes = json_object_get(scene->document->source.root, "nodes");
    memset(scene->parents, 0xff, scene->node_count * sizeof *scene->parents);
    for (size_t node = 0; node < scene->node_count; node++) {
        const json_t *children = json_object_get(json_array_get(nodes, node), "children");
        for (size_t i = 0; i < json_array_size(children); i++)
            scene->parents[quarry_gltf_size(json_array_get(children, i), 0)] = (uint32_t)node;
    }
}

static bool load_parts(quarry_posed_scene *scene, const quarry_gltf_parts *placed,
                       quarry_job *job) {
    size_t triangle_count = scene->mesh.triangle_count;
    scene->parts = quarry_alloc(placed->count, sizeof *scene->parts, job);
    scene->part_of = quarry_alloc(triangle_count, sizeof *scene->part_of, job);
    scene->parents = quarry_alloc(scene->node_count, sizeof *scene->parents, job);
    scene->accessors = quarry_alloc(count_of(scene, "accessors"), sizeof(float *), job);
    scene->element_counts = quarry_alloc(count_of(scene, "accessors"), sizeof(size_t), job);
    scene->skins = quarry_alloc(count_of(scene, "skins"), sizeof(quarry_affine *), job);
    if (!scene->parts || !scene->part_of || !scene->parents || !scene->accessors ||
        !scene->element_counts || !scene->skins)
        return false;
    find_parents(scene);
    memset(scene->part_of, 0xff, triangle_count * sizeof *scene->part_of);
    for (size_t i = 0; i < placed->count; i++) {
        quarry_part *part = &scene->parts[scene->part_count++];
        part->placed = placed->items[i];
        if (!load_part(scene, part, job))
            return false;
        bool has_room =
            part->joints || quarry_affine_invert(&(quarry_affine){0}, &part->placed.world);
        for (size_t t = 0; has_room && t < part->placed.triangle_count; t++)
            scene->part_of[part->placed.first_triangle + t] = (uint32_t)i;
    }
    return true;
}

bool quarry_pose_scene(quarry_posed_scene *scene, quarry_document *document, quarry_job *job) {
    *scene = (quarry_posed_scene){.document = document};
    scene->node_count = count_of(scene, "nodes");
    quarry_builder builder = {.keeps_foreign_textures = true};
    quarry_gltf_parts placed = {0};
    /* What one mesh can't hold is no loss here: the document keeps it. */
    quarry_job silent = *job;
    silent.note = NULL;
    bool ok =
        (quarry_gltf_bake_scene(&builder, &placed, &document->source, &document->nodes, &silent) &&
         quarry_builder_finish(&builder, &scene->mesh, &scene->origin, &silent)) ||
        quarry_fail_with(job, silent.status, silent.message);
    quarry_builder_release(&builder);
    ok = ok && load_parts(scene, &placed, job);
    quarry_free(placed.items);
    return ok;
}

void quarry_posed_scene_release(quarry_posed_scene *scene) {
    for (size_t i = 0; i < scene->part_count; i++) {
        quarry_free(scene->parts[i].indices);
        quarry_free(scene->parts[i].attributes);
    }
    for (size_t i = 0; scene->accessors && i < count_of(scene, "accessors"); i++)
        quarry_free(scene->accessors[i]);
    for (size_t i = 0; scene->skins && i < count_of(scene, "skins"); i++)
        quarry_free(scene->skins[i]);
    quarry_free(scene->accessors);
    quarry_free(scene->element_counts);
    quarry_free(scene->skins);
    quarry_free(scene->parts);
    quarry_free(scene->part_of);
    quarry_free(scene->parents);
    quarry_mesh_release(&scene->mesh);
}
