/* All of the work is in the units of the grid's cells. */
#include "geometry/remesh/wrap.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/remesh/volume.h"

/* Nodes beyond the bounds. The odd fraction keeps flat sides off the grid's planes. */
static const float MARGIN = 1.7f;
/* How far from the faces the surface ends. Above zero, so that vertices round a sharp edge stay
 * apart; and more on a sheet, whose two sides must not meet when they are simplified. */
static const float SOLID_CLEARANCE = 0.08f;
static const float SHEET_CLEARANCE = 0.3f;
/* A face with the outside this close behind it is a sheet's. */
static const float SHEET_DEPTH = 1.5f;
/* No vertex of the offset surface is farther than this from a face. */
static const float REACH = 2.0f;
static const float NODE_CLEARANCE = 0.05f;
/* A whole surface has a winding number of a half, and one that has lost half of its faces this. */
static const float LOWEST_LEVEL = 0.25f;
/* Just under the winding number within a leaky solid. */
static const float DEEP_LEVEL = 0.85f;

enum {
    SPAN_ROUNDS = 6,
    LEVEL_PROBES = 256,
};

typedef struct {
    quarry_volume volume;
    quarry_mesh *solid;
    bool *spanning; /* by vertex: it lies over a hole, not on a face */
    quarry_box bounds;
} wrapping;

static quarry_rays *rays_in_cells(const quarry_mesh *mesh, vec3s origin, float cell,
                                  quarry_job *job) {
    quarry_mesh moved = *mesh;
    moved.positions = quarry_alloc(mesh->vertex_count, sizeof *moved.positions, job);
    for (size_t v = 0; moved.positions && v < mesh->vertex_count; v++)
        moved.positions[v] = glms_vec3_divs(glms_vec3_sub(mesh->positions[v], origin), cell);
    quarry_rays *rays = moved.positions ? quarry_rays_create(&moved, job) : NULL;
    quarry_free(moved.positions);
    return rays;
}

/* Slides a vertex along its edge to where the offset surface or the winding number's level lies. */
static void place_on_edge(wrapping *work, size_t vertex) {
    const quarry_volume *volume = &work->volume;
    vec3s middle = work->solid->positions[vertex];
    vec3s free_end = quarry_vec3(floorf(middle.x), floorf(middle.y), floorf(middle.z));
    vec3s edge = glms_vec3_scale(glms_vec3_sub(middle, free_end), 2.0f);
    work->spanning[vertex] = true;
    if (glms_vec3_norm2(edge) > 1.0f)
        return;
    if (quarry_volume_at(volume, free_end) != QUARRY_NODE_OUTSIDE) {
        free_end = glms_vec3_add(free_end, edge);
        edge = glms_vec3_negate(edge);
    }
    vec3s solid_end = glms_vec3_add(free_end, edge);
    float ahead;
    float rate;
    if (quarry_volume_at(volume, solid_end) == QUARRY_NODE_WALL) {
        quarry_nearest face = quarry_rays_nearest(volume->walls, free_end, REACH);
        work->spanning[vertex] = false;
        ahead = face.distance - QUARRY_VOLUME_OFFSET;
        rate = glms_vec3_dot(quarry_unit(glms_vec3_sub(face.point, free_end)), edge);
    } else {
        float outside = quarry_winding_number(volume->winding, free_end);
        ahead = volume->level - outside;
        rate = quarry_winding_number(volume->winding, solid_end) - outside;
    }
    float share = rate > 0.0f ? ahead / rate : 0.5f;
    work->solid->positions[vertex] =
        quarry_along(free_end, edge, glm_clamp(share, NODE_CLEARANCE, 1.0f - NODE_CLEARANCE));
}

static void pull_onto_faces(wrapping *work, size_t vertex) {
    vec3s *place = &work->solid->positions[vertex];
    if (work->spanning[vertex]) {
        /* So that a model which is open underneath gets a flat base. */
        *place = glms_vec3_maxv(glms_vec3_minv(*place, work->bounds.max), work->bounds.min);
        return;
    }
    quarry_nearest face = quarry_rays_nearest(work->volume.walls, *place, REACH);
    if (face.triangle == QUARRY_NO_INDEX || face.distance == 0.0f)
        return;
    vec3s away = quarry_unit(glms_vec3_sub(*place, face.point));
    bool on_sheet = quarry_volume_at(&work->volume, quarry_along(face.point, away, -SHEET_DEPTH)) ==
                    QUARRY_NODE_OUTSIDE;
    *place = quarry_along(face.point, away, on_sheet ? SHEET_CLEARANCE : SOLID_CLEARANCE);
}

