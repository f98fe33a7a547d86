#include "rock/volume/sculpture.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/remesh/contour.h"
#include "rock/volume/erosion.h"
#include "rock/volume/slivers.h"

#include <string.h>

enum {
    SIDE = QUARRY_BRICK_SIDE,
    USUAL_DETAIL = 5,
    BRICKS_PER_REPORT = 512,
    FINE_ROUNDS = 2,
    BROAD_ROUNDS = 14,
};

/* On a preset's surface at the usual detail. Each level doubles them, and so does a blockout. */
static const float USUAL_VOXELS = 56000.0f;
/* In voxels: the floor lies this far below a layer of nodes. */
static const float FLOOR_DEPTH = 0.5f;
/* From voxels to the sparse grid's values, which are linear only near zero. */
static const float GRID_SCALE = -0.01f;
/* A part with less of the largest one's volume is a crumb that erosion left in the air. */
static const double LEAST_PART = 0.002;

static vec3s grid_origin(const quarry_body *body) {
    vec3s origin = glms_vec3_subs(body->origin, 2.0f * body->voxel);
    if (body->floor > -INFINITY)
        origin.y = body->floor - (2.0f - FLOOR_DEPTH) * body->voxel;
    return origin;
}

static vec3s place_of(const quarry_body *body, quarry_node node) {
    return quarry_along(grid_origin(body), quarry_vec3(node.at[0], node.at[1], node.at[2]),
                        body->voxel);
}

static void fill_brick(quarry_brick *brick, const quarry_erosion *erosion, const int limits[3]) {
    const quarry_body *body = erosion->body;
    quarry_erode_brick(brick->values, erosion, place_of(body, brick->origin));
    int lowest = body->floor > -INFINITY ? 2 : 1;
    for (int i = 0; i < QUARRY_BRICK_NODES; i++) {
        const int *at = brick->origin.at;
        int x = at[0] + i % SIDE, y = at[1] + i / SIDE % SIDE, z = at[2] + i / (SIDE * SIDE);
        bool is_beyond =
            x < 1 || y < lowest || z < 1 || x >= limits[0] || y >= limits[1] || z >= limits[2];
        float voxels = is_beyond ? 1.0f : glm_clamp(brick->values[i] / body->voxel, -8.0f, 8.0f);
        brick->values[i] = GRID_SCALE * voxels;
    }
}

/* Covers the stone and all that erosion can reach. */
static bool cover_body(quarry_sparse_grid *grid, const quarry_erosion *erosion, const int limits[3],
                       quarry_job *job) {
    const quarry_body *body = erosion->body;
    float reach = body->reach + erosion->columns.width + SIDE * body->voxel + body->cell;
    for (int z = 0; z <= limits[2]; z += SIDE) {
        for (int y = 0; y <= limits[1]; y += SIDE) {
            for (int x = 0; x <= limits[0]; x += SIDE) {
                vec3s middle =
                    place_of(body, (quarry_node){{x + SIDE / 2, y + SIDE / 2, z + SIDE / 2}});
                if (quarry_body_at(body, middle).x < reach &&
                    !quarry_sparse_grid_cover(grid, (quarry_node){{x, y, z}}, job))
                    return false;
            }
        }
    }
    return true;
}

/* Uses up the body, for which the erosion was planned. */
static bool contour(quarry_mesh *mesh, quarry_body *body, const quarry_erosion *erosion,
                    bool is_preset, quarry_job *job) {
    vec3s origin = grid_origin(body);
    int limits[3], most = 0;
    for (int axis = 0; axis < 3; axis++) {
        float end = body->origin.raw[axis] + (float)body->size[axis] * body->cell;
        limits[axis] = (int)((end - origin.raw[axis]) / body->voxel) + 2;
        most = quarry_max(most, limits[axis]);
    }
    quarry_sparse_grid grid;
    bool ok = quarry_sparse_grid_create(&grid, NULL, (most / SIDE + 2) * SIDE, job) &&
              cover_body(&grid, erosion, limits, job);
    for (size_t first = 0; ok && first < grid.brick_count; first += BRICKS_PER_REPORT) {
        size_t end = first + BRICKS_PER_REPORT < grid.brick_count ? first + BRICKS_PER_REPORT
                                                                  : grid.brick_count;
#pragma omp parallel for schedule(dynamic, 4) num_threads(quarry_threads(job))
        for (size_t brick = first; brick < end; brick++)
            fill_brick(&grid.bricks[brick], erosion, limits);
        ok = quarry_progress(job, "sculpting", (float)end / (float)grid.brick_count);
    }
    /* A blockout's thin parts are meant, and a thin preset is all one sliver. */
    bool breaks_slivers =
        is_preset && glms_vec3_min(quarry_box_size(body->box)) > 20.0f * body->voxel;
    ok = ok && (!breaks_slivers || quarry_break_slivers(&grid, origin, GRID_SCALE, body, job)) &&
         quarry_contour(mesh, &grid, job);
    quarry_sparse_grid_release(&grid);
    for (vec3s *at = mesh->positions; ok && at < mesh->positions + mesh->vertex_count; at++) {
        bool is_on_floor = body->floor > -INFINITY && at->y < 2.0f;
        *at = quarry_along(origin, *at, body->voxel);
        at->y = is_on_floor ? body->floor : at->y;
    }
    return ok;
}

