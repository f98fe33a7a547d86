#include "formats/editing/edit.h"

#include "formats/editing/apart.h"
#include "formats/editing/put_back.h"
#include "geometry/mesh/edit.h"
#include "geometry/rays/crossings.h"

#include <stdlib.h>

enum {
    MOST_CROSSINGS_LOOKED_AT = 100000
};

typedef struct {
    quarry_posed_scene scene;
    quarry_scene_edit edit;
    /* For each of the scene's vertices and parts, one more than its place in the piece, or 0. */
    uint32_t *vertex_places, *part_places;
} editing;

static bool take_vertices(quarry_piece *piece, editing *work, quarry_job *job) {
    const quarry_mesh *whole = &work->scene.mesh;
    quarry_mesh *mesh = &piece->mesh;
    uint32_t *sources = quarry_alloc(mesh->triangle_count, 3 * sizeof *sources, job);
    mesh->indices = quarry_alloc(mesh->triangle_count, 3 * sizeof *mesh->indices, job);
    bool ok = sources && mesh->indices;
    for (size_t corner = 0; ok && corner < 3 * mesh->triangle_count; corner++) {
        uint32_t vertex = whole->indices[3 * (size_t)piece->triangles[corner / 3] + corner % 3];
        if (!work->vertex_places[vertex]) {
            sources[mesh->vertex_count++] = vertex;
            work->vertex_places[vertex] = (uint32_t)mesh->vertex_count;
        }
        mesh->indices[corner] = work->vertex_places[vertex] - 1;
    }
    ok = ok && quarry_mesh_gather_vertices(mesh, whole, sources, job);
    quarry_free(sources);
    return ok;
}

/* Each part gets a material of its own, by which its triangles are known after the edit. */
static bool take_materials(quarry_piece *piece, editing *work, quarry_job *job) {
    const quarry_mesh *whole = &work->scene.mesh;
    quarry_mesh *mesh = &piece->mesh;
    size_t capacity = 0;
    mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job);
    for (size_t t = 0; mesh->triangle_materials && t < mesh->triangle_count; t++) {
        uint32_t part = work->scene.part_of[piece->triangles[t]];
        if (!work->part_places[part]) {
            if (!quarry_reserve(&mesh->materials, &capacity, mesh->material_count + 1,
                                sizeof *mesh->materials, job))
                return false;
            uint32_t own =
                whole->triangle_materials ? whole->triangle_materials[piece->triangles[t]] : 0;
            quarry_material *material = &mesh->materials[mesh->material_count++];
            *material = whole->material_count ? whole->materials[own] : quarry_default_material();
            material->part = part + 1;
            work->part_places[part] = (uint32_t)mesh->material_count;
        }
        mesh->triangle_materials[t] = work->part_places[part] - 1;
    }
    for (size_t i = 0; i < mesh->material_count; i++)
        work->part_places[mesh->materials[i].part - 1] = 0;
    return mesh->triangle_materials != NULL;
}

/* Lends the piece the textures that it uses. */
static bool borrow_textures(quarry_mesh *mesh, const quarry_mesh *whole, quarry_job *job) {
    uint32_t *places = quarry_alloc(whole->texture_count, sizeof *places, job);
    mesh->textures = quarry_alloc(whole->texture_count, sizeof *mesh->textures, job);
    bool ok = places && mesh->textures;
    for (size_t i = 0; ok && i < mesh->material_count * QUARRY_MAP_COUNT; i++) {
        uint32_t *map = &mesh->materials[i / QUARRY_MAP_COUNT].maps[i % QUARRY_MAP_COUNT];
        if (*map == QUARRY_NO_INDEX)
            continue;
        if (!places[*map]) {
            mesh->textures[mesh->texture_count++] = whole->textures[*map];
            places[*map] = (uint32_t)mesh->texture_count;
        }
        *map = places[*map] - 1;
    }
    quarry_free(places);
    return ok;
}

static bool find_crossing(bool *crosses, const quarry_piece *piece, const quarry_posed_scene *scene,
                          quarry_job *job) {
    *crosses = false;
    quarry_crossings crossings = {0};
    if (quarry_deforms(&scene->parts[scene->part_of[piece->triangles[0]]]) &&
        !quarry_find_crossings(&crossings, piece->rays, MOST_CROSSINGS_LOOKED_AT, job))
        return false;
    for (size_t i = 0; !crossings.too_many && !*crosses && i < crossings.count; i++)
        *crosses = quarry_triangles_move_apart(scene, piece->triangles[crossings.pairs[i][0]],
                                               piece->triangles[crossings.pairs[i][1]]);
    quarry_free(crossings.pairs);
    return true;
}

