#include "formats/editing/put_back.h"

#include "formats/editing/apart.h"
#include "formats/editing/frames.h"
#include "formats/editing/fresh_labels.h"
#include "formats/editing/fresh_material.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/tangents.h"
#include "geometry/mesh/weld.h"
#include "geometry/transfer/material_sample.h"

#include <stdio.h>

/* A share of the way from a corner to its triangle's centre, which tells the side of a seam. */
static const float INWARD = 0.02f;

bool quarry_scene_edit_start(quarry_scene_edit *edit, const quarry_posed_scene *scene,
                             quarry_job *job) {
    edit->scene = scene;
    edit->nodes = quarry_alloc(scene->node_count, sizeof *edit->nodes, job);
    edit->drafts = quarry_alloc(scene->part_count, sizeof(quarry_draft *), job);
    edit->balances = quarry_alloc(scene->part_count, sizeof *edit->balances, job);
    for (size_t i = 0; edit->nodes && i < scene->part_count; i++)
        edit->nodes[scene->parts[i].placed.node].frame = scene->parts[i].placed.world;
    return edit->nodes && edit->drafts && edit->balances;
}

void quarry_scene_edit_release(quarry_scene_edit *edit) {
    for (size_t i = 0; edit->drafts && i < edit->scene->part_count; i++) {
        for (quarry_draft *draft = edit->drafts[i], *next; draft; draft = next) {
            next = draft->next;
            quarry_draft_release(draft);
            quarry_free(draft);
        }
    }
    quarry_free(edit->nodes);
    quarry_free(edit->drafts);
    quarry_free(edit->balances);
}

/* A row that a draft has for one of the result's vertices. */
typedef struct {
    const quarry_draft *draft;
    const quarry_spot *side;
    uint32_t row;
    uint32_t next; /* one more than the place of the vertex's next, or 0 */
} drafted_vertex;

typedef struct {
    uint32_t part, material; /* the result's */
    int baked;
    quarry_draft *draft;
} fresh_surface;

typedef struct {
    quarry_scene_edit *edit;
    const quarry_piece *piece;
    const quarry_mesh *result;
    quarry_mesh framed; /* the result, with tangents if the maps of its patches may need them */
    uint32_t *owners;   /* of each triangle */
    uint32_t *welded;   /* for each vertex, the first at its position */
    quarry_spot *sides; /* of each corner */
    quarry_spot *sites; /* of each vertex that is the first at its position */
    uint32_t *latest;   /* for each vertex, as `next` in `drafted` */
    drafted_vertex *drafted;
    fresh_surface *fresh;
    size_t drafted_count, drafted_capacity, fresh_count, fresh_capacity;
} placing;

/* QUARRY_NO_INDEX for a triangle of a new surface. */
static uint32_t stated_part(const quarry_mesh *mesh, size_t triangle) {
    return mesh->material_count ? mesh->materials[quarry_material_number(mesh, triangle)].part - 1
                                : QUARRY_NO_INDEX;
}

/* The same whichever corner comes first. */
static uint64_t digest_triangle(const quarry_mesh *mesh, size_t triangle) {
    uint64_t sum = 0;
    for (int first = 0; first < 3; first++) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = glms_vec3_adds(quarry_mesh_corner(mesh, triangle, (first + i) % 3), 0);
        sum += quarry_digest(QUARRY_EMPTY_DIGEST, corners, sizeof corners);
    }
    return sum;
}

/* Returns whether any triangle changed. */
static bool balance(quarry_scene_edit *edit, const quarry_piece *piece, const quarry_mesh *result) {
    uint64_t total = 0;
    const quarry_mesh *meshes[] = {&piece->mesh, result};
    for (int side = 0; side < 2; side++) {
        for (size_t t = 0; t < meshes[side]->triangle_count; t++) {
            uint32_t part = stated_part(meshes[side], t);
            uint64_t digest = digest_triangle(meshes[side], t);
            if (part != QUARRY_NO_INDEX) {
                edit->balances[part] += side ? -digest : digest;
                total += (side ? -digest : digest) * (2 * (uint64_t)part + 1);
            } else {
                total += digest;
            }
        }
    }
    return total != 0;
}

