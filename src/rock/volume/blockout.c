/* Winding numbers say what is inside. Distances then spread from the boundary between inside and
 * outside, so faces buried where parts overlap play no part. */
#include "base/noise.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/winding_number.h"
#include "rock/volume/body.h"

#include <string.h>

/* Of the longest side, and in metres: the most that erosion moves the surface, at roughness 1. */
static const float REACH_SHARE = 0.03f, MOST_REACH = 0.5f;
static const float SMALLEST_BLOCKOUT = 0.01f, LARGEST_BLOCKOUT = 1000.0f; /* metres */
/* Beyond this many times its own size from the origin, floats can't hold a rock's detail. */
static const float FARTHEST_BLOCKOUT = 2000.0f;

/* In cells. A node nearer to a face than the first has its true distance; one deeper inside than
 * the second is solid; and a face with no such node within the third is a sheet. */
static const float EXACT_WITHIN = 1.5f, SOLID_DEPTH = 0.4f;
static const int SOLID_WITHIN = 3;

static bool copy_view(quarry_mesh *mesh, const quarry_mesh_view *view, quarry_job *job) {
    bool is_sound = view->triangle_count > 0 && view->indices && view->positions;
    for (size_t i = 0; is_sound && i < 3 * view->triangle_count; i++)
        is_sound = view->indices[i] < view->vertex_count;
    for (size_t i = 0; is_sound && i < 3 * view->vertex_count; i++)
        is_sound = isfinite(view->positions[i]);
    if (!is_sound)
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "the blockout is empty, or has a bad index or position");
    if (!quarry_mesh_create(mesh, view->vertex_count, view->triangle_count, job))
        return false;
    memcpy(mesh->positions, view->positions, view->vertex_count * sizeof *mesh->positions);
    memcpy(mesh->indices, view->indices, 3 * view->triangle_count * sizeof *mesh->indices);
    return quarry_mesh_weld(mesh, job);
}

static bool fail_without_volume(quarry_job *job) {
    return quarry_fail(
        job, QUARRY_BAD_MESH,
        "the blockout encloses no volume, or is too thin for its size; build it from "
        "closed solids such as boxes, or give its sheets a thickness");
}

static bool resize(quarry_mesh *mesh, const quarry_rock_def *def, quarry_job *job) {
    vec3s size = quarry_box_size(quarry_mesh_bounds(mesh));
    if (!(glms_vec3_min(size) > 1e-4f * glms_vec3_max(size)))
        return fail_without_volume(job);
    vec3s scale = quarry_blockout_scale(def, size);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = glms_vec3_mul(mesh->positions[i], scale);
    quarry_box box = quarry_mesh_bounds(mesh);
    float longest = glms_vec3_max(quarry_box_size(box));
    if (!(longest >= 0.99f * SMALLEST_BLOCKOUT && longest <= LARGEST_BLOCKOUT))
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "the blockout is %g metres long; export it in metres, or give --size",
                           longest);
    if (glms_vec3_norm(quarry_box_centre(box)) > FARTHEST_BLOCKOUT * longest)
        return quarry_fail(
            job, QUARRY_BAD_MESH,
            "the blockout lies too far from the origin for its size; move it nearer");
    return true;
}

/* Walks over one part from `queue[0]`, and marks the triangles that disagree with that one. */
static size_t walk_part(const quarry_mesh *mesh, const uint32_t *rings, uint32_t *queue,
                        int8_t *sides) {
    size_t count = 1;
    sides[queue[0]] = 1;
    for (size_t done = 0; done < count; done++) {
        for (uint32_t edge = 3 * queue[done]; edge < 3 * queue[done] + 3; edge++) {
            uint32_t twin = quarry_edge_twin(rings, edge);
            if (twin == QUARRY_NO_INDEX || sides[twin / 3] != 0)
                continue;
            bool agrees = mesh->indices[twin] != mesh->indices[edge];
            sides[twin / 3] = (int8_t)(agrees ? sides[edge / 3] : -sides[edge / 3]);
            queue[count++] = twin / 3;
        }
    }
    return count;
}

/* A closed part comes to face out. An open one, which can't tell, follows most of its area. */
static void orient_part(const quarry_mesh *mesh, const uint32_t *rings, const uint32_t *part,
                        size_t count, int8_t *sides) {
    vec3s apex = quarry_mesh_corner(mesh, part[0], 0);
    double volume = 0.0, area = 0.0;
    bool is_closed = true;
    for (const uint32_t *at = part; at < part + count; at++) {
        vec3s a = quarry_mesh_corner(mesh, *at, 0), b = quarry_mesh_corner(mesh, *at, 1);
        vec3s c = quarry_mesh_corner(mesh, *at, 2);
        volume += sides[*at] * quarry_cone_volume(apex, a, b, c);
        area += sides[*at] * quarry_triangle_area(a, b, c);
        for (uint32_t edge = 3 * *at; edge < 3 * *at + 3; edge++)
            is_closed &= quarry_edge_twin(rings, edge) != QUARRY_NO_INDEX;
    }
    for (size_t i = 0; (is_closed ? volume : area) < 0.0 && i < count; i++)
        sides[part[i]] = (int8_t)-sides[part[i]];
}

