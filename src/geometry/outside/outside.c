/* Which triangles are the outside. A hole lets rays out of a cavity, so no count of escaping rays
 * says that alone. But an inner wall is always darker than the wall just behind it, and it hangs on
 * to the outside by short rims only: a minimum cut weighs the one against the other. */
#include "geometry/outside/outside.h"

#include "geometry/mesh/edit.h"
#include "geometry/outside/cavities.h"
#include "geometry/rays/winding_number.h"
#include "geometry/repair/steps.h"

#include <string.h>

/* What cutting costs for each unit of length, in areas of wall that is plainly outer. Hidden
 * crevices stay with the surface round them down to about five times this depth. */
static const float CUT_WEIGHT = 0.005f;
/* The side of a wall that is this much darker than the other is the inner one. */
static const float DARKER = 0.75f;
/* Shares of escaping rays. Below DIM they are mostly noise; below DARK a cluster counts as hidden.
 */
static const float DIM = 0.05f;
static const float DARK = 0.01f;
/* The second look, into real hollows, takes in whatever is darker than this. */
static const float DEEP_DARK = 0.04f;

/* A flap's back is this many times as light as its front, and it may be narrow. */
static const float FLAP_RATIO = 2.0f;
static const float FLAP_CUT_WEIGHT = 0.002f;

/* A side that sees this much of the sky is outside, whatever lies behind it. */
static const float OPEN_SKY = 0.2f;

static float gain_of_keeping(const quarry_clusters *clusters, const quarry_cluster *cluster) {
    float behind = 0.0f;
    if (cluster->on_shell && cluster->behind != QUARRY_NO_INDEX)
        behind = clusters->items[clusters->of_triangle[cluster->behind]].front;
    float lead = cluster->front - DARKER * behind - DARK - (DIM - DARK) * cluster->buried;
    return cluster->area * lead / (cluster->front + behind + DIM);
}

static bool cut_inside(bool *keep, quarry_inside *inside, const quarry_clusters *clusters,
                       quarry_repair *repair, quarry_job *job) {
    float *gains = quarry_alloc(clusters->count, sizeof *gains, job);
    bool *outer = quarry_alloc(clusters->count, sizeof *outer, job);
    bool ok = gains && outer;
    memset(keep, true, repair->shape.triangle_count);
    for (size_t i = 0; ok && i < clusters->count; i++)
        gains[i] = gain_of_keeping(clusters, &clusters->items[i]);
    ok = ok && quarry_min_cut(outer, &clusters->graph, gains, CUT_WEIGHT, job) &&
         quarry_remove_cavities(keep, outer, inside, clusters, repair, job);

    /* The underside of a cloak is real, though it may lead on into a hollow body. */
    if (ok && inside->twin_found && !repair->def->hollow && memchr(outer, false, clusters->count)) {
        for (size_t i = 0; i < clusters->count; i++) {
            float front = outer[i] ? 1.0f : clusters->items[i].front;
            gains[i] = clusters->items[i].area * (front - DEEP_DARK) / (front + DEEP_DARK);
        }
        ok = quarry_min_cut(outer, &clusters->graph, gains, 2.0f * CUT_WEIGHT, job) &&
             quarry_remove_cavities(keep, outer, inside, clusters, repair, job);
    }
    quarry_free(gains);
    quarry_free(outer);
    return ok;
}

/* A collar or a cuff of one wall folds back over the rest, and shows the side that elsewhere faces
 * in. Flipping it parts it from the rest, and each is then closed by itself. */