/* The point of the piece's triangle that stands for `point`. */
static quarry_spot spot_in(const placing *work, uint32_t triangle, vec3s point) {
    const quarry_mesh *mesh = &work->piece->mesh;
    uint32_t in_scene = work->piece->triangles[triangle];
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = quarry_mesh_corner(mesh, triangle, i);
        if (glms_vec3_eqv(corners[i], point))
            return quarry_spot_at(work->edit->scene, in_scene, i);
    }
    vec3s normal = quarry_mesh_face_normal(mesh, triangle);
    float shares[3], total = 0;
    for (int i = 0; i < 3; i++) {
        vec3s area = quarry_area_normal(point, corners[(i + 1) % 3], corners[(i + 2) % 3]);
        total += shares[i] = fmaxf(glms_vec3_dot(area, normal), 0);
    }
    total = isnormal(total) ? total : INFINITY;
    return quarry_spot_on(work->edit->scene, in_scene, shares[1] / total, shares[2] / total);
}

static void locate_triangle(placing *work, size_t triangle) {
    const quarry_rays *rays = work->piece->rays;
    vec3s centre = quarry_mesh_centroid(work->result, triangle);
    uint32_t below = quarry_rays_nearest(rays, centre, INFINITY).triangle;
    below = below == QUARRY_NO_INDEX ? 0 : below;
    uint32_t owner = stated_part(work->result, triangle);
    work->owners[triangle] =
        owner != QUARRY_NO_INDEX ? owner : stated_part(&work->piece->mesh, below);
    for (int corner = 0; corner < 3; corner++) {
        vec3s point = quarry_mesh_corner(work->result, triangle, corner);
        quarry_spot *side = &work->sides[3 * triangle + corner];
        *side = spot_in(work, below, point);
        if (quarry_is_at_vertex(side))
            continue;
        uint32_t near =
            quarry_rays_nearest(rays, glms_vec3_lerp(point, centre, INWARD), INFINITY).triangle;
        if (near != QUARRY_NO_INDEX)
            *side = spot_in(work, near, point);
    }
}

static void find_sites(placing *work) {
    const quarry_mesh *result = work->result;
    size_t corner_count = 3 * result->triangle_count;
    for (size_t corner = 0; corner < corner_count; corner++) {
        quarry_spot *site = &work->sites[work->welded[result->indices[corner]]];
        if (!site->part && quarry_is_at_vertex(&work->sides[corner]))
            *site = work->sides[corner];
    }
    for (size_t corner = 0; corner < corner_count; corner++) {
        quarry_spot *site = &work->sites[work->welded[result->indices[corner]]];
        if (site->part)
            continue;
        vec3s point = result->positions[result->indices[corner]];
        quarry_nearest near = quarry_rays_nearest(work->piece->rays, point, INFINITY);
        *site = near.triangle == QUARRY_NO_INDEX
                    ? work->sides[corner]
                    : quarry_spot_on(work->edit->scene, work->piece->triangles[near.triangle],
                                     near.u, near.v);
    }
}

static quarry_draft *add_draft(placing *work, uint32_t part, bool is_fresh, quarry_job *job) {
    quarry_draft *draft = quarry_alloc(1, sizeof *draft, job);
    if (!draft)
        return NULL;
    bool ok = quarry_draft_start(draft, &work->edit->scene->parts[part],
                                 is_fresh ? &work->framed : NULL, job);
    quarry_draft **last = &work->edit->drafts[part];
    while (*last)
        last = &(*last)->next;
    *last = draft;
    return ok ? draft : NULL;
}

static const json_t *old_primitive(const placing *work, uint32_t part) {
    return work->edit->scene->parts[part].placed.primitive;
}

