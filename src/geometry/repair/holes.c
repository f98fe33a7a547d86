/* Closes every rim with a patch that takes its colour from the faces round it. */
#include "geometry/repair/steps.h"

#include "geometry/fair/fair_system.h"
#include "geometry/repair/patch.h"

#include <string.h>

/* A patch reads the texture this share of the way from a rim's edge into its triangle, which is
 * clear of the chart's border. */
static const float UV_INSET = 0.25f;

/* A share of the model. Across a wider patch the streaks of borrowed texels show. */
static const float WIDE_PATCH = 0.03f;

enum {
    COLOR_ROUNDS = 40
};

typedef struct {
    const uint32_t *edges; /* the rim's half-edges. The patch runs against them */
    quarry_patch patch;
    quarry_opening opening;
    bool curved, capped;
    uint32_t first_point; /* of those inside the rim */
} hole;

/* The half-edge of the mesh that lies along the patch's edge from this rim point to the next.
 */
static uint32_t edge_beyond(const hole *gap, size_t rim_point) {
    return gap->edges[gap->patch.rim_count - 1 - rim_point];
}

static bool shape_patch(hole *gap, const quarry_repair *repair, size_t count, quarry_job *job) {
    vec3s *points = quarry_alloc(count, 2 * sizeof *points, job);
    if (!points)
        return false;
    vec3s *normals = points + count;
    gap->opening = quarry_repair_opening(repair, gap->edges, count);
    gap->patch.rim_count = count;
    for (size_t i = 0; i < count; i++) {
        uint32_t edge = edge_beyond(gap, i);
        points[i] = quarry_repair_to(repair, edge);
        normals[i] = quarry_mesh_face_normal(&repair->shape, edge / 3);
    }
    gap->capped = quarry_opening_is_cap(repair, &gap->opening);
    /* A patch carries on the curve of the faces round it, but stays taut at a crease. */
    gap->curved = !gap->capped && !quarry_opening_is_crease(&gap->opening);
    bool ok = quarry_patch_span(&gap->patch, &(quarry_rim){points, normals, count}, job) &&
              quarry_patch_refine(&gap->patch, job);
    quarry_free(points);
    return ok;
}

/* Gives each triangle of the patch the rim's half-edge that is fewest steps away. */
static void choose_donors(uint32_t *donors, uint32_t *queue, const hole *gap) {
    const quarry_mesh *mesh = &gap->patch.mesh;
    size_t count = 0;
    memset(donors, 0xff, mesh->triangle_count * sizeof *donors);
    for (uint32_t h = 0; h < 3 * mesh->triangle_count; h++) {
        if (gap->patch.twins[h] == h && donors[h / 3] == QUARRY_NO_INDEX) {
            donors[h / 3] = edge_beyond(gap, mesh->indices[h]);
            queue[count++] = h / 3;
        }
    }
    for (size_t at = 0; at < count; at++) {
        for (uint32_t h = 3 * queue[at]; h < 3 * queue[at] + 3; h++) {
            uint32_t next = gap->patch.twins[h] / 3;
            if (donors[next] == QUARRY_NO_INDEX) {
                donors[next] = donors[queue[at]];
                queue[count++] = next;
            }
        }
    }
}

/* The corners of a rim may lie in different charts, and a triangle between them would show all of
 * the texture that lies between. So each triangle of a patch shows one spot of its donor. */
static void take_texture(quarry_mesh *mesh, uint32_t triangle, uint32_t donor) {
    if (mesh->triangle_materials)
        mesh->triangle_materials[triangle] = mesh->triangle_materials[donor / 3];
    if (!mesh->uvs)
        return;
    vec2s middle = glms_vec2_lerp(mesh->uvs[mesh->indices[donor]],
                                  mesh->uvs[mesh->indices[quarry_next_corner(donor)]], 0.5f);
    vec2s spot =
        glms_vec2_lerp(middle, mesh->uvs[mesh->indices[quarry_previous_corner(donor)]], UV_INSET);
    for (int c = 0; c < 3; c++)
        mesh->uvs[mesh->indices[3 * triangle + c]] = spot;
}

