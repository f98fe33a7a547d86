#include "formats/pieces/piece_files.h"

#include "formats/annex/carry.h"
#include "formats/annex/losses.h"
#include "formats/gltf/glb_surroundings.h"
#include "formats/gltf/private.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/mesh/edit.h"

#include <stdio.h>

typedef struct {
    char text[48];
} piece_name;

static piece_name name_of(const char *prefix, size_t number, const char *suffix) {
    piece_name name;
    snprintf(name.text, sizeof name.text, "%spiece_%zu%s", prefix, number, suffix);
    return name;
}

int quarry_glb_collider_material(quarry_glb *glb, quarry_job *job) {
    json_t *clear = json_pack("{s:s, s:s, s:{s:[i,i,i,i]}}", "name", "collider", "alphaMode",
                              "MASK", "pbrMetallicRoughness", "baseColorFactor", 1, 1, 1, 0);
    return quarry_glb_add(glb, "materials", clear, job);
}

typedef struct {
    quarry_glb *glb;
    json_t *roots;
    const quarry_pieces *pieces;
    quarry_point origin;
    int first_material, collider_material;
    quarry_rays *rays; /* of the source, if it has properties */
} piece_writer;

static bool append_index(json_t *array, json_int_t index, quarry_job *job) {
    return index >= 0 &&
           (json_array_append_new(array, json_integer(index)) == 0 || quarry_fail_memory(job));
}

/* Returns the node, which the builder owns, or NULL. */
static json_t *add_root(const piece_writer *w, size_t number, const char *name, int mesh,
                        quarry_job *job) {
    vec3s centre = w->pieces->fracture.pieces[number].centre;
    const double *origin = w->origin.xyz;
    json_t *node = json_pack("{s:s, s:i, s:[fff]}", "name", name, "mesh", mesh, "translation",
                             origin[0] + centre.x, origin[1] + centre.y, origin[2] + centre.z);
    return append_index(w->roots, quarry_glb_add(w->glb, "nodes", node, job), job) ? node : NULL;
}

static bool add_collider(const piece_writer *w, json_t *node, json_t *facts, size_t number,
                         quarry_job *job) {
    static const char *const affixes[][2] = {
        [QUARRY_ENGINE_GLTF] = {"", "_collider"},
        [QUARRY_ENGINE_GODOT] = {"", "_collider-convcolonly"},
        [QUARRY_ENGINE_UNITY] = {"", "_collider"},
        [QUARRY_ENGINE_UNREAL] = {"UCX_", "_00"},
        [QUARRY_ENGINE_UNITYGLTF] = {"", "_collider"},
    };
    quarry_engine engine = w->pieces->engine;
    piece_name name = name_of(affixes[engine][0], number, affixes[engine][1]);
    int mesh = quarry_glb_add_mesh(w->glb, &w->pieces->colliders[number], name.text,
                                   w->collider_material, job);
    if (mesh < 0 || !quarry_json_put(facts, "collider_mesh", json_integer(mesh), job))
        return false;
    if (engine == QUARRY_ENGINE_GLTF)
        return true;
    if (engine == QUARRY_ENGINE_UNREAL)
        return add_root(w, number, name.text, mesh, job);
    int child = quarry_glb_add(w->glb, "nodes",
                               json_pack("{s:s, s:i}", "name", name.text, "mesh", mesh), job);
    return child >= 0 && quarry_json_put(node, "children", json_pack("[i]", child), job);
}

static int add_piece_mesh(const piece_writer *w, size_t number, const char *name, quarry_job *job) {
    const quarry_mesh *view = &w->pieces->meshes[number];
    if (!w->rays)
        return quarry_glb_add_mesh(w->glb, view, name, w->first_material, job);
    quarry_mesh bare = *view, copy;
    bare.texture_count = 0;
    bool ok = quarry_mesh_copy(&copy, &bare, job) &&
              quarry_carry_properties(&copy, w->pieces->fracture.pieces[number].centre,
                                      &w->pieces->source, w->rays, job);
    int index = ok ? quarry_glb_add_mesh(w->glb, &copy, name, w->first_material, job) : -1;
    quarry_mesh_release(&copy);
    return index;
}

static bool add_piece(const piece_writer *w, size_t number, quarry_job *job) {
    const quarry_fracture *fracture = &w->pieces->fracture;
    piece_name name = name_of("", number, "");
    int mesh = add_piece_mesh(w, number, name.text, job);
    json_t *node = mesh >= 0 ? add_root(w, number, name.text, mesh, job) : NULL;
    if (!node || !quarry_json_put(node, "extras",
                                  json_pack("{s:{s:f, s:[]}}", "quarry", "volume",
                                            fracture->pieces[number].volume, "neighbours"),
                                  job))
        return false;
    json_t *facts = json_object_get(json_object_get(node, "extras"), "quarry");
    const quarry_lists *lists = &fracture->neighbours;
    for (uint32_t i = lists->starts[number]; i < lists->starts[number + 1]; i++)
        if (!append_index(json_object_get(facts, "neighbours"), lists->items[i], job))
            return false;
    return w->pieces->colliders[number].triangle_count == 0 ||
           add_collider(w, node, facts, number, job);
}