static bool are_alike(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

static bool looked_alike(const placing *work, uint32_t part, uint32_t other) {
    const json_t *a = old_primitive(work, part), *b = old_primitive(work, other);
    return a == b ||
           (are_alike(json_object_get(a, "material"), json_object_get(b, "material")) &&
            are_alike(quarry_gltf_extension(a, QUARRY_VARIANTS),
                      quarry_gltf_extension(b, QUARRY_VARIANTS)) &&
            (!(quarry_has_label_maps(a) || quarry_has_label_maps(b)) ||
             are_alike(json_object_get(a, "extensions"), json_object_get(b, "extensions"))));
}

typedef struct {
    quarry_document *document; /* first, for quarry_load_document_map */
    const placing *work;
    uint32_t part;
} old_look;

static bool had_look(const void *user, size_t triangle) {
    const old_look *look = user;
    return looked_alike(look->work, look->part, look->work->owners[triangle]);
}

static bool find_old_uv(vec2s *uv, const void *user, const quarry_nearest *point, size_t set) {
    const placing *work = ((const old_look *)user)->work;
    if (!looked_alike(work, ((const old_look *)user)->part,
                      stated_part(&work->piece->mesh, point->triangle)))
        return false;
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%zu", set);
    quarry_attribute like = {.format = {name, .components = 2}, .target = QUARRY_NO_TARGET};
    quarry_spot spot = quarry_spot_on(work->edit->scene, work->piece->triangles[point->triangle],
                                      point->u, point->v);
    return quarry_spot_value(uv->raw, &spot, &like);
}

static bool paint_variants(quarry_draft *draft, quarry_document *document, quarry_rebaking *surface,
                           quarry_job *job) {
    const json_t *mappings = json_object_get(draft->variants, "mappings");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(mappings); i++) {
        json_t *index = json_object_get(json_array_get(mappings, i), "material");
        int fresh;
        ok = quarry_fresh_material(&fresh, document, index, -1, NULL, surface, job);
        if (ok && fresh >= 0)
            json_integer_set(index, fresh);
    }
    return ok;
}

/* Parts share the maps that were baked, and the new material if they shared the old one. A part
 * with variants takes neither those maps nor new vertex colours, which show only its default
 * material. */
static bool paint(placing *work, fresh_surface *added, quarry_job *job) {
    quarry_document *document = work->edit->scene->document;
    quarry_draft *draft = added->draft;
    for (const fresh_surface *other = work->fresh; other < added; other++) {
        if (other->material != added->material)
            continue;
        added->baked = other->baked;
        if (looked_alike(work, added->part, other->part)) {
            draft->material = other->draft->material;
            json_decref(draft->variants);
            draft->variants = json_incref(other->draft->variants);
            draft->labels = json_incref(other->draft->labels);
            return true;
        }
    }
    bool is_plain = quarry_is_plain(work->result, added->material);
    if (added->baked < 0 && !is_plain && !draft->variants &&
        (added->baked = quarry_add_baked_material(document, work->result, added->material, job)) <
            0)
        return false;
    quarry_mesh mesh = work->framed;
    mesh.colors = draft->variants ? NULL : mesh.colors;
    quarry_rebaking surface = {&mesh,
                               added->material,
                               is_plain && mesh.uvs,
                               &work->piece->mesh,
                               work->piece->rays,
                               had_look,
                               find_old_uv,
                               quarry_load_document_map,
                               quarry_store_document_map,
                               .user = &(old_look){document, work, added->part}};
    const quarry_gltf_part *old = &draft->part->placed;
    bool ok = quarry_fresh_material(
                  &draft->material, document, json_object_get(old->primitive, "material"),
                  draft->variants ? -1 : added->baked, &old->uvs, &surface, job) &&
              paint_variants(draft, document, &surface, job) &&
              quarry_fresh_labels(&draft->labels, document, old->primitive, &surface, job);
    json_decref(surface.done);
    return ok;
}

static quarry_draft *draft_for(placing *work, size_t triangle, quarry_job *job) {
    uint32_t part = work->owners[triangle],
             material = quarry_material_number(work->result, triangle);
    if (stated_part(work->result, triangle) != QUARRY_NO_INDEX) {
        quarry_draft *draft = work->edit->drafts[part];
        while (draft && draft->is_fresh)
            draft = draft->next;
        return draft ? draft : add_draft(work, part, false, job);
    }
    for (size_t i = work->fresh_count; i-- > 0;) {
        if (work->fresh[i].part == part && work->fresh[i].material == material)
            return work->fresh[i].draft;
    }
    if (!quarry_reserve(&work->fresh, &work->fresh_capacity, work->fresh_count + 1,
                        sizeof *work->fresh, job))
        return NULL;
    fresh_surface *added = &work->fresh[work->fresh_count++];
    *added = (fresh_surface){part, material, -1, add_draft(work, part, true, job)};
    work->edit->nodes[work->edit->scene->parts[part].placed.node].has_changed = true;
    return added->draft && paint(work, added, job) ? added->draft : NULL;
}

static bool is_same_side(const quarry_spot *a, const quarry_spot *b) {
    return a->part == b->part && memcmp(a->vertices, b->vertices, sizeof a->vertices) == 0;
}

