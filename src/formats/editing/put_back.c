#include "formats/editing/put_back.h"

#include "formats/editing/apart.h"
#include "formats/editing/fresh_material.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/weld.h"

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
    uint32_t *owners;   /* of each triangle */
    uint32_t *welded;   /* for each vertex, the first at its position */
    quarry_spot *sides; /* of each corner */
    quarry_spot *sites; /* of each vertex that is the first at its position */
    uint32_t *latest;   /* for each vertex, as `next` in `drafted` */
    drafted_vertex *drafted;
    fresh_surface *fresh;
    size_t drafted_count, drafted_capacity, fresh_count, fresh_capacity;
} placing;

static uint32_t material_of(const quarry_mesh *mesh, size_t triangle) {
    return mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
}

/* QUARRY_NO_INDEX for a triangle of a new surface. */
static uint32_t stated_part(const quarry_mesh *mesh, size_t triangle) {
    return mesh->material_count ? mesh->materials[material_of(mesh, triangle)].part - 1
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

static uint32_t common_ancestor(const uint32_t *parents, uint32_t a, uint32_t b) {
    /* Each walks up its own line and then the other's, so they meet after equally many steps. */
    uint32_t first = a, second = b;
    while (first != second) {
        first = first == QUARRY_NO_INDEX ? b : parents[first];
        second = second == QUARRY_NO_INDEX ? a : parents[second];
    }
    return first;
}

/* Whether a surface within `reach` of the scene's origin is so far from the frame's that its
 * coordinates there would be coarser, and new vertices would be rounded through their neighbours.
 */
static bool is_far(const quarry_affine *frame, const quarry_posed_scene *scene, float reach) {
    bool far = false;
    for (int axis = 0; axis < 3; axis++)
        far |= fabs(frame->rows[axis][3] - scene->origin.xyz[axis]) > 2.0 * reach;
    return far;
}

static void take_frame(quarry_node_edit *node, const quarry_posed_scene *scene, uint32_t host,
                       float reach) {
    quarry_affine world =
        host == QUARRY_NO_INDEX ? quarry_affine_identity() : scene->document->nodes.worlds[host];
    quarry_affine inverse, shift = quarry_affine_identity();
    quarry_affine_invert(&inverse, &world);
    const double *origin = scene->origin.xyz;
    for (int axis = 0; axis < 3 && is_far(&world, scene, reach); axis++) {
        const double *row = inverse.rows[axis];
        shift.rows[axis][3] = node->offset.xyz[axis] =
            row[0] * origin[0] + row[1] * origin[1] + row[2] * origin[2] + row[3];
    }
    node->host = host;
    node->frame = quarry_affine_product(&world, &shift);
}

/* `first_owners` is zeroed room for a number at each vertex. */
static void join_frames(placing *work, uint32_t *first_owners) {
    const quarry_posed_scene *scene = work->edit->scene;
    quarry_node_edit *nodes = work->edit->nodes;
    bool has_host = false, frames_differ = false;
    uint32_t host = QUARRY_NO_INDEX;
    for (size_t corner = 0; corner < 3 * work->result->triangle_count; corner++) {
        uint32_t *first = &first_owners[work->welded[work->result->indices[corner]]];
        *first = *first ? *first : work->owners[corner / 3] + 1;
        const quarry_gltf_part *a = &scene->parts[*first - 1].placed;
        const quarry_gltf_part *b = &scene->parts[work->owners[corner / 3]].placed;
        if (a->node == b->node)
            continue;
        host =
            common_ancestor(scene->parents, has_host ? host : (uint32_t)a->node, (uint32_t)a->node);
        host = common_ancestor(scene->parents, host, (uint32_t)b->node);
        has_host = nodes[a->node].is_joined = nodes[b->node].is_joined = true;
        frames_differ |= !quarry_affine_equal(&a->world, &b->world);
    }
    quarry_box box = quarry_mesh_bounds(work->result);
    float reach = glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max)));
    for (size_t t = 0; t < work->result->triangle_count; t++) {
        const quarry_part *part = &scene->parts[work->owners[t]];
        quarry_node_edit *node = &nodes[part->placed.node];
        if (node->has_changed)
            continue;
        bool shares = node->is_joined && frames_differ;
        node->is_joined = shares || (work->edit->balances[work->owners[t]] != 0 &&
                                     !quarry_deforms(part) && is_far(&node->frame, scene, reach));
        if (node->is_joined) {
            node->has_changed = true;
            take_frame(node, scene, shares ? host : (uint32_t)part->placed.node, reach);
        }
    }
}

