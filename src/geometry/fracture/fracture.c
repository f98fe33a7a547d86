#include "geometry/fracture/fracture.h"

#include "base/random.h"
#include "geometry/fracture/cut.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/weld.h"

/* How far sites are shaken, in the unit ball. It breaks the ties of a grid or a mirror, which are
 * the only ones likely, and each new attempt shakes harder. */
#define SHAKE 2e-5
#define ATTEMPTS 6
/* Sites are drawn in to this many radii from the middle, well within the far ones. */
#define SITE_REACH 8.0

#define AMPLITUDE 0.2f /* of the largest waves at a roughness of 1, in wavelengths */
#define DETAILS_A_WAVELENGTH 7.0f
#define MOST_OCTAVES 5
#define LONGEST_SKIN_EDGE 1.5 /* in details */

/* Whether each edge is run as often one way as the other. */
static bool is_balanced(const uint32_t *indices, size_t triangle_count) {
    uint64_t sum = 0;
    for (uint32_t h = 0; h < 3 * triangle_count; h++) {
        uint64_t from = indices[h], to = indices[quarry_next_corner(h)];
        quarry_random there = {from << 32 | to}, back = {to << 32 | from};
        sum += quarry_random_next(&there);
        sum -= quarry_random_next(&back);
    }
    return sum == 0;
}

/* By Newton's method, because libraries round cbrt differently. */
static double cube_root(double value) {
    double root = sqrt(sqrt(value));
    for (int i = 0; i < 200; i++)
        root = (2.0 * root + value / (root * root)) / 3.0;
    return root;
}

static void plan_warp(quarry_cut *cut, const quarry_mesh *solid, double volume) {
    const quarry_fracture_def *def = cut->def;
    quarry_box bounds = quarry_mesh_bounds(solid);
    dvec3 size = dvec3_sub(dvec3_of(bounds.max), dvec3_of(bounds.min));
    double radius = 0.5 * dvec3_length(size);
    cut->warp = (quarry_warp){dvec3_along(dvec3_of(bounds.min), size, 0.5), radius,
                              .seed = def->seed, .grain = dvec3_of(def->grain)};
    cut->detail = INFINITY;
    if (def->roughness <= 0.0f)
        return;

    /* The pieces of a thin shell are far wider than their volume suggests. */
    double count = (double)def->site_count;
    double width = fmax(cube_root(volume / count), 0.5 * sqrt(quarry_mesh_area(solid) / count));
    double wavelength = (def->wavelength > 0.0f ? def->wavelength : 1.2 * width) / radius;
    cut->detail = def->detail > 0.0f ? def->detail / radius : wavelength / DETAILS_A_WAVELENGTH;
    cut->warp.frequency = (float)(1.0 / wavelength);
    cut->warp.amplitude = (float)wavelength * AMPLITUDE * def->roughness;
    for (; wavelength > cut->detail && cut->warp.octaves < MOST_OCTAVES; wavelength /= 2.3)
        cut->warp.octaves++;
}

quarry_warp quarry_fracture_warp(const quarry_mesh *solid, const quarry_fracture_def *def) {
    quarry_cut cut = {.def = def};
    plan_warp(&cut, solid, quarry_mesh_volume(solid));
    return cut.warp;
}

static bool place_sites(quarry_cut *cut, int attempt, quarry_job *job) {
    const quarry_fracture_def *def = cut->def;
    quarry_delaunay *diagram = &cut->diagram;
    diagram->site_count = QUARRY_FAR_SITES + def->site_count;
    diagram->sites = quarry_alloc(diagram->site_count, sizeof(dvec3), job);
    if (!diagram->sites)
        return false;
    quarry_random random = quarry_random_start(def->seed, (uint32_t)attempt);
    for (size_t i = 0; i < def->site_count; i++) {
        dvec3 site = quarry_warp_point(&cut->warp, def->sites[i]), shake;
        shake.x = quarry_random_between(&random, -1.0f, 1.0f);
        shake.y = quarry_random_between(&random, -1.0f, 1.0f);
        shake.z = quarry_random_between(&random, -1.0f, 1.0f);
        site = dvec3_scale(site, SITE_REACH / fmax(dvec3_length(site), SITE_REACH));
        diagram->sites[QUARRY_FAR_SITES + i] = dvec3_along(site, shake, SHAKE * (1 << attempt));
    }
    return quarry_delaunay_build(diagram, job);
}