static bool turn_flaps(const bool *keep, const quarry_clusters *clusters, quarry_repair *repair,
                       quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    quarry_scratch scratch = {0};
    bool *open = quarry_scratch_alloc(&scratch, clusters->piece_count, sizeof *open, job);
    bool *flaps = quarry_scratch_alloc(&scratch, clusters->count, sizeof *flaps, job);
    bool *flip = quarry_scratch_alloc(&scratch, count, sizeof *flip, job);
    float *gains = quarry_scratch_alloc(&scratch, clusters->count, sizeof *gains, job);
    bool ok = open && flaps && flip && gains;
    for (uint32_t h = 0; ok && h < 3 * count; h++)
        if (repair->rings[h] == h)
            open[clusters->items[clusters->of_triangle[h / 3]].piece] = true;
    for (size_t i = 0; ok && i < clusters->count; i++) {
        const quarry_cluster *cluster = &clusters->items[i];
        if (open[cluster->piece] && !cluster->on_shell)
            gains[i] = cluster->area * (cluster->back - FLAP_RATIO * cluster->front - DIM);
    }
    ok = ok && quarry_min_cut(flaps, &clusters->graph, gains, FLAP_CUT_WEIGHT, job);
    for (size_t t = 0; ok && t < count; t++) {
        quarry_face *face = &repair->faces[t];
        flip[t] = keep[t] && flaps[clusters->of_triangle[t]];
        if (flip[t])
            *face =
                (quarry_face){.front = face->back, .back = face->front, .flipped = face->flipped};
    }
    ok = ok && quarry_repair_flip(repair, flip, job);
    quarry_scratch_free(&scratch);
    return ok;
}

/* Marks the triangles that have solid behind them, cluster by cluster. Among scraps, the sky
 * shows from behind as well, through the gaps. */
static void mark_outer(bool *outer, const quarry_clusters *clusters, const quarry_inside *inside,
                       const quarry_repair *repair, const quarry_rays *rays, quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
    for (size_t i = 0; i < clusters->count; i++) {
        const quarry_cluster *cluster = &clusters->items[i];
        bool lit = gain_of_keeping(clusters, cluster) > 0.0f ||
                   (cluster->front > DARK &&
                    (!inside->twin_found ||
                     quarry_cluster_sky(clusters, repair, rays, i, 1.0f) > OPEN_SKY));
        lit = lit && (quarry_cluster_sky(clusters, repair, rays, i, -1.0f) <= OPEN_SKY ||
                      (inside->torn && cluster->back < DARKER * cluster->front));
        for (uint32_t at = clusters->members.starts[i]; at < clusters->members.starts[i + 1]; at++)
            outer[clusters->members.items[at]] = lit;
    }
}

static quarry_rays *rays_of_marked(const quarry_mesh *mesh, const bool *marks, quarry_job *job) {
    quarry_mesh chosen = {0};
    quarry_rays *rays =
        quarry_mesh_copy(&chosen, mesh, job) && quarry_mesh_keep_triangles(&chosen, marks, job)
            ? quarry_rays_create(&chosen, job)
            : NULL;
    quarry_mesh_release(&chosen);
    return rays;
}

/* An alley is as dark as a leaky hull, but the outer faces don't wind round it. */
static bool cut_by_volume(bool *keep, const quarry_clusters *clusters, const quarry_repair *repair,
                          const quarry_rays *rays, quarry_job *job) {
    const quarry_mesh *shape = &repair->shape;
    mark_outer(keep, clusters, &(quarry_inside){.twin_found = true}, repair, rays, job);
    quarry_rays *skin = rays_of_marked(shape, keep, job);
    quarry_winding *winding = skin ? quarry_winding_create(skin, job) : NULL;
    float *gains = quarry_alloc(clusters->count, sizeof *gains, job);
    bool *outer = quarry_alloc(clusters->count, sizeof *outer, job);
    bool ok = winding && gains && outer;
    size_t count = ok ? clusters->count : 0;
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
    for (size_t i = 0; i < count; i++) {
        uint32_t triangle = clusters->members.items[clusters->members.starts[i]];
        vec3s ahead =
            quarry_along(quarry_mesh_centroid(shape, triangle),
                         quarry_mesh_face_normal(shape, triangle), 10.0f * QUARRY_RAY_LIFT);
        gains[i] = clusters->items[i].area *
                   (1.0f - 2.0f * glm_clamp_zo(quarry_winding_number(winding, ahead)));
    }
    ok = ok && quarry_min_cut(outer, &clusters->graph, gains, CUT_WEIGHT, job);
    for (size_t t = 0; ok && t < shape->triangle_count; t++)
        keep[t] = outer[clusters->of_triangle[t]];
    quarry_free(gains);
    quarry_free(outer);
    quarry_winding_free(winding);
    quarry_rays_free(skin);
    return ok;
}