static bool orient(quarry_mesh *mesh, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
    uint32_t *queue = quarry_alloc(mesh->triangle_count, sizeof *queue, job);
    int8_t *sides = quarry_alloc(mesh->triangle_count, sizeof *sides, job);
    bool ok = rings && queue && sides;
    for (uint32_t triangle = 0; ok && triangle < mesh->triangle_count; triangle++) {
        queue[0] = triangle;
        if (sides[triangle] == 0)
            orient_part(mesh, rings, queue, walk_part(mesh, rings, queue, sides), sides);
    }
    for (size_t triangle = 0; ok && triangle < mesh->triangle_count; triangle++)
        if (sides[triangle] < 0)
            quarry_flip_triangle(mesh->indices, triangle);
    quarry_free(sides);
    quarry_free(queue);
    quarry_free(rings);
    return ok;
}

/* Whether three corners or more, not in a line, stand on the lowest level: an open bottom too. */
static bool has_flat_base(const quarry_mesh *mesh, quarry_box box) {
    vec3s size = quarry_box_size(box), first = glms_vec3_zero(), far = first;
    float spanned = 0.0f;
    bool is_first = true;
    for (int pass = 0; pass < 2; pass++) {
        for (const vec3s *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++) {
            if (at->y > box.min.y + 1e-3f * size.y)
                continue;
            if (is_first)
                first = far = *at;
            is_first = false;
            if (pass == 1)
                spanned = max(spanned, fabsf(quarry_area_normal(first, far, *at).y));
            else if (glms_vec3_distance(first, *at) > glms_vec3_distance(first, far))
                far = *at;
        }
    }
    return spanned > 0.01f * size.x * size.z;
}

/* Gives the nodes within a few cells of a face their distance, and the others a bound on it. */
static void classify_row(quarry_body *body, const quarry_rays *rays, const quarry_winding *winding,
                         size_t first) {
    float clear = 0.0f, sign = 1.0f;
    for (size_t node = first; node < first + body->size[0]; node++, clear -= body->cell) {
        if (clear <= EXACT_WITHIN * body->cell) {
            vec3s place = quarry_body_node_place(body, node);
            place.y = max(place.y, body->floor + 1.05f * body->cell);
            float reach = 6.0f * body->cell;
            clear = min(quarry_rays_nearest(rays, place, reach).distance, reach);
            sign = fabsf(quarry_winding_number(winding, place)) > 0.5f ? -1.0f : 1.0f;
        }
        body->nodes[node].x = sign * max(clear, 1e-3f * body->cell);
    }
}

static void find_strides(size_t strides[3], const quarry_body *body) {
    strides[0] = 1;
    strides[1] = (size_t)body->size[0];
    strides[2] = strides[1] * body->size[1];
}

static void dilate(bool *marks, const quarry_body *body) {
    size_t strides[3], count = quarry_body_node_count(body);
    find_strides(strides, body);
    for (int pass = 0; pass < 3 * SOLID_WITHIN; pass++) {
        size_t stride = strides[pass % 3];
        for (size_t node = count; node-- > stride;)
            marks[node] |= marks[node - stride];
        for (size_t node = 0; node + stride < count; node++)
            marks[node] |= marks[node + stride];
    }
}

/* A face with no solid behind it, or too little for the grid, becomes a slab two cells thick. Fails
 * if there is no solid anywhere. */
static bool thicken_sheets(quarry_body *body, quarry_job *job) {
    size_t count = quarry_body_node_count(body);
    bool *marks = quarry_alloc(count, sizeof *marks, job), has_solid = false;
    if (!marks)
        return false;
    for (size_t node = 0; node < count; node++) {
        marks[node] = body->nodes[node].x < -SOLID_DEPTH * body->cell;
        has_solid |= marks[node];
    }
    dilate(marks, body);
    for (size_t node = 0; node < count; node++)
        marks[node] = !marks[node] && fabsf(body->nodes[node].x) < 0.5f * body->cell;
    dilate(marks, body);
    for (size_t node = 0; node < count; node++)
        if (marks[node] && body->nodes[node].x < EXACT_WITHIN * body->cell)
            body->nodes[node].x -= body->cell;
    quarry_free(marks);
    return has_solid || fail_without_volume(job);
}

/* Puts the unsigned distance in y: true where a node has a neighbour across the surface, which is
 * marked by the sign, and far elsewhere. */
static void seed_distances(quarry_body *body) {
    size_t strides[3], count = quarry_body_node_count(body);
    find_strides(strides, body);
    vec2s *nodes = body->nodes;
    for (size_t node = 0; node < count; node++) {
        float distance = 0.0f;
        for (int i = 0; i < 6; i++) {
            size_t other = i & 1 ? node + strides[i / 2] : node - strides[i / 2];
            /* A step off the grid's top would come in again at its bottom, within a flat base. */
            size_t along = node / strides[i / 2] % (size_t)body->size[i / 2];
            bool exists = i & 1 ? along + 1 < (size_t)body->size[i / 2] : along > 0;
            if (exists && (nodes[other].x < 0.0f) != (nodes[node].x < 0.0f))
                distance = min(fabsf(nodes[node].x), body->cell);
        }
        nodes[node].y = distance > 0.0f ? -distance : 1e3f * body->cell;
    }
}

