#include "jobs/mesh/mesh_files.h"

#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/scene_file.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "jobs/mesh/source.h"
#include "scene/statue/pieces.h"

/* Takes the reference to `members`. */
static bool add_members(json_t *report, json_t *members, quarry_job *job) {
    return json_object_update_new(report, members) == 0 || quarry_fail_memory(job);
}

static json_t *pack_point(quarry_point point) {
    return json_pack("[fff]", point.xyz[0], point.xyz[1], point.xyz[2]);
}

/* Edges, area and volume are those of `surface`. */
static bool add_measures(json_t *report, const quarry_mesh *mesh, const quarry_mesh *surface,
                         quarry_point origin, quarry_job *job) {
    quarry_measures measures;
    if (!quarry_mesh_measure(&measures, surface, job))
        return false;
    quarry_box bounds = quarry_mesh_bounds(mesh);
    const struct {
        const char *key;
        size_t value;
    } counts[] = {
        {"triangles", mesh->triangle_count},
        {"vertices", mesh->vertex_count},
        {"welded_vertices", measures.welded_vertices},
        {"parts", measures.parts},
        {"open_edges", measures.open_edges},
        {"nonmanifold_edges", measures.nonmanifold_edges},
        {"flipped_edges", measures.flipped_edges},
        {"materials", mesh->material_count},
        {"textures", mesh->texture_count},
    };
    for (size_t i = 0; i < QUARRY_COUNT(counts); i++) {
        if (!add_members(report, json_pack("{s:I}", counts[i].key, (json_int_t)counts[i].value),
                         job))
            return false;
    }
    json_t *members = json_pack(
        "{s:b, s:b, s:b, s:b, s:b, s:f, s:f, s:[oo]}", "normals", mesh->normals != NULL, "uvs",
        mesh->uvs != NULL, "colors", mesh->colors != NULL, "closed", quarry_is_closed(&measures),
        "watertight", measures.edges > 0 && measures.border_edges == 0, "area", measures.area,
        "volume", measures.volume, "bounds", pack_point(quarry_point_at(origin, bounds.min)),
        pack_point(quarry_point_at(origin, bounds.max)));
    return add_members(report, members, job);
}

/* Keys, so that a name that is used twice is listed once. */
static bool add_name(json_t *names, const char *name, quarry_job *job) {
    json_t *text = quarry_json_name(name);
    return !text || json_object_set_new_nocheck(names, name, text) == 0 || quarry_fail_memory(job);
}

static bool add_name_list(json_t *report, const char *key, json_t *names, quarry_job *job) {
    json_t *list = json_array(), *text;
    const char *name;
    bool ok = true;
    json_object_foreach(names, name, text) ok &= json_array_append(list, text) == 0;
    return add_members(report, json_pack("{s:o}", key, list), job) &&
           (ok || quarry_fail_memory(job));
}

static bool add_names(json_t *report, const quarry_mesh *mesh, const quarry_bytes *node_names,
                      quarry_job *job) {
    json_t *nodes = json_object(), *materials = json_object();
    const char *names = (const char *)node_names->data;
    bool ok = true;
    for (size_t at = 0; ok && at < node_names->size; at += strlen(names + at) + 1)
        ok = add_name(nodes, names + at, job);
    for (size_t i = 0; ok && i < mesh->material_count; i++)
        ok = add_name(materials, mesh->materials[i].name, job);
    ok = ok && add_name_list(report, "node_names", nodes, job) &&
         add_name_list(report, "material_names", materials, job);
    json_decref(nodes);
    json_decref(materials);
    return ok;
}

static bool add_landmarks(json_t *report, const quarry_scene *scene, quarry_job *job) {
    static const char prefix[] = "landmarks.";
    json_t *landmarks = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < scene->numbers_count; i++) {
        const quarry_scene_numbers *numbers = &scene->numbers[i];
        if (strncmp(numbers->name, prefix, strlen(prefix)) != 0)
            continue;
        json_t *value = numbers->count == 1 ? json_real(numbers->values[0])
                                            : quarry_json_floats(numbers->values, numbers->count);
        ok = add_members(landmarks, json_pack("{s:o}", numbers->name + strlen(prefix), value), job);
    }
    if (ok && json_object_size(landmarks) > 0)
        ok = add_members(report, json_pack("{s:O}", "landmarks", landmarks), job);
    json_decref(landmarks);
    return ok;
}

