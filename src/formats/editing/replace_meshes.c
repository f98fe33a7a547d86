#include "formats/editing/put_back.h"

#include "formats/gltf/json_walk.h"
#include "formats/gltf/read/primitive.h"

static json_t *item_at(const json_t *root, const char *list, size_t index) {
    return json_array_get(json_object_get(root, list), index);
}

static bool append(json_t *object, const char *key, json_t *item, quarry_job *job) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_array_append_new(json_object_get(object, key), item) == 0 ||
           quarry_fail_memory(job);
}

static bool has_points_or_lines(const quarry_gltf *source, const json_t *mesh) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        if (quarry_gltf_declared_triangles(source, json_array_get(primitives, i)) == 0)
            return true;
    }
    return false;
}

static bool keep_points_and_lines(json_t *mesh, const json_t *old, quarry_document *document,
                                  quarry_job *job) {
    const json_t *primitives = json_object_get(old, "primitives");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(primitives); i++) {
        if (quarry_gltf_declared_triangles(&document->source, json_array_get(primitives, i)) > 0)
            continue;
        json_t *copy = json_deep_copy(json_array_get(primitives, i));
        ok = append(mesh, "primitives", copy, job) && quarry_copy_primitive(document, copy, job);
    }
    return ok;
}

/* Like the old mesh, with no primitives. */
static json_t *start_mesh(const json_t *old) {
    json_t *mesh = json_deep_copy(old);
    json_object_del(mesh, "primitives");
    return mesh;
}

static bool add_drafts(json_t *mesh, const quarry_scene_edit *edit, size_t first_part,
                       size_t end_part, quarry_job *job) {
    for (size_t part = first_part; part < end_part; part++) {
        for (const quarry_draft *draft = edit->drafts[part]; draft; draft = draft->next) {
            json_t *primitive = quarry_draft_store(draft, &edit->scene->document->glb, job);
            if (!primitive || !append(mesh, "primitives", primitive, job))
                return false;
        }
    }
    return true;
}

/* Gives a node the mesh, in the place `index` unless that is SIZE_MAX. An empty one is none. */
static bool give_mesh(json_t *node, json_t *mesh, size_t index, quarry_glb *glb, quarry_job *job) {
    if (!json_object_get(mesh, "primitives")) {
        json_object_del(node, "mesh");
        json_object_del(node, "skin");
        json_object_del(node, "weights");
        return true;
    }
    if (index != SIZE_MAX)
        json_array_set(json_object_get(glb->root, "meshes"), index, mesh);
    int place =
        index != SIZE_MAX ? (int)index : quarry_glb_add(glb, "meshes", json_incref(mesh), job);
    return place >= 0 && quarry_json_put(node, "mesh", json_integer(place), job);
}

static bool set_offset(json_t *node, quarry_point offset, quarry_job *job) {
    static const char *const transforms[] = {"matrix", "translation", "rotation", "scale"};
    for (size_t i = 0; i < QUARRY_COUNT(transforms); i++)
        json_object_del(node, transforms[i]);
    return quarry_is_zero_point(offset) ||
           quarry_json_put(node, "translation",
                           json_pack("[fff]", offset.xyz[0], offset.xyz[1], offset.xyz[2]), job);
}

/* Adds a root to each scene that shows the node. */
static bool add_root_beside(const quarry_posed_scene *scene, size_t node, int root,
                            quarry_job *job) {
    while (scene->parents[node] != QUARRY_NO_INDEX)
        node = scene->parents[node];
    const json_t *scenes = json_object_get(scene->document->glb.root, "scenes");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(scenes); i++) {
        const json_t *roots = json_object_get(json_array_get(scenes, i), "nodes");
        bool shows = false;
        for (size_t j = 0; j < json_array_size(roots); j++)
            shows |= quarry_gltf_size(json_array_get(roots, j), SIZE_MAX) == node;
        ok = !shows || append(json_array_get(scenes, i), "nodes", json_integer(root), job);
    }
    return ok;
}

/* Returns the node that is to hold a joined surface: its own, if that can take the common frame
 * without moving anything else, and otherwise a new one of the same name. NULL on failure. */