static bool edit_piece(editing *work, quarry_piece *piece, quarry_surface *surface,
                       quarry_surface_editor *edit, void *user, quarry_job *job) {
    const quarry_posed_scene *scene = &work->scene;
    size_t node = scene->parts[scene->part_of[piece->triangles[0]]].placed.node;
    const json_t *nodes = json_object_get(scene->document->source.root, "nodes");
    surface->name = quarry_gltf_text_at(json_array_get(nodes, node), "name");
    surface->stays = false;
    bool ok = take_vertices(piece, work, job) && take_materials(piece, work, job) &&
              borrow_textures(&piece->mesh, &scene->mesh, job) &&
              (piece->rays = quarry_rays_create(&piece->mesh, job)) &&
              find_crossing(&surface->crosses_itself, piece, scene, job) &&
              quarry_mesh_copy(&surface->mesh, &piece->mesh, job) && edit(user, surface, job);
    /* The materials that mark the parts are no reason to paint a plain model. */
    if (scene->mesh.material_count == 0 && !scene->mesh.colors) {
        quarry_free(surface->mesh.colors);
        surface->mesh.colors = NULL;
    }
    ok = ok &&
         quarry_put_back(&work->edit, piece, surface->stays ? &piece->mesh : &surface->mesh, job);
    piece->mesh.texture_count = 0;
    quarry_mesh_release(&piece->mesh);
    quarry_mesh_release(&surface->mesh);
    quarry_rays_free(piece->rays);
    return ok;
}

static int compare_pieces(const void *first, const void *second) {
    const quarry_piece *a = first, *b = second;
    if (a->mesh.triangle_count != b->mesh.triangle_count)
        return a->mesh.triangle_count < b->mesh.triangle_count ? -1 : 1;
    return (a->triangles > b->triangles) - (a->triangles < b->triangles);
}

static bool edit_pieces(editing *work, const quarry_lists *lists, size_t list_count,
                        quarry_surface_editor *edit, void *user, quarry_job *job) {
    quarry_surface surface = {.origin = work->scene.origin,
                              .triangles_ahead = lists->starts[list_count]};
    for (size_t i = 0; i < list_count; i++)
        surface.count += lists->starts[i + 1] > lists->starts[i];
    if (surface.count == 0)
        return quarry_fail(job, QUARRY_BAD_MESH, "every node of it is scaled to nothing");
    quarry_piece *pieces = quarry_alloc(surface.count, sizeof *pieces, job), *next = pieces;
    if (!pieces)
        return false;
    for (size_t i = 0; i < list_count; i++) {
        size_t size = lists->starts[i + 1] - lists->starts[i];
        if (size > 0)
            *next++ = (quarry_piece){{.triangle_count = size},
                                     .triangles = lists->items + lists->starts[i]};
    }
    qsort(pieces, surface.count, sizeof *pieces, compare_pieces);
    bool ok = true;
    for (; ok && surface.index < surface.count; surface.index++) {
        size_t size = pieces[surface.index].mesh.triangle_count;
        ok = edit_piece(work, &pieces[surface.index], &surface, edit, user, job);
        surface.triangles_ahead -= size;
    }
    quarry_free(pieces);
    return ok;
}

bool quarry_document_edit(quarry_document *document, quarry_surface_editor *edit, void *user,
                          quarry_job *job) {
    editing work = {0};
    quarry_lists lists = {0};
    size_t list_count = 0;
    size_t scene_count = json_array_size(json_object_get(document->source.root, "scenes"));
    if (scene_count > 1)
        quarry_note(job, "the file has %zu scenes; only its default one is changed", scene_count);
    bool ok =
        quarry_pose_scene(&work.scene, document, job) &&
        quarry_scene_edit_start(&work.edit, &work.scene, job) &&
        (work.vertex_places = quarry_alloc(work.scene.mesh.vertex_count, sizeof(uint32_t), job)) &&
        (work.part_places = quarry_alloc(work.scene.part_count, sizeof(uint32_t), job)) &&
        quarry_find_moving_pieces(&lists, &list_count, &work.scene, job) &&
        edit_pieces(&work, &lists, list_count, edit, user, job) &&
        quarry_replace_meshes(&work.edit, job);
    quarry_lists_release(&lists);
    quarry_free(work.vertex_places);
    quarry_free(work.part_places);
    quarry_scene_edit_release(&work.edit);
    quarry_posed_scene_release(&work.scene);
    return ok;
}