/* Takes `cut` by value: what an attempt adds to it is gone afterwards. */
static bool attempt_cut(quarry_fracture *fracture, quarry_cut cut, int attempt, quarry_job *job) {
    bool ok = place_sites(&cut, attempt, job) && quarry_progress(job, NULL, 0.0f) &&
              quarry_cut_skin(&cut, job) && quarry_progress(job, NULL, 0.0f) &&
              quarry_cut_edges(&cut, job) && quarry_cut_walls(&cut, job) &&
              quarry_progress(job, NULL, 0.0f) && quarry_cut_group(&cut, job) &&
              quarry_cut_triangulate(&cut, job) && quarry_progress(job, NULL, 0.0f) &&
              quarry_cut_assemble(fracture, &cut, job);
    for (size_t i = 0; i < cut.walls.count; i++) {
        quarry_free(cut.walls.items[i].indices);
        quarry_free(cut.walls.items[i].places);
        quarry_free(cut.walls.items[i].inner_positions);
    }
    void *arrays[] = {cut.vertex_cells,      cut.points.items,     cut.corners.items,
                      cut.polygons.items,    cut.segments.items,   cut.crossings.items,
                      cut.loop_points.items, cut.loops.items,      cut.walls.items,
                      cut.node_pieces,       cut.piece_cells.items};
    for (size_t i = 0; i < QUARRY_COUNT(arrays); i++)
        quarry_free(arrays[i]);
    quarry_delaunay_release(&cut.diagram);
    return ok;
}

static bool cut_up(quarry_fracture *fracture, quarry_cut *cut, quarry_job *job) {
    const quarry_mesh *skin = cut->skin;
    dvec3 *warped = quarry_alloc(skin->vertex_count, sizeof *warped, job);
    if (!warped)
        return false;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (size_t i = 0; i < skin->vertex_count; i++)
        warped[i] = quarry_warp_point(&cut->warp, skin->positions[i]);
    cut->warped = warped;
    bool ok = false;
    for (int attempt = 0; !ok && job->status == QUARRY_OK && attempt < ATTEMPTS; attempt++)
        ok = attempt_cut(fracture, *cut, attempt, job);
    quarry_free(warped);
    if (!ok && job->status == QUARRY_OK)
        quarry_fail_with(job, QUARRY_BAD_MESH, "the mesh could not be cut; try another seed");
    return ok;
}

bool quarry_fracture_make(quarry_fracture *fracture, const quarry_mesh *solid,
                          const quarry_fracture_def *def, quarry_job *job) {
    *fracture = (quarry_fracture){0};
    uint32_t *welded = quarry_welded_indices(solid, job);
    if (!welded)
        return false;
    double volume = quarry_mesh_volume(solid);
    bool ok = (is_balanced(welded, solid->triangle_count) ||
               quarry_fail_with(job, QUARRY_BAD_MESH, "the mesh is not closed; clean it first")) &&
              ((volume > 0.0 && def->site_count > 0) ||
               quarry_fail_with(job, QUARRY_BAD_MESH, "the mesh has no volume to break"));

    quarry_cut cut = {.def = def, .skin = solid};
    quarry_mesh fine = {0};
    if (ok)
        plan_warp(&cut, solid, volume);
    ok = ok && (def->roughness <= 0.0f ||
                quarry_refine_skin(&fine, solid, welded,
                                   LONGEST_SKIN_EDGE * cut.detail * cut.warp.radius, job));
    if (ok && fine.triangle_count > 0) {
        quarry_free(welded);
        cut.skin = &fine;
        ok = (welded = quarry_welded_indices(&fine, job));
    }
    cut.welded = welded;
    ok = ok && cut_up(fracture, &cut, job);
    quarry_free(welded);
    quarry_mesh_release(&fine);
    if (!ok)
        quarry_fracture_release(fracture);
    return ok;
}

void quarry_fracture_release(quarry_fracture *fracture) {
    quarry_mesh_release(&fracture->mesh);
    quarry_free(fracture->points);
    quarry_free(fracture->across);
    quarry_free(fracture->pieces);
    quarry_free(fracture->walls);
    quarry_lists_release(&fracture->neighbours);
    *fracture = (quarry_fracture){0};
}