static bool add_corner(placing *work, quarry_draft *draft, size_t corner, quarry_job *job) {
    const quarry_posed_scene *scene = work->edit->scene;
    uint32_t vertex = work->result->indices[corner];
    const quarry_spot *side = &work->sides[corner];
    for (uint32_t at = work->latest[vertex]; at; at = work->drafted[at - 1].next) {
        const drafted_vertex *known = &work->drafted[at - 1];
        if (known->draft == draft &&
            (is_same_side(known->side, side) || !quarry_draft_has_own_seams(draft))) {
            draft->indices[draft->index_count++] = known->row;
            return true;
        }
    }
    if (!quarry_reserve(&work->drafted, &work->drafted_capacity, work->drafted_count + 1,
                        sizeof *work->drafted, job))
        return false;
    uint32_t row = draft->indices[draft->index_count++] = (uint32_t)draft->row_count;
    work->drafted[work->drafted_count++] = (drafted_vertex){draft, side, row, work->latest[vertex]};
    work->latest[vertex] = (uint32_t)work->drafted_count;
    quarry_edited_vertex source = {draft->is_fresh ? &work->framed : work->result,
                                   scene->origin,
                                   vertex,
                                   &work->sites[work->welded[vertex]],
                                   side,
                                   &work->edit->nodes[draft->part->placed.node].frame};
    return quarry_draft_add_vertex(draft, &source, job);
}

static bool add_triangle(placing *work, size_t triangle, quarry_job *job) {
    quarry_draft *draft = draft_for(work, triangle, job);
    if (!draft || !quarry_reserve(&draft->indices, &draft->index_capacity, draft->index_count + 3,
                                  sizeof *draft->indices, job))
        return false;
    const quarry_node_edit *node = &work->edit->nodes[draft->part->placed.node];
    bool mirrors = node->is_joined ? quarry_affine_for_normals(&(quarry_affine){0}, &node->frame)
                                   : draft->part->placed.mirrors;
    return add_corner(work, draft, 3 * triangle, job) &&
           add_corner(work, draft, 3 * triangle + (mirrors ? 2 : 1), job) &&
           add_corner(work, draft, 3 * triangle + (mirrors ? 1 : 2), job);
}

static bool has_further_maps(const quarry_posed_scene *scene, const quarry_piece *piece) {
    for (size_t i = 0; i < piece->mesh.material_count; i++) {
        const json_t *primitive = scene->parts[piece->mesh.materials[i].part - 1].placed.primitive;
        if (quarry_needs_own_uvs(scene->document, primitive) || quarry_has_label_maps(primitive))
            return true;
    }
    return false;
}

bool quarry_put_back(quarry_scene_edit *edit, const quarry_piece *piece, quarry_mesh *result,
                     quarry_job *job) {
    /* A part that deforms may lie in several pieces, and needs them all if any changes. */
    const quarry_part *first = &edit->scene->parts[stated_part(&piece->mesh, 0)];
    if (!balance(edit, piece, result) && !quarry_deforms(first))
        return true;
    bool has_maps = has_further_maps(edit->scene, piece);
    if (has_maps && !quarry_unwrap_for_rebaking(result, job))
        return false;
    quarry_scratch memory = {0};
    size_t vertices = result->vertex_count, triangles = result->triangle_count;
    placing work = {.edit = edit, .piece = piece, .result = result, .framed = *result};
    uint32_t *first_owners = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job);
    bool ok =
        first_owners &&
        (work.owners = quarry_scratch_alloc(&memory, triangles, sizeof(uint32_t), job)) &&
        (work.welded = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job)) &&
        (work.latest = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job)) &&
        (work.sites = quarry_scratch_alloc(&memory, vertices, sizeof(quarry_spot), job)) &&
        (work.sides = quarry_scratch_alloc(&memory, triangles, 3 * sizeof(quarry_spot), job)) &&
        quarry_weld_map(work.welded, result->positions, vertices, job) &&
        (!has_maps || result->tangents || !result->uvs || !result->normals ||
         quarry_mesh_make_tangents(&work.framed, job));
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 1024)
        for (size_t t = 0; t < triangles; t++)
            locate_triangle(&work, t);
        find_sites(&work);
        if (!first->joints)
            quarry_join_frames(edit, result, work.owners, work.welded, first_owners);
    }
    for (size_t t = 0; ok && t < triangles; t++)
        ok = add_triangle(&work, t, job);
    if (!result->tangents)
        quarry_free(work.framed.tangents);
    quarry_free(work.drafted);
    quarry_free(work.fresh);
    quarry_scratch_free(&memory);
    return ok;
}