/* The skin of a broken statue and the walls of its wounds, without the walls between its pieces. It
 * uses up the indices of the scene. */
static bool gather_surface(quarry_mesh *surface, quarry_scene *scene, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count && scene->meshes[i].pieces; i++) {
        const quarry_scene_mesh *mesh = &scene->meshes[i];
        quarry_mesh shown = {.vertex_count = mesh->vertex_count,
                             .positions = mesh->positions,
                             .indices = mesh->indices};
        for (const uint32_t *corners = mesh->indices;
             corners < mesh->indices + 3 * mesh->triangle_count; corners += 3)
            if (i == 0 || mesh->pieces[corners[0]].other == QUARRY_NO_PIECE)
                memmove(shown.indices + 3 * shown.triangle_count++, corners, 3 * sizeof *corners);
        ok = quarry_mesh_append(surface, &shown, job);
    }
    return ok;
}

static bool add_scene(json_t *report, quarry_mesh *surface, const char *path, quarry_job *job) {
    quarry_scene scene;
    if (!quarry_scene_read(&scene, path, job))
        return false;
    bool ok =
        add_members(report, json_pack("{s:s}", "kind", quarry_scene_kind_name(scene.kind)), job) &&
        add_landmarks(report, &scene, job) && gather_surface(surface, &scene, job);
    if (ok && scene.recipe)
        ok = add_members(report, json_pack("{s:o}", "recipe", json_loads(scene.recipe, 0, NULL)),
                         job);
    quarry_scene_release(&scene);
    return ok;
}

bool quarry_describe_file(json_t *report, const char *path, quarry_job *job) {
    json_t *facts = json_pack("{s:s}", "kind", "mesh");
    quarry_mesh mesh = {0}, surface = {0};
    quarry_point origin;
    quarry_selection everything = {0};
    bool ok =
        (facts || quarry_fail_memory(job)) &&
        (!quarry_is_scene_file(path) || add_scene(facts, &surface, path, job)) &&
        quarry_mesh_read_selection(&mesh, &origin, &everything, path, job) &&
        add_measures(facts, &mesh, surface.triangle_count > 0 ? &surface : &mesh, origin, job) &&
        add_names(facts, &mesh, &everything.node_names, job) &&
        add_members(report, json_incref(facts), job);
    quarry_mesh_release(&mesh);
    quarry_mesh_release(&surface);
    quarry_selection_release(&everything);
    json_decref(facts);
    return ok;
}

static bool convert_document(quarry_convert_report *report, quarry_mesh_source *source,
                             quarry_job *job) {
    quarry_document document;
    bool ok = quarry_source_document(&document, source, job) &&
              quarry_write_document(&document, source, job);
    *report = (quarry_convert_report){document.triangle_count, document.vertex_count};
    quarry_document_release(&document);
    return ok;
}

static bool convert_mesh(quarry_convert_report *report, quarry_mesh_source *source,
                         quarry_job *job) {
    quarry_mesh mesh;
    quarry_point origin;
    bool ok = quarry_source_mesh(&mesh, &origin, source, job) &&
              quarry_progress(job, "Writing", 0) &&
              quarry_mesh_write_local(&mesh, origin, source->output, job);
    *report = (quarry_convert_report){mesh.triangle_count, mesh.vertex_count};
    quarry_mesh_release(&mesh);
    return ok;
}

bool quarry_convert_file(quarry_convert_report *report, const char *input, const char *output,
                         quarry_job *job) {
    quarry_mesh_source source;
    bool ok =
        quarry_mesh_source_open(&source, input, output, job) &&
        (quarry_keeps_document(&source) ? convert_document : convert_mesh)(report, &source, job);
    quarry_mesh_source_release(&source);
    return ok;
}