static void keep_where_rays_escape(bool *keep, const quarry_repair *repair, const quarry_rays *rays,
                                   quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 256) num_threads(quarry_threads(job))
    for (size_t t = 0; t < repair->shape.triangle_count; t++)
        keep[t] = quarry_any_ray_escapes(repair, rays, (uint32_t)t);
}

static bool remove_triangles(quarry_repair *repair, const bool *keep, quarry_job *job) {
    double area = 0.0;
    for (uint32_t t = 0; t < repair->shape.triangle_count; t++) {
        if (keep[t])
            continue;
        repair->report->inner_triangles++;
        area += quarry_repair_area(repair, t);
        for (uint32_t h = 3 * t; h < 3 * t + 3; h++)
            repair->faces[repair->rings[h] / 3].beside_cut = true;
    }
    repair->report->inner_area = area * repair->size * repair->size;
    return quarry_repair_keep(repair, keep, job);
}

static bool check_sound(bool *sound, const quarry_repair *repair, const quarry_rays *rays,
                        quarry_job *job) {
    *sound = false;
    if (!quarry_repair_is_closed(repair) || !quarry_looks_sound(repair, rays))
        return true;
    size_t piece_count = 0;
    uint32_t *pieces = quarry_repair_pieces(repair, &piece_count, job);
    *sound = piece_count == 1 && quarry_mesh_volume(&repair->shape) > 0.0;
    quarry_free(pieces);
    return pieces != NULL;
}

static bool survey(quarry_clusters *clusters, quarry_repair *repair, const quarry_rays *rays,
                   quarry_job *job) {
    return quarry_progress(job, "Finding the outside", 0.4f) &&
           quarry_clusters_create(clusters, repair, job) &&
           quarry_clusters_survey(clusters, repair, rays, job) &&
           quarry_progress(job, "Finding the outside", 0.8f);
}

bool quarry_remove_inside(quarry_inside *inside, quarry_repair *repair, const quarry_rays *rays,
                          quarry_job *job) {
    bool ok = check_sound(&inside->sound, repair, rays, job);
    if (!ok || inside->sound)
        return ok;
    quarry_clusters clusters = {0};
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    ok = keep && survey(&clusters, repair, rays, job);
    if (ok && repair->def->method == QUARRY_CLEAN_RAYS)
        keep_where_rays_escape(keep, repair, rays, job);
    else if (inside->rule == QUARRY_BY_VOLUME)
        ok = ok && cut_by_volume(keep, &clusters, repair, rays, job);
    else
        ok = ok && cut_inside(keep, inside, &clusters, repair, job) &&
             turn_flaps(keep, &clusters, repair, job);
    quarry_clusters_release(&clusters);
    ok = ok && remove_triangles(repair, keep, job);
    quarry_free(keep);
    return ok;
}

bool quarry_keep_outer_faces(const quarry_inside *inside, quarry_repair *repair,
                             const quarry_rays *rays, quarry_job *job) {
    quarry_clusters clusters = {0};
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    bool ok = keep && survey(&clusters, repair, rays, job);
    if (ok)
        mark_outer(keep, &clusters, inside, repair, rays, job);
    quarry_clusters_release(&clusters);
    ok = ok && remove_triangles(repair, keep, job);
    quarry_free(keep);
    return ok;
}