/* Godunov's upwind solution of the eikonal equation, from the nearest neighbour on each axis. */
static float solve_eikonal(const float near[3], float cell) {
    float a = min(near[0], min(near[1], near[2])), c = max(near[0], max(near[1], near[2]));
    float b = max(min(near[0], near[1]), min(max(near[0], near[1]), near[2])) - a;
    c -= a;
    if (cell <= b)
        return a + cell;
    float step = 0.5f * (b + sqrtf(2.0f * cell * cell - b * b));
    if (step > c)
        step =
            (b + c + sqrtf(max((b + c) * (b + c) - 3.0f * (b * b + c * c - cell * cell), 0.0f))) /
            3.0f;
    return a + step;
}

/* One of the eight sweeps of Zhao's fast sweeping method. The outermost nodes stay far. */
static void sweep(quarry_body *body, int directions) {
    size_t strides[3];
    find_strides(strides, body);
    const int *size = body->size;
    for (int z = 1; z < size[2] - 1; z++) {
        for (int y = 1; y < size[1] - 1; y++) {
            vec2s *row = body->nodes + (directions & 4 ? size[2] - 1 - z : z) * strides[2] +
                         (directions & 2 ? size[1] - 1 - y : y) * strides[1];
            for (int x = 1; x < size[0] - 1; x++) {
                vec2s *node = row + (directions & 1 ? size[0] - 1 - x : x);
                float near[3];
                for (int axis = 0; axis < 3; axis++)
                    near[axis] =
                        min(fabsf((node + strides[axis])->y), fabsf((node - strides[axis])->y));
                if (node->y > 0.0f)
                    node->y = min(node->y, solve_eikonal(near, body->cell));
            }
        }
    }
}

/* Thin parts yield less, so that they are never worn through. */
static void set_yields(quarry_body *body) {
    size_t strides[3], count = quarry_body_node_count(body);
    find_strides(strides, body);
    vec2s *nodes = body->nodes;
    float thick = 2.0f * body->reach + 1e-3f * body->cell;
    for (size_t node = 0; node < count; node++) {
        nodes[node].x =
            copysignf(min(fabsf(nodes[node].y), 2.0f * thick + 4.0f * body->cell), nodes[node].x);
        nodes[node].y = saturated(-nodes[node].x / thick);
    }
    /* Each node takes on the yield of deeper ones near it, and a little less of those farther. */
    float fading = 1.0f - min(0.15f * body->cell / thick, 0.3f);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t node = strides[axis]; node < count; node++)
            nodes[node].y = max(nodes[node].y, fading * nodes[node - strides[axis]].y);
        for (size_t node = count - strides[axis]; node-- > 0;)
            nodes[node].y = max(nodes[node].y, fading * nodes[node + strides[axis]].y);
    }
    for (size_t node = 0; node < count; node++)
        nodes[node].y = min(1.2f * nodes[node].y, 1.0f);
}

static bool fill_body(quarry_body *body, const quarry_mesh *mesh, quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(mesh, job);
    quarry_winding *winding = rays ? quarry_winding_create(rays, job) : NULL;
    bool ok = winding != NULL;
    for (int z = 0; ok && z < body->size[2]; z++) {
#pragma omp parallel for schedule(dynamic, 4) num_threads(quarry_threads(job))
        for (int y = 0; y < body->size[1]; y++)
            classify_row(body, rays, winding, ((size_t)z * body->size[1] + y) * body->size[0]);
        ok = quarry_progress(job, NULL, 0.0f);
    }
    quarry_winding_free(winding);
    quarry_rays_free(rays);
    if (!ok || !thicken_sheets(body, job))
        return false;
    seed_distances(body);
    for (int directions = 0; directions < 8; directions++)
        sweep(body, directions);
    set_yields(body);
    return true;
}

bool quarry_body_of_blockout(quarry_body *body, const quarry_rock_def *def, float voxels,
                             quarry_job *job) {
    quarry_mesh mesh = {0};
    bool ok = copy_view(&mesh, def->shape, job) && resize(&mesh, def, job) && orient(&mesh, job);
    if (ok) {
        quarry_box box = quarry_mesh_bounds(&mesh);
        vec3s size = quarry_box_size(box);
        float box_area = 2.0f * (size.x * size.y + size.y * size.z + size.z * size.x);
        float area = glm_clamp((float)quarry_mesh_area(&mesh), 0.01f * box_area, 1.5f * box_area);
        float reach = def->roughness * min(REACH_SHARE * glms_vec3_max(size), MOST_REACH);
        ok = quarry_body_create(body, box, area, voxels, reach, job);
        if (has_flat_base(&mesh, box) && !def->any_side)
            body->floor = box.min.y;
    }
    ok = ok && fill_body(body, &mesh, job);
    quarry_mesh_release(&mesh);
    return ok;
}
