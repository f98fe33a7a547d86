/* Which triangles are the outside. A hole lets rays out of a cavity, so no count of escaping rays
 * says that alone. But an inner wall is always darker than the wall just behind it, and it hangs on
 * to the outside by short rims only: a minimum cut weighs the one against the other. */
#include "geometry/clean/outside.h"

#include "geometry/repair/steps.h"

#include "geometry/clean/cavities.h"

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

static float gain_of_keeping(const quarry_clusters *clusters, const quarry_cluster *cluster) {
    float behind = 0.0f;
    if (cluster->on_shell && cluster->behind != QUARRY_NO_INDEX)
        behind = clusters->items[clusters->of_triangle[cluster->behind]].front;
    float lead = cluster->front - DARKER * behind - DARK - (DIM - DARK) * cluster->buried;
    return cluster->area * lead / (cluster->front + behind + DIM);
}

static bool cut_inside(bool *keep, const quarry_clusters *clusters, quarry_repair *repair,
                       quarry_job *job) {
    float *gains = quarry_alloc(clusters->count, sizeof *gains, job);
    bool *outer = quarry_alloc(clusters->count, sizeof *outer, job);
    bool ok = gains && outer;
    memset(keep, true, repair->shape.triangle_count);
    for (size_t i = 0; ok && i < clusters->count; i++)
        gains[i] = gain_of_keeping(clusters, &clusters->items[i]);
    ok = ok && quarry_min_cut(outer, &clusters->graph, gains, CUT_WEIGHT, job) &&
         quarry_remove_cavities(keep, outer, clusters, repair, job);

    /* The underside of a cloak is real, though it may lead on into a hollow body. */
    if (ok && !repair->def->hollow && memchr(outer, false, clusters->count)) {
        for (size_t i = 0; i < clusters->count; i++) {
            float front = outer[i] ? 1.0f : clusters->items[i].front;
            gains[i] = clusters->items[i].area * (front - DEEP_DARK) / (front + DEEP_DARK);
        }
        ok = quarry_min_cut(outer, &clusters->graph, gains, 2.0f * CUT_WEIGHT, job) &&
             quarry_remove_cavities(keep, outer, clusters, repair, job);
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
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++)
        if (quarry_repair_across(repair, h) == QUARRY_NO_INDEX)
            return true;
    if (!quarry_looks_sound(repair, rays))
        return true;
    size_t piece_count = 0;
    uint32_t *pieces = quarry_repair_pieces(repair, &piece_count, job);
    *sound = piece_count == 1 && quarry_mesh_volume(&repair->shape) > 0.0;
    quarry_free(pieces);
    return pieces != NULL;
}

static bool find_outside(bool *keep, quarry_repair *repair, const quarry_rays *rays,
                         quarry_job *job) {
    quarry_clusters clusters = {0};
    bool ok = quarry_progress(job, "Finding the outside", 0.4f) &&
              quarry_clusters_create(&clusters, repair, job) &&
              quarry_clusters_survey(&clusters, repair, rays, job) &&
              quarry_progress(job, "Finding the outside", 0.8f);
    if (ok && repair->def->method == QUARRY_CLEAN_RAYS)
        keep_where_rays_escape(keep, repair, rays, job);
    else
        ok = ok && cut_inside(keep, &clusters, repair, job) &&
             turn_flaps(keep, &clusters, repair, job);
    quarry_clusters_release(&clusters);
    return ok;
}

bool quarry_repair_remove_inside(quarry_repair *repair, bool *sound, quarry_job *job) {
    if (!quarry_progress(job, "Finding the outside", 0.0f))
        return false;
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    quarry_rays *rays = keep ? quarry_rays_create(&repair->shape, job) : NULL;
    bool ok = rays && check_sound(sound, repair, rays, job) &&
              (*sound || find_outside(keep, repair, rays, job));
    quarry_rays_free(rays);
    ok = ok && (*sound || remove_triangles(repair, keep, job));
    quarry_free(keep);
    return ok;
}
