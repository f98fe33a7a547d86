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
/* Shares of escaping rays. Below DIM they are mostly noise; below DARK a tile counts as hidden. */
static const float DIM = 0.05f;
static const float DARK = 0.01f;
/* The second look, into real hollows, takes in whatever is darker than this. */
static const float DEEP_DARK = 0.04f;

/* A flap's back is this many times as light as its front, and it may be narrow. */
static const float FLAP_RATIO = 2.0f;
static const float FLAP_CUT_WEIGHT = 0.002f;

static float gain_of_keeping(const quarry_tiles *tiles, const quarry_tile *tile) {
    float behind = 0.0f;
    if (tile->on_shell && tile->behind != QUARRY_NO_INDEX)
        behind = tiles->items[tiles->of_triangle[tile->behind]].front;
    float lead = tile->front - DARKER * behind - DARK - (DIM - DARK) * tile->buried;
    return tile->area * lead / (tile->front + behind + DIM);
}

static bool cut_inside(bool *keep, const quarry_tiles *tiles, quarry_envelope *envelope,
                       quarry_job *job) {
    float *gains = quarry_alloc(tiles->count, sizeof *gains, job);
    bool *outer = quarry_alloc(tiles->count, sizeof *outer, job);
    bool ok = gains && outer;
    memset(keep, true, envelope->shape.triangle_count);
    for (size_t i = 0; ok && i < tiles->count; i++)
        gains[i] = gain_of_keeping(tiles, &tiles->items[i]);
    ok = ok && quarry_min_cut(outer, &tiles->graph, gains, CUT_WEIGHT, job) &&
         quarry_remove_cavities(keep, outer, tiles, envelope, job);

    /* The underside of a cloak is real, though it may lead on into a hollow body. */
    if (ok && !envelope->def->hollow && memchr(outer, false, tiles->count)) {
        for (size_t i = 0; i < tiles->count; i++) {
            float front = outer[i] ? 1.0f : tiles->items[i].front;
            gains[i] = tiles->items[i].area * (front - DEEP_DARK) / (front + DEEP_DARK);
        }
        ok = quarry_min_cut(outer, &tiles->graph, gains, 2.0f * CUT_WEIGHT, job) &&
             quarry_remove_cavities(keep, outer, tiles, envelope, job);
    }
    quarry_free(gains);
    quarry_free(outer);
    return ok;
}

/* A collar or a cuff of one wall folds back over the rest, and shows the side that elsewhere faces
 * in. Flipping it parts it from the rest, and each is then closed by itself. */
static bool turn_flaps(const bool *keep, const quarry_tiles *tiles, quarry_envelope *envelope,
                       quarry_job *job) {
    size_t count = envelope->shape.triangle_count;
    quarry_scratch scratch = {0};
    bool *open = quarry_scratch_alloc(&scratch, tiles->piece_count, sizeof *open, job);
    bool *flaps = quarry_scratch_alloc(&scratch, tiles->count, sizeof *flaps, job);
    bool *flip = quarry_scratch_alloc(&scratch, count, sizeof *flip, job);
    float *gains = quarry_scratch_alloc(&scratch, tiles->count, sizeof *gains, job);
    bool ok = open && flaps && flip && gains;
    for (uint32_t h = 0; ok && h < 3 * count; h++)
        if (envelope->rings[h] == h)
            open[tiles->items[tiles->of_triangle[h / 3]].piece] = true;
    for (size_t i = 0; ok && i < tiles->count; i++) {
        const quarry_tile *tile = &tiles->items[i];
        if (open[tile->piece] && !tile->on_shell)
            gains[i] = tile->area * (tile->back - FLAP_RATIO * tile->front - DIM);
    }
    ok = ok && quarry_min_cut(flaps, &tiles->graph, gains, FLAP_CUT_WEIGHT, job);
    for (size_t t = 0; ok && t < count; t++) {
        quarry_face *face = &envelope->faces[t];
        flip[t] = keep[t] && flaps[tiles->of_triangle[t]];
        if (flip[t])
            *face =
                (quarry_face){.front = face->back, .back = face->front, .flipped = face->flipped};
    }
    ok = ok && quarry_envelope_flip(envelope, flip, job);
    quarry_scratch_free(&scratch);
    return ok;
}

static void keep_where_rays_escape(bool *keep, const quarry_envelope *envelope,
                                   const quarry_rays *rays, quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 256) num_threads(quarry_threads(job))
    for (size_t t = 0; t < envelope->shape.triangle_count; t++)
        keep[t] = quarry_any_ray_escapes(envelope, rays, (uint32_t)t);
}

static bool remove_triangles(quarry_envelope *envelope, const bool *keep, quarry_job *job) {
    double area = 0.0;
    for (uint32_t t = 0; t < envelope->shape.triangle_count; t++) {
        if (keep[t])
            continue;
        envelope->report->inner_triangles++;
        area += quarry_envelope_area(envelope, t);
        for (uint32_t h = 3 * t; h < 3 * t + 3; h++)
            envelope->faces[envelope->rings[h] / 3].beside_cut = true;
    }
    envelope->report->inner_area = area * envelope->size * envelope->size;
    return quarry_envelope_keep(envelope, keep, job);
}

static bool check_sound(bool *sound, const quarry_envelope *envelope, const quarry_rays *rays,
                        quarry_job *job) {
    *sound = false;
    for (uint32_t h = 0; h < 3 * envelope->shape.triangle_count; h++)
        if (quarry_envelope_across(envelope, h) == QUARRY_NO_INDEX)
            return true;
    if (!quarry_looks_sound(envelope, rays))
        return true;
    size_t piece_count = 0;
    uint32_t *pieces = quarry_envelope_pieces(envelope, &piece_count, job);
    *sound = piece_count == 1 && quarry_mesh_volume(&envelope->shape) > 0.0;
    quarry_free(pieces);
    return pieces != NULL;
}

static bool find_outside(bool *keep, quarry_envelope *envelope, const quarry_rays *rays,
                         quarry_job *job) {
    quarry_tiles tiles = {0};
    bool ok = quarry_progress(job, "Finding the outside", 0.4f) &&
              quarry_tiles_create(&tiles, envelope, job) &&
              quarry_tiles_survey(&tiles, envelope, rays, job) &&
              quarry_progress(job, "Finding the outside", 0.8f);
    if (ok && envelope->def->method == QUARRY_CLEAN_RAYS)
        keep_where_rays_escape(keep, envelope, rays, job);
    else
        ok = ok && cut_inside(keep, &tiles, envelope, job) &&
             turn_flaps(keep, &tiles, envelope, job);
    quarry_tiles_release(&tiles);
    return ok;
}

bool quarry_envelope_remove_inside(quarry_envelope *envelope, bool *sound, quarry_job *job) {
    if (!quarry_progress(job, "Finding the outside", 0.0f))
        return false;
    bool *keep = quarry_alloc(envelope->shape.triangle_count, sizeof *keep, job);
    quarry_rays *rays = keep ? quarry_rays_create(&envelope->shape, job) : NULL;
    bool ok = rays && check_sound(sound, envelope, rays, job) &&
              (*sound || find_outside(keep, envelope, rays, job));
    quarry_rays_free(rays);
    ok = ok && (*sound || remove_triangles(envelope, keep, job));
    quarry_free(keep);
    return ok;
}