/* Drops voids and crumbs. A blockout may be of several parts; a preset is one. */
static bool keep_solids(quarry_mesh *mesh, bool largest_only, quarry_job *job) {
    quarry_scratch scratch = {0};
    size_t count = mesh->triangle_count, part_count = 0;
    uint32_t *parts = quarry_scratch_alloc(&scratch, count, sizeof *parts, job);
    bool *keep = quarry_scratch_alloc(&scratch, count, sizeof *keep, job);
    bool ok =
        parts && keep && quarry_label_parts(parts, &part_count, quarry_mesh_triangles(mesh), job);
    double *volumes = ok ? quarry_scratch_alloc(&scratch, part_count, sizeof *volumes, job) : NULL;
    double largest = 0.0;
    for (size_t i = 0; volumes && i < count; i++)
        volumes[parts[i]] +=
            quarry_cone_volume(mesh->positions[0], quarry_mesh_corner(mesh, i, 0),
                               quarry_mesh_corner(mesh, i, 1), quarry_mesh_corner(mesh, i, 2));
    for (size_t part = 0; volumes && part < part_count; part++)
        largest = fmax(largest, volumes[part]);
    for (size_t i = 0; volumes && i < count; i++)
        keep[i] = volumes[parts[i]] >= (largest_only ? 1.0 : LEAST_PART) * largest;
    ok = volumes &&
         (largest > 0.0 ||
          quarry_fail(job, QUARRY_BAD_MESH,
                      "the rock is too thin to sculpt; make it thicker, or raise --detail")) &&
         quarry_mesh_keep_triangles(mesh, keep, job);
    quarry_scratch_free(&scratch);
    return ok;
}

/* Stretches a preset to its extent, columns and all, and stands it on its pivot. */
static void fit_extent(quarry_sculpture *self, vec3s extent, bool is_centred) {
    quarry_mesh *mesh = &self->mesh;
    quarry_box box = quarry_mesh_bounds(mesh);
    vec3s scale = glms_vec3_div(extent, quarry_box_size(box)), pivot = quarry_box_centre(box);
    pivot.y = is_centred ? pivot.y : box.min.y;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = glms_vec3_mul(glms_vec3_sub(mesh->positions[i], pivot), scale);
    column_frame *axes = &self->columns;
    float3 *rows[] = {&axes->across, &axes->along, &axes->third};
    float3 shift = make3(pivot.x, pivot.y, pivot.z);
    axes->origin = make3(dot3(shift, *rows[0]), dot3(shift, *rows[1]), dot3(shift, *rows[2]));
    for (int i = 0; i < 3; i++)
        *rows[i] = divide3(*rows[i], make3(scale.x, scale.y, scale.z));
}

static void smooth(vec3s *to, const vec3s *from, const quarry_lists *neighbours, int threads) {
    (void)threads; /* without OpenMP */
#pragma omp parallel for num_threads(threads)
    for (size_t vertex = 0; vertex < neighbours->count; vertex++) {
        vec3s sum = from[vertex];
        uint32_t start = neighbours->starts[vertex], end = neighbours->starts[vertex + 1];
        for (uint32_t i = start; i < end; i++)
            sum = glms_vec3_add(sum, from[neighbours->items[i]]);
        to[vertex] = glms_vec3_divs(sum, (float)(end - start + 1));
    }
}

/* Contouring rounds every edge over a few voxels. Each vertex leans to the normal of whichever
 * neighbour lies on the flattest ground, as in Kuwahara's filter, so that faces meet crisply. */
static void sharpen_normals(vec3s *normals, vec3s *spare, const quarry_lists *neighbours,
                            int threads) {
    smooth(spare, normals, neighbours, threads);
    for (size_t i = 0; i < neighbours->count; i++) {
        float flatness = 1.0f / (1.004f - glms_vec3_norm2(spare[i]));
        spare[i] = glms_vec3_scale(normals[i], flatness * flatness);
    }
    vec3s *sums = spare + neighbours->count;
    smooth(sums, spare, neighbours, threads);
    for (size_t i = 0; i < neighbours->count; i++) {
        vec3s leaning = glms_vec3_normalize(sums[i]);
        if (glms_vec3_dot(leaning, normals[i]) > 0.5f)
            normals[i] = leaning;
    }
}