static json_t *holder_of(const quarry_scene_edit *edit, size_t index, bool has_lines,
                         quarry_job *job) {
    const quarry_posed_scene *scene = edit->scene;
    quarry_glb *glb = &scene->document->glb;
    const quarry_node_edit *change = &edit->nodes[index];
    const quarry_affine *worlds = scene->document->nodes.worlds,
                        identity = quarry_affine_identity();
    json_t *node = item_at(glb->root, "nodes", index);
    if (!change->is_joined || quarry_affine_equal(&change->frame, &worlds[index]))
        return node;
    uint32_t parent = scene->parents[index], host = change->host;
    bool is_bare = !has_lines && !json_object_get(node, "children") &&
                   !json_object_get(node, "camera") && !json_object_get(node, "extensions");
    if (is_bare && quarry_affine_equal(parent == QUARRY_NO_INDEX ? &identity : &worlds[parent],
                                       host == QUARRY_NO_INDEX ? &identity : &worlds[host]))
        return set_offset(node, change->offset, job) ? node : NULL;

    json_t *holder = json_pack("{s:O*}", "name", json_object_get(node, "name"));
    int added = quarry_glb_add(glb, "nodes", holder, job);
    bool ok = added >= 0 && set_offset(holder, change->offset, job) &&
              (host == QUARRY_NO_INDEX ? add_root_beside(scene, index, added, job)
                                       : append(item_at(glb->root, "nodes", host), "children",
                                                json_integer(added), job));
    return ok ? holder : NULL;
}

/* `users` counts the nodes of each mesh. A mesh that has one keeps its place. */
static bool replace_mesh(const quarry_scene_edit *edit, size_t first_part, size_t end_part,
                         const size_t *users, quarry_job *job) {
    quarry_document *document = edit->scene->document;
    size_t index = edit->scene->parts[first_part].placed.node;
    json_t *node = item_at(document->glb.root, "nodes", index);
    size_t old_index = quarry_gltf_size_at(node, "mesh", 0);
    const json_t *old = item_at(document->source.root, "meshes", old_index);
    json_t *holder = holder_of(edit, index, has_points_or_lines(&document->source, old), job);
    json_t *mesh = start_mesh(old), *rest = holder == node ? json_incref(mesh) : start_mesh(old);
    bool ok = holder && ((mesh && rest) || quarry_fail_memory(job)) &&
              add_drafts(mesh, edit, first_part, end_part, job) &&
              keep_points_and_lines(rest, old, document, job) &&
              give_mesh(holder, mesh, users[old_index] == 1 ? old_index : SIZE_MAX, &document->glb,
                        job) &&
              (holder == node || give_mesh(node, rest, SIZE_MAX, &document->glb, job));
    json_decref(mesh);
    json_decref(rest);
    return ok;
}

/* These point at meshes, materials or textures by their places, where renumbering would not look.
 */
static bool has_pointers(const json_t *root) {
    static const char *const kinds[] = {"animation_pointer", "interactivity", QUARRY_METADATA,
                                        "mesh_features", "VRM"};
    const json_t *used = json_object_get(root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        for (size_t kind = 0; name && kind < QUARRY_COUNT(kinds); kind++) {
            if (strstr(name, kinds[kind]))
                return true;
        }
    }
    return false;
}

/* Drops the items of `list` that the edit put out of use. Those that never had a user stay. */
static bool drop_leftovers(quarry_document *document, const char *list, const char *users,
                           const char *key, quarry_job *job) {
    size_t count = json_array_size(json_object_get(document->glb.root, list));
    size_t old_count = json_array_size(json_object_get(document->source.root, list));
    size_t *uses = quarry_count_references(document->source.root, list, users, key, job);
    bool *spared = quarry_alloc(count, sizeof *spared, job);
    for (size_t i = 0; uses && spared && i < old_count && i < count; i++)
        spared[i] = uses[i] == 0;
    bool ok =
        uses && spared && quarry_prune_list(document->glb.root, list, users, key, spared, job);
    quarry_free(uses);
    quarry_free(spared);
    return ok;
}

bool quarry_replace_meshes(const quarry_scene_edit *edit, quarry_job *job) {
    const quarry_posed_scene *scene = edit->scene;
    quarry_document *document = scene->document;
    size_t *users = quarry_count_references(document->source.root, "meshes", "nodes", "mesh", job);
    bool ok = users != NULL, is_any_changed = false;
    for (size_t first = 0, end = 0; ok && first < scene->part_count; first = end) {
        size_t node = scene->parts[first].placed.node;
        bool has_changed = edit->nodes[node].has_changed;
        while (end < scene->part_count && scene->parts[end].placed.node == node)
            has_changed |= edit->balances[end++] != 0;
        ok = !has_changed || replace_mesh(edit, first, end, users, job);
        is_any_changed |= has_changed;
    }
    quarry_free(users);
    if (!ok || !is_any_changed || has_pointers(document->source.root))
        return ok;
    document->has_leftovers = true;
    return drop_leftovers(document, "meshes", "nodes", "mesh", job) &&
           drop_leftovers(document, "materials", "meshes", "material", job);
}