static bool blend_colors(quarry_mesh *mesh, const hole *gap, uint32_t first_triangle,
                         quarry_job *job) {
    const quarry_mesh *patch = &gap->patch.mesh;
    vec3s *colors = quarry_alloc(patch->vertex_count, sizeof *colors, job);
    if (!colors)
        return false;
    const uint32_t *vertices = mesh->indices + 3 * first_triangle;
    for (size_t c = 0; c < 3 * patch->triangle_count; c++) {
        quarry_rgba color = mesh->colors[vertices[c]];
        colors[patch->indices[c]] = glms_vec3_divs(quarry_vec3(color.r, color.g, color.b), 255.0f);
    }
    bool ok = quarry_patch_smooth(&gap->patch, colors, COLOR_ROUNDS, job);
    for (size_t c = 0; c < 3 * patch->triangle_count; c++) {
        vec3s color = colors[patch->indices[c]];
        quarry_rgba *blended = &mesh->colors[vertices[c]];
        *blended = (quarry_rgba){quarry_to_byte(color.r), quarry_to_byte(color.g),
                                 quarry_to_byte(color.b), blended->a};
    }
    quarry_free(colors);
    return ok;
}

static size_t inner_point_count(const hole *gap) {
    return gap->patch.mesh.vertex_count - gap->patch.rim_count;
}

static void sew_triangle(quarry_repair *repair, const hole *gap, uint32_t first_triangle,
                         uint32_t local, uint32_t donor) {
    const quarry_patch *patch = &gap->patch;
    uint32_t points[3];
    uint32_t sources[3];
    for (uint32_t c = 0; c < 3; c++) {
        uint32_t h = 3 * local + c;
        uint32_t vertex = patch->mesh.indices[h];
        bool on_rim = vertex < patch->rim_count;
        sources[c] = on_rim ? quarry_next_corner(edge_beyond(gap, vertex)) : donor;
        points[c] = on_rim ? repair->shape.indices[sources[c]]
                           : gap->first_point + vertex - (uint32_t)patch->rim_count;
        uint32_t twin =
            patch->twins[h] == h ? edge_beyond(gap, vertex) : 3 * first_triangle + patch->twins[h];
        quarry_join_half_edges(repair->rings, 3 * first_triangle + h, twin);
    }
    uint32_t first_vertex = gap->first_point + (uint32_t)inner_point_count(gap) + 3 * local;
    quarry_repair_set_triangle(repair, first_triangle + local, points, sources, first_vertex);
    take_texture(repair->mesh, first_triangle + local, donor);
    repair->faces[first_triangle + local].on_wide_patch =
        4.0f * gap->opening.area > WIDE_PATCH * gap->opening.perimeter;
}

static bool sew_patch(quarry_repair *repair, const hole *gap, uint32_t first_triangle,
                      quarry_job *job) {
    const quarry_mesh *patch = &gap->patch.mesh;
    uint32_t *donors = quarry_alloc(patch->triangle_count, 2 * sizeof *donors, job);
    if (!donors)
        return false;
    choose_donors(donors, donors + patch->triangle_count, gap);
    for (uint32_t i = 0; i < inner_point_count(gap); i++)
        quarry_repair_place(repair, gap->first_point + i,
                            patch->positions[gap->patch.rim_count + i]);
    for (uint32_t t = 0; t < patch->triangle_count; t++)
        sew_triangle(repair, gap, first_triangle, t, donors[t]);
    quarry_free(donors);
    repair->faces[first_triangle].begins_patch = true;
    repair->report->capped |= gap->capped;
    return !repair->mesh->colors || blend_colors(repair->mesh, gap, first_triangle, job);
}

