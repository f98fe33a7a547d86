#include "geometry/clean/struts.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/prism.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/weld.h"

#include <stdlib.h>

/* Shares of the model. A longer strut would be noticed. */
static const float LONGEST_STRUT = 0.012f;
static const float STRUT_RADIUS = 0.0007f;

enum {
    MOST_PROBES = 4096, /* from each part, which bounds the time on a fine mesh */
};

typedef struct {
    uint32_t corner, other_part;
    vec3s end;
    float length;
} strut;

typedef struct {
    const quarry_mesh *mesh;
    uint32_t *part_of;
    quarry_lists members;
    strut *struts;
    size_t count, capacity;
    strut shortest; /* from the corner that is being probed */
} search;

static vec3s start_of(const quarry_mesh *mesh, const strut *link) {
    return mesh->positions[mesh->indices[link->corner]];
}

static bool try_triangle(void *user, uint32_t triangle, const vec3s corners[3]) {
    search *work = user;
    strut *best = &work->shortest;
    uint32_t part = work->part_of[triangle];
    for (int c = 0; c < 3 && part != work->part_of[best->corner / 3]; c++) {
        float length = glms_vec3_distance(corners[c], start_of(work->mesh, best));
        if (length < best->length)
            *best = (strut){best->corner, part, corners[c], length};
    }
    return true;
}

static bool probe_part(search *work, size_t part, const quarry_rays *rays,
                       const quarry_reference *reference, quarry_job *job) {
    const uint32_t *start = work->members.starts + part;
    uint32_t corner_count = 3 * (start[1] - start[0]);
    float reach = LONGEST_STRUT * (float)reference->size;
    for (uint32_t i = 0; i < corner_count; i += corner_count / MOST_PROBES + 1) {
        uint32_t corner = 3 * work->members.items[start[0] + i / 3] + i % 3;
        work->shortest = (strut){corner, QUARRY_NO_INDEX, .length = reach};
        vec3s place = start_of(work->mesh, &work->shortest);
        quarry_box box = {glms_vec3_subs(place, reach), glms_vec3_adds(place, reach)};
        quarry_rays_in_box(rays, box, try_triangle, work);
        if (work->shortest.other_part == QUARRY_NO_INDEX ||
            !quarry_were_joined(reference, place, work->shortest.end))
            continue;
        if (!quarry_reserve(&work->struts, &work->capacity, work->count + 1, sizeof(strut), job))
            return false;
        work->struts[work->count++] = work->shortest;
    }
    return true;
}

/* Every strut has an end that is not on the part with most triangles, so that is not probed. */
static bool find_struts(search *work, const quarry_rays *rays, const quarry_reference *reference,
                        quarry_job *job) {
    const uint32_t *starts = work->members.starts;
    size_t largest = 0;
    for (size_t part = 1; part < work->members.count; part++)
        if (starts[part + 1] - starts[part] > starts[largest + 1] - starts[largest])
            largest = part;
    for (size_t part = 0; part < work->members.count; part++)
        if (part != largest && !probe_part(work, part, rays, reference, job))
            return false;
    return true;
}

static int compare_struts(const void *first, const void *second) {
    const strut *a = first;
    const strut *b = second;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

/* Keeps a minimum spanning forest, by Kruskal's method. */
static bool choose_struts(search *work, quarry_job *job) {
    uint32_t *groups = quarry_alloc(work->members.count, sizeof *groups, job);
    if (!groups)
        return false;
    quarry_sets_reset(groups, work->members.count);
    qsort(work->struts, work->count, sizeof(strut), compare_struts);
    size_t kept = 0;
    for (size_t i = 0; i < work->count; i++) {
        strut link = work->struts[i];
        uint32_t part = work->part_of[link.corner / 3];
        if (quarry_sets_root(groups, part) == quarry_sets_root(groups, link.other_part))
            continue;
        quarry_sets_join(groups, part, link.other_part);
        work->struts[kept++] = link;
    }
    work->count = kept;
    quarry_free(groups);
    return true;
}

/* A prism of three sides that holds both ends, and looks as the first does. */
static void set_strut(quarry_mesh *mesh, const strut *link, float radius, size_t vertex,
                      size_t triangle) {
    static const vec2s section[3] = {{{1.0f, 0.0f}}, {{-0.5f, 0.866f}}, {{-0.5f, -0.866f}}};
    vec3s start = start_of(mesh, link);
    vec3s axis = quarry_unit(glms_vec3_sub(link->end, start));
    vec3s right = quarry_unit(glms_vec3_ortho(axis));
    vec3s up = glms_vec3_cross(axis, right);
    for (int i = 0; i < QUARRY_PRISM_VERTICES; i++) {
        vec3s centre = quarry_along(i < 3 ? start : link->end, axis, i < 3 ? -radius : radius);
        vec3s outward =
            quarry_along(glms_vec3_scale(right, section[i % 3].x), up, section[i % 3].y);
        quarry_mesh_copy_vertex(mesh, vertex + i, mesh->indices[link->corner]);
        mesh->positions[vertex + i] = quarry_along(centre, outward, radius);
    }
    quarry_set_prism(mesh->indices + 3 * triangle, (uint32_t)vertex);
    for (int i = 0; mesh->triangle_materials && i < QUARRY_PRISM_TRIANGLES; i++)
        mesh->triangle_materials[triangle + i] = mesh->triangle_materials[link->corner / 3];
}

bool quarry_add_struts(quarry_mesh *mesh, const quarry_rays *rays,
                       const quarry_reference *reference, bool *any, quarry_job *job) {
    size_t vertex_count = mesh->vertex_count, triangle_count = mesh->triangle_count;
    size_t part_count = 0;
    search work = {mesh, .part_of = quarry_welded_parts(mesh, &part_count, job)};
    bool ok =
        work.part_of &&
        quarry_lists_by_key(&work.members, work.part_of, mesh->triangle_count, part_count, job) &&
        find_struts(&work, rays, reference, job);
    *any = work.count > 0;
    if (ok && *any)
        ok =
            choose_struts(&work, job) && quarry_mesh_grow(mesh, QUARRY_PRISM_VERTICES * work.count,
                                                          QUARRY_PRISM_TRIANGLES * work.count, job);
    for (size_t i = 0; ok && i < work.count; i++)
        set_strut(mesh, &work.struts[i], STRUT_RADIUS * (float)reference->size,
                  vertex_count + QUARRY_PRISM_VERTICES * i,
                  triangle_count + QUARRY_PRISM_TRIANGLES * i);
    quarry_lists_release(&work.members);
    quarry_free(work.struts);
    quarry_free(work.part_of);
    return ok;
}