/* Cavity is how far smoothing would raise a vertex: a little smoothing for creases, and much for
 * hollows. The base is left out, or its rim would be painted as a worn edge. */
static bool measure_cavity(quarry_sculpture *self, quarry_job *job) {
    quarry_mesh *mesh = &self->mesh;
    size_t count = mesh->vertex_count;
    quarry_lists neighbours = {0};
    mesh->normals = quarry_alloc(count, sizeof *mesh->normals, job);
    mesh->cavity = quarry_alloc(count, sizeof *mesh->cavity, job);
    vec3s *smoothed = quarry_alloc(count, 2 * sizeof *smoothed, job);
    bool ok = mesh->normals && mesh->cavity && smoothed &&
              quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(mesh), job);
    if (ok)
        quarry_vertex_normals(mesh->normals, mesh->positions, quarry_mesh_triangles(mesh));
    const vec3s *from = mesh->positions;
    for (int round = 1; ok && round <= BROAD_ROUNDS; round++) {
        vec3s *to = smoothed + (round & 1) * count;
        smooth(to, from, &neighbours, quarry_threads(job));
        from = to;
        float weight = round == FINE_ROUNDS ? 1.6f : round == BROAD_ROUNDS ? 0.6f : 0.0f;
        for (size_t i = 0; weight > 0.0f && i < count; i++) {
            float rise = glms_vec3_dot(glms_vec3_sub(to[i], mesh->positions[i]), mesh->normals[i]);
            float shown = glm_clamp_zo((mesh->positions[i].y - self->floor) / (5.0f * self->voxel));
            mesh->cavity[i] += shown * weight * rise / self->voxel;
        }
    }
    if (ok)
        sharpen_normals(mesh->normals, smoothed, &neighbours, quarry_threads(job));
    quarry_lists_release(&neighbours);
    quarry_free(smoothed);
    return ok;
}

static bool sculpt_volume(quarry_sculpture *self, const quarry_rock_def *def, int detail,
                          quarry_job *job) {
    float voxels = ldexpf(USUAL_VOXELS, detail - USUAL_DETAIL + (def->shape != NULL));
    quarry_body body = {0};
    vec3s extent;
    bool ok = quarry_progress(job, "sculpting", 0.0f) &&
              (def->shape ? quarry_body_of_blockout(&body, def, voxels, job)
                          : quarry_body_of_preset(&body, &extent, def, voxels, job));
    if (ok) {
        quarry_erosion erosion = quarry_plan_erosion(&body, def);
        self->floor = body.floor;
        self->voxel = body.voxel;
        self->foliation = erosion.foliation;
        self->columns = erosion.columns;
        self->fine_octave = erosion.end_octave;
        self->shape =
            (quarry_rock_shape){.radius = 1.0f, .noise_seed = erosion.seed, .bedding = erosion.dip};
        ok = contour(&self->mesh, &body, &erosion, !def->shape, job) &&
             keep_solids(&self->mesh, !def->shape, job);
    }
    quarry_free(body.nodes);
    if (ok && !def->shape) {
        fit_extent(self, extent, def->any_side);
        self->floor = min(self->floor, 0.0f);
    }
    self->shape.box = quarry_mesh_bounds(&self->mesh);
    return ok && measure_cavity(self, job);
}

bool quarry_sculpture_create(quarry_sculpture *sculpture, const quarry_rock_def *def, int detail,
                             quarry_job *job) {
    *sculpture = (quarry_sculpture){.is_volume = quarry_is_volume(def), .floor = -INFINITY};
    if (!sculpture->is_volume) {
        sculpture->shape = quarry_plan_rock(def);
        return quarry_sculpt_rock(&sculpture->mesh, &sculpture->shape, detail, job);
    }
    if (sculpt_volume(sculpture, def, detail, job))
        return true;
    quarry_sculpture_release(sculpture);
    return false;
}

void quarry_sculpture_release(quarry_sculpture *sculpture) {
    quarry_mesh_release(&sculpture->mesh);
}

void quarry_settle_on_floor(quarry_mesh *mesh, const quarry_sculpture *sculpture) {
    float height = sculpture->floor + 0.9f * FLOOR_DEPTH * sculpture->voxel;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->positions[i].y < height)
            mesh->positions[i].y = sculpture->floor;
}