static bool sew_patches(quarry_repair *repair, hole *holes, size_t count, quarry_job *job) {
    size_t vertex = repair->shape.vertex_count;
    size_t triangle = repair->shape.triangle_count;
    size_t more_vertices = 0;
    size_t more_triangles = 0;
    for (hole *gap = holes; gap < holes + count; gap++) {
        gap->first_point = (uint32_t)(vertex + more_vertices);
        more_vertices += inner_point_count(gap) + 3 * gap->patch.mesh.triangle_count;
        more_triangles += gap->patch.mesh.triangle_count;
    }
    bool ok = quarry_repair_grow(repair, more_vertices, more_triangles, job);
    for (const hole *gap = holes; ok && gap < holes + count; gap++) {
        ok = sew_patch(repair, gap, (uint32_t)triangle, job);
        triangle += gap->patch.mesh.triangle_count;
    }
    return ok;
}

/* Ragged faces round a hole can send a patch far out. Such a one is better left taut. */
static void move_patch(quarry_repair *repair, const hole *gap, const double *moves) {
    double radius = sqrt(gap->opening.area / M_PI);
    for (size_t i = 0; i < 3 * inner_point_count(gap); i++)
        if (!(fabs(moves[i]) <= radius))
            return;
    for (uint32_t i = 0; i < inner_point_count(gap); i++) {
        uint32_t point = gap->first_point + i;
        vec3s move = quarry_vec3(moves[3 * i], moves[3 * i + 1], moves[3 * i + 2]);
        quarry_repair_place(repair, point, glms_vec3_add(repair->shape.positions[point], move));
    }
}

static bool curve_patches(quarry_repair *repair, const hole *holes, size_t count, quarry_job *job) {
    quarry_fair_problem problem = {quarry_mesh_triangles(&repair->shape),
                                   .positions = repair->shape.positions};
    size_t point_count = repair->shape.vertex_count;
    quarry_scratch scratch = {0};
    uint32_t *unknowns = quarry_scratch_alloc(&scratch, point_count, sizeof *unknowns, job);
    problem.on_border = quarry_scratch_alloc(&scratch, point_count, sizeof(bool), job);
    problem.unknowns = unknowns;
    bool ok = unknowns && problem.on_border;
    if (ok)
        memset(unknowns, 0xff, point_count * sizeof *unknowns);
    for (const hole *gap = holes; ok && gap < holes + count; gap++)
        for (size_t i = 0; gap->curved && i < inner_point_count(gap); i++)
            unknowns[gap->first_point + i] = (uint32_t)problem.unknown_count++;

    if (problem.unknown_count > 0) {
        double *moves =
            quarry_scratch_alloc(&scratch, problem.unknown_count, 3 * sizeof *moves, job);
        bool solved = moves && quarry_fair_solve(moves, &problem, job);
        for (const hole *gap = holes; solved && gap < holes + count; gap++)
            if (gap->curved && inner_point_count(gap) > 0)
                move_patch(repair, gap, moves + 3 * (size_t)unknowns[gap->first_point]);
        ok = solved || job->status == QUARRY_BAD_MESH;
        if (ok)
            quarry_recover(job);
    }
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_repair_fill_rims(quarry_repair *repair, const quarry_lists *rims, quarry_job *job) {
    hole *holes = quarry_alloc(rims->count, sizeof *holes, job);
    size_t count = 0;
    bool ok = holes != NULL;
    for (size_t rim = 0; ok && rim < rims->count; rim++) {
        const uint32_t *edges = rims->items + rims->starts[rim];
        size_t edge_count = rims->starts[rim + 1] - rims->starts[rim];
        if (edge_count == 2) {
            quarry_join_half_edges(repair->rings, edges[0], edges[1]);
            continue;
        }
        holes[count].edges = edges;
        ok = shape_patch(&holes[count++], repair, edge_count, job) &&
             quarry_progress(job, "Closing", (float)rim / (float)rims->count);
    }
    ok = ok && (count == 0 || (sew_patches(repair, holes, count, job) &&
                               curve_patches(repair, holes, count, job)));
    for (size_t i = 0; i < count; i++)
        quarry_patch_release(&holes[i].patch);
    quarry_free(holes);
    return ok;
}

bool quarry_repair_fill_holes(quarry_repair *repair, quarry_job *job) {
    quarry_lists loops;
    bool ok =
        quarry_repair_rims(&loops, repair, job) && quarry_repair_fill_rims(repair, &loops, job);
    quarry_lists_release(&loops);
    return ok;
}