bool quarry_glb_add_pieces(quarry_glb *glb, json_t *roots, const quarry_pieces *pieces,
                           quarry_point origin, int first_material, quarry_job *job) {
    piece_writer w = {glb, roots, pieces, origin, first_material, .collider_material = -1};
    bool ok = pieces->engine == QUARRY_ENGINE_GLTF ||
              (w.collider_material = quarry_glb_collider_material(glb, job)) >= 0;
    if (ok && quarry_annex_of(&pieces->source)->property_count > 0)
        ok = (w.rays = quarry_rays_create(&pieces->source, job));
    for (size_t number = 0; ok && number < pieces->fracture.piece_count; number++)
        ok = add_piece(&w, number, job) && quarry_progress(job, NULL, 0.0f);
    quarry_rays_free(w.rays);
    return ok;
}

static bool add_surroundings(quarry_glb *glb, json_t *roots, const quarry_annex *annex,
                             quarry_point origin, int first_material, quarry_job *job) {
    const json_t *nodes = json_object_get(glb->root, "nodes");
    size_t first = json_array_size(nodes);
    bool ok = quarry_glb_add_surroundings(glb, annex, origin, first_material, job);
    for (size_t i = first; ok && i < json_array_size(nodes); i++)
        ok = append_index(roots, (json_int_t)i, job);
    return ok;
}

static bool write_glb(const quarry_pieces *pieces, quarry_point origin, const char *path,
                      quarry_job *job) {
    quarry_glb glb;
    quarry_bytes file = {0};
    json_t *scene = NULL;
    int first_material;
    quarry_mesh look = pieces->fracture.mesh;
    look.annex = pieces->source.annex;
    quarry_warn_of_losses(&look, QUARRY_LOST_PARTS | QUARRY_LOST_PLY_PROPERTIES, path, job);
    bool ok = quarry_glb_start(&glb, false, job);
    /* Nine digits would part the pieces of a model that lies far away. */
    glb.keeps_doubles = !quarry_is_zero_point(origin);
    ok = ok && quarry_glb_set_credit(&glb, quarry_annex_of(&look)->credit, job) &&
         (first_material = quarry_glb_add_materials(&glb, &look, job)) >= 0 &&
         quarry_glb_add(&glb, "scenes", scene = json_pack("{s:[]}", "nodes"), job) >= 0 &&
         quarry_glb_add_pieces(&glb, json_object_get(scene, "nodes"), pieces, origin,
                               first_material, job) &&
         add_surroundings(&glb, json_object_get(scene, "nodes"), quarry_annex_of(&look), origin,
                          first_material, job) &&
         quarry_glb_finish(&glb, &file, job);
    quarry_glb_release(&glb);
    ok = ok ? quarry_file_write(path, file.data, file.size, job) : quarry_blame(job, path);
    quarry_bytes_free(&file);
    return ok;
}

/* Where it lay in the solid, so that the files fit together when they are opened. */
static bool stage_stl(quarry_outputs *outputs, const quarry_pieces *pieces, size_t number,
                      quarry_point origin, const char *folder, quarry_job *job) {
    const quarry_mesh *piece = &pieces->meshes[number];
    quarry_mesh placed = {.vertex_count = piece->vertex_count,
                          .positions = quarry_alloc(piece->vertex_count, sizeof(vec3s), job),
                          .triangle_count = piece->triangle_count,
                          .indices = piece->indices};
    char *path =
        placed.positions ? quarry_path_join(folder, name_of("", number, ".stl").text, job) : NULL;
    for (size_t i = 0; path && i < piece->vertex_count; i++)
        placed.positions[i] =
            glms_vec3_add(piece->positions[i], pieces->fracture.pieces[number].centre);
    bool ok = path && quarry_mesh_stage(outputs, &placed, origin, path, job);
    quarry_free(path);
    quarry_free(placed.positions);
    return ok;
}

static bool write_folder(const quarry_pieces *pieces, quarry_point origin, const char *folder,
                         quarry_job *job) {
    quarry_warn_of_losses(&pieces->source, QUARRY_LOST_ALL, folder, job);
    quarry_outputs outputs = {.set = "pieces"};
    bool ok = true;
    for (size_t number = 0; ok && number < pieces->fracture.piece_count; number++)
        ok = stage_stl(&outputs, pieces, number, origin, folder, job) &&
             quarry_progress(job, NULL, 0.0f);
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}

bool quarry_check_pieces_output(const char *path, quarry_engine engine, quarry_job *job) {
    if (quarry_means_folder(path) && engine != QUARRY_ENGINE_GLTF)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: --engine arranges a GLB, so it can't go with a folder of STL files",
                           path);
    if (quarry_means_folder(path))
        return quarry_check_output_folder(path, job);
    if (!quarry_ends_with(path, ".glb"))
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "%s: pieces go into a .glb, or as STL files into a folder such as pieces/", path);
    return quarry_check_output_file(path, job);
}

bool quarry_pieces_write(const quarry_pieces *pieces, quarry_point origin, const char *path,
                         quarry_job *job) {
    return quarry_means_folder(path) ? write_folder(pieces, origin, path, job)
                                     : write_glb(pieces, origin, path, job);
}