static void for_each_vertex(wrapping *work, void (*step)(wrapping *, size_t), quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 1024) num_threads(quarry_threads(job))
    for (size_t vertex = 0; vertex < work->solid->vertex_count; vertex++)
        step(work, vertex);
}

/* Moves those vertices that `chosen` marks, or all, halfway to the mean of their neighbours. */
static void relax(quarry_mesh *solid, const quarry_lists *neighbours, const bool *chosen) {
    for (size_t v = 0; v < solid->vertex_count; v++) {
        if (chosen && !chosen[v])
            continue;
        const uint32_t *start = neighbours->starts + v;
        vec3s sum = glms_vec3_zero();
        for (uint32_t i = start[0]; i < start[1]; i++)
            sum = glms_vec3_add(sum, solid->positions[neighbours->items[i]]);
        vec3s mean = glms_vec3_divs(sum, (float)(start[1] - start[0]));
        solid->positions[v] = glms_vec3_center(solid->positions[v], mean);
    }
}

static bool fit_contour(wrapping *work, quarry_job *job) {
    quarry_lists neighbours = {0};
    work->spanning = quarry_alloc(work->solid->vertex_count, sizeof *work->spanning, job);
    bool ok = work->spanning && quarry_progress(job, "Rebuilding", 0.6f) &&
              quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(work->solid), job);
    if (ok) {
        for_each_vertex(work, place_on_edge, job);
        relax(work->solid, &neighbours, NULL);
        for_each_vertex(work, pull_onto_faces, job);
        for (int round = 0; round < SPAN_ROUNDS; round++)
            relax(work->solid, &neighbours, work->spanning);
    }
    quarry_lists_release(&neighbours);
    quarry_free(work->spanning);
    return ok;
}

/* The mean of the winding numbers on both sides of the faces. Gaps spanned at that are flush. */
static float level_of_faces(const quarry_winding *winding, const quarry_mesh *outer, vec3s origin,
                            float cell) {
    float sum = 0.0f;
    for (size_t i = 0; outer->triangle_count > 0 && i < LEVEL_PROBES; i++) {
        size_t triangle = (size_t)((uint64_t)i * outer->triangle_count / LEVEL_PROBES);
        vec3s place =
            glms_vec3_divs(glms_vec3_sub(quarry_mesh_centroid(outer, triangle), origin), cell);
        vec3s normal = quarry_mesh_face_normal(outer, triangle);
        sum += quarry_winding_number(winding, quarry_along(place, normal, 1.0f)) +
               quarry_winding_number(winding, quarry_along(place, normal, -1.0f));
    }
    return glm_clamp(sum / (2 * LEVEL_PROBES), LOWEST_LEVEL, 0.5f);
}

bool quarry_wrap_solid(quarry_mesh *solid, const quarry_mesh *faces, const quarry_mesh *outer,
                       quarry_span_depth depth, quarry_box bounds, float cell, quarry_job *job) {
    *solid = (quarry_mesh){0};
    vec3s origin = glms_vec3_subs(bounds.min, MARGIN * cell);
    vec3s sides = glms_vec3_divs(quarry_box_size(bounds), cell);
    wrapping work = {.solid = solid,
                     .bounds = {glms_vec3_fill(MARGIN - SOLID_CLEARANCE),
                                glms_vec3_adds(sides, MARGIN + SOLID_CLEARANCE)}};
    for (int axis = 0; axis < 3; axis++)
        work.volume.size[axis] = (int)(sides.raw[axis] + 2.0f * MARGIN) + 2;

    quarry_rays *walls = rays_in_cells(faces, origin, cell, job);
    quarry_rays *outward =
        walls && outer != faces ? rays_in_cells(outer, origin, cell, job) : walls;
    quarry_winding *winding = outward ? quarry_winding_create(outward, job) : NULL;
    work.volume.walls = walls;
    work.volume.winding = winding;
    work.volume.level = depth == QUARRY_SPAN_DEEP ? DEEP_LEVEL : 0.5f;
    if (winding && depth == QUARRY_SPAN_FLUSH)
        work.volume.level = level_of_faces(winding, outer, origin, cell);
    bool ok = winding && quarry_volume_label(&work.volume, job) &&
              quarry_volume_contour(solid, &work.volume, job) && fit_contour(&work, job);
    for (size_t v = 0; ok && v < solid->vertex_count; v++)
        solid->positions[v] = quarry_along(origin, solid->positions[v], cell);

    quarry_free(work.volume.nodes);
    quarry_winding_free(winding);
    if (outward != walls)
        quarry_rays_free(outward);
    quarry_rays_free(walls);
    if (!ok)
        quarry_mesh_release(solid);
    return ok;
}