static quarry_draft *add_draft(placing *work, uint32_t part, bool is_fresh, quarry_job *job) {
    quarry_draft *draft = quarry_alloc(1, sizeof *draft, job);
    if (!draft)
        return NULL;
    bool ok = quarry_draft_start(draft, &work->edit->scene->parts[part],
                                 is_fresh ? work->result : NULL, job);
    quarry_draft **last = &work->edit->drafts[part];
    while (*last)
        last = &(*last)->next;
    *last = draft;
    return ok ? draft : NULL;
}

static const json_t *old_material(const placing *work, uint32_t part) {
    return json_object_get(work->edit->scene->parts[part].placed.primitive, "material");
}

typedef struct {
    const placing *work;
    const json_t *old;
} old_look;

static bool had_material(const void *user, size_t triangle) {
    const old_look *look = user;
    return json_equal(look->old, old_material(look->work, look->work->owners[triangle]));
}

static bool find_old_uv(vec2s *uv, const void *user, const quarry_nearest *point, size_t set) {
    const placing *work = ((const old_look *)user)->work;
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%zu", set);
    quarry_attribute like = {.format = {name, .components = 2}, .target = QUARRY_NO_TARGET};
    quarry_spot spot = quarry_spot_on(work->edit->scene, work->piece->triangles[point->triangle],
                                      point->u, point->v);
    return quarry_spot_value(uv->raw, &spot, &like);
}

/* Parts share the maps that were baked, and the new material if they shared the old one. */
static bool paint(placing *work, fresh_surface *added, quarry_job *job) {
    quarry_document *document = work->edit->scene->document;
    const json_t *old = old_material(work, added->part);
    for (const fresh_surface *other = work->fresh; other < added; other++) {
        if (other->material != added->material)
            continue;
        added->baked = other->baked;
        added->draft->material = other->draft->material;
        if (json_equal(old, old_material(work, other->part)))
            return true;
    }
    if (added->baked < 0 && work->result->material_count > 0 &&
        (added->baked = quarry_add_baked_material(document, work->result, added->material, job)) <
            0)
        return false;
    quarry_rebaking surface = {work->result, added->material, work->piece->rays,
                               had_material, find_old_uv,     &(old_look){work, old}};
    return quarry_fresh_material(&added->draft->material, document, old, added->baked, &surface,
                                 job);
}

static quarry_draft *draft_for(placing *work, size_t triangle, quarry_job *job) {
    uint32_t part = work->owners[triangle], material = material_of(work->result, triangle);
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
    quarry_edited_vertex source = {
        work->result, scene->origin,
        vertex,       &work->sites[work->welded[vertex]],
        side,         &work->edit->nodes[draft->part->placed.node].frame};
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

bool quarry_put_back(quarry_scene_edit *edit, const quarry_piece *piece, const quarry_mesh *result,
                     quarry_job *job) {
    /* A part that deforms may lie in several pieces, and needs them all if any changes. */
    const quarry_part *first = &edit->scene->parts[stated_part(&piece->mesh, 0)];
    if (!balance(edit, piece, result) && !quarry_deforms(first))
        return true;
    quarry_scratch memory = {0};
    size_t vertices = result->vertex_count, triangles = result->triangle_count;
    placing work = {.edit = edit, .piece = piece, .result = result};
    uint32_t *first_owners = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job);
    bool ok =
        first_owners &&
        (work.owners = quarry_scratch_alloc(&memory, triangles, sizeof(uint32_t), job)) &&
        (work.welded = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job)) &&
        (work.latest = quarry_scratch_alloc(&memory, vertices, sizeof(uint32_t), job)) &&
        (work.sites = quarry_scratch_alloc(&memory, vertices, sizeof(quarry_spot), job)) &&
        (work.sides = quarry_scratch_alloc(&memory, triangles, 3 * sizeof(quarry_spot), job)) &&
        quarry_weld_map(work.welded, result->positions, vertices, job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 1024)
        for (size_t t = 0; t < triangles; t++)
            locate_triangle(&work, t);
        find_sites(&work);
        if (!first->joints)
            join_frames(&work, first_owners);
    }
    for (size_t t = 0; ok && t < triangles; t++)
        ok = add_triangle(&work, t, job);
    quarry_free(work.drafted);
    quarry_free(work.fresh);
    quarry_scratch_free(&memory);
    return ok;
}
