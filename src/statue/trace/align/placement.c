#include "statue/trace/align/placement.h"

enum {
    SAMPLE_STEP = 14, /* pixels of the masks */
    SCALE_STEPS = 28,
};

/* The mesh's height over the silhouette's: from the top of a whole figure to a head alone. */
static const float LEAST_SCALE = 0.22f, MOST_SCALE = 2.6f;
static const float LEAST_SCORE = 0.45f, LEAST_OVERLAP = 0.6f; /* or there is no figure */
static const float CLOSE_SCORE = 0.95f;                       /* ends the search */

quarry_sight quarry_placement_sight(const quarry_placement *placement, vec2s place) {
    const quarry_byte_image *set = &placement->silhouette.set;
    vec2s shares = quarry_alignment_apply(&placement->alignment, place);
    int x = (int)(glm_clamp(shares.x, -1.0f, 2.0f) * (float)set->width + 1.0f) - 1;
    int y = (int)(glm_clamp(shares.y, -1.0f, 2.0f) * (float)set->height + 1.0f) - 1;
    if (!quarry_frame_holds(placement->silhouette.known, x, y))
        return QUARRY_SIGHT_UNKNOWN;
    return quarry_byte_image_at(set, x, y) ? QUARRY_SIGHT_FIGURE : QUARRY_SIGHT_BACKDROP;
}

void quarry_placement_keep(quarry_byte_image *set, const quarry_placement *placement,
                           quarry_sight sight) {
    /* The silhouette is coarser than the masks, so each look serves two by two pixels. */
    for (int y = 0; y + 1 < set->height; y += 2) {
        uint8_t *upper = set->values + (size_t)y * set->width, *lower = upper + set->width;
        for (int x = 0; x + 1 < set->width; x += 2) {
            vec2s middle = quarry_vec2((float)x + 1.0f, (float)y + 1.0f);
            if ((upper[x] | upper[x + 1] | lower[x] | lower[x + 1]) &&
                quarry_placement_sight(placement, middle) != sight)
                upper[x] = upper[x + 1] = lower[x] = lower[x + 1] = 0;
        }
    }
}

/* Rows count alike however wide, so the head and neck have their say, and lower ones count less,
 * since arms and bases differ most. The search runs well beyond the masks' sides. */
quarry_agreement quarry_placement_agreement(const quarry_placement *placement,
                                            const quarry_gbuffer *gbuffer) {
    const float lowest_weight = 0.4f;
    float overlap = 0.0f, total = 0.0f, rows_shown = 0.0f;
    for (int y = SAMPLE_STEP / 2 - gbuffer->height / 8; y < gbuffer->height; y += SAMPLE_STEP) {
        int both = 0, either = 0;
        for (int x = -gbuffer->height / 2; x < gbuffer->width + gbuffer->height / 2;
             x += SAMPLE_STEP) {
            quarry_sight sight = quarry_placement_sight(placement, quarry_vec2((float)x, (float)y));
            bool in_mesh =
                sight != QUARRY_SIGHT_UNKNOWN && quarry_byte_image_at(&gbuffer->solid, x, y);
            both += in_mesh && sight == QUARRY_SIGHT_FIGURE;
            either += in_mesh || sight == QUARRY_SIGHT_FIGURE;
        }
        if (either == 0)
            continue;
        float weight = glm_lerpc(1.0f, lowest_weight, (float)y / (float)gbuffer->height);
        overlap += weight * (float)both / (float)either;
        total += weight;
        rows_shown += y >= 0;
    }
    return (quarry_agreement){total > 0.0f ? overlap / total : 0.0f,
                              rows_shown * SAMPLE_STEP / (float)gbuffer->height};
}

/* The proportions of the two outlines, each in its own pixels. */
typedef struct {
    quarry_proportions mesh, seen;
} shapes;

/* Shrunk or skewed far enough, the mesh fits some corner of any shape, and its head alone fits any
 * round one. So overlap counts for more the more of both shapes it covers, and if the heads are of
 * one size. */
static float score(const quarry_placement *placement, const quarry_gbuffer *gbuffer,
                   const shapes *pair) {
    const float most_stretch = 1.7f, most_lean = 0.3f, below_neck = 0.04f;
    const float worth_of_covering = 0.12f, worth_of_heads = 0.35f;
    const quarry_byte_image *set = &placement->silhouette.set;
    vec2s size = quarry_vec2((float)set->width, (float)set->height);
    vec2s across = glms_vec2_mul(placement->alignment.across, size);
    vec2s down = glms_vec2_mul(placement->alignment.down, size);
    bool is_upright = across.x < most_stretch * down.y && down.y < most_stretch * across.x &&
                      fabsf(across.y) < most_lean * across.x && fabsf(down.x) < most_lean * down.y;
    quarry_agreement agreement = quarry_placement_agreement(placement, gbuffer);
    float least_shown =
        glm_min((float)gbuffer->neck_row / (float)gbuffer->height + below_neck, 0.5f);
    if (!is_upright || agreement.shown < least_shown)
        return 0.0f;

    float covered =
        glm_min(down.y * (float)gbuffer->height / (pair->seen.bottom - pair->seen.top), 1.0f);
    float heads = 1.0f;
    if (pair->mesh.has_neck && pair->seen.has_neck)
        heads = across.x * pair->mesh.head_width / pair->seen.head_width;
    return agreement.overlap * powf(agreement.shown * covered, worth_of_covering) *
           powf(glm_min(heads, 1.0f / heads), worth_of_heads);
}

static bool is_leaving_at(const quarry_placement *placement, quarry_outline_point point,
                          float shift) {
    vec2s inner = glms_vec2_muladds(point.outward, shift - 1.0f, point.place);
    vec2s outer = glms_vec2_muladds(point.outward, shift + 1.0f, point.place);
    return quarry_placement_sight(placement, inner) == QUARRY_SIGHT_FIGURE &&
           quarry_placement_sight(placement, outer) == QUARRY_SIGHT_BACKDROP;
}

bool quarry_placement_match(quarry_matches *matches, const quarry_placement *placement,
                            const quarry_gbuffer *gbuffer, float reach, quarry_job *job) {
    for (size_t i = 0; i < gbuffer->outline_count; i++) {
        quarry_outline_point point = gbuffer->outline[i];
        /* Steps of two pixels, to either side in turn. */
        for (int step = 0; (float)step <= reach; step++) {
            float shift = (float)(step % 2 ? step + 1 : -step);
            if (!is_leaving_at(placement, point, shift))
                continue;
            quarry_match match = {point.place, point.outward, shift, 1.0f};
            if (!quarry_matches_add(matches, match, job))
                return false;
            break;
        }
    }
    return true;
}

/* Lays crown on crown. `scale` is in pixels of the silhouette for each of the masks. */
static quarry_alignment hang_from_crown(const quarry_proportions *mesh,
                                        const quarry_proportions *seen, vec2s scale,
                                        const quarry_byte_image *set) {
    float width = (float)set->width, height = (float)set->height;
    return (quarry_alignment){.origin = {{(seen->head_x - scale.x * mesh->head_x) / width,
                                          (seen->top - scale.y * mesh->top) / height}},
                              .across = {{scale.x / width, 0.0f}},
                              .down = {{0.0f, scale.y / height}}};
}

/* The widths of head and shoulders and the chin's height give the scale. Hair, a hood or a raised
 * arm hides those, so plain scales compete with them. */
static void guess_alignment(quarry_placement *placement, const quarry_gbuffer *gbuffer,
                            const shapes *pair) {
    const float most_stretch = 1.25f;
    const quarry_proportions *mesh = &pair->mesh;
    const quarry_byte_image *set = &placement->silhouette.set;
    quarry_proportions seen = pair->seen;
    vec2s scales[SCALE_STEPS + 1];
    int count = 0;
    for (; count < SCALE_STEPS; count++) {
        float share =
            LEAST_SCALE * powf(MOST_SCALE / LEAST_SCALE, (float)count / (SCALE_STEPS - 1));
        scales[count] = glms_vec2_fill(share * (seen.bottom - seen.top) / (float)gbuffer->height);
    }
    if (mesh->has_neck && seen.has_neck) {
        float across =
            (seen.head_width + seen.shoulder_width) / (mesh->head_width + mesh->shoulder_width);
        float down = (seen.chin - seen.top) / (mesh->chin - mesh->top);
        scales[count++] =
            quarry_vec2(across, glm_clamp(down, across / most_stretch, across * most_stretch));
    }

    float best = -1.0f;
    quarry_placement trial = *placement;
    for (int i = 0; i < count; i++) {
        trial.alignment = hang_from_crown(mesh, &seen, scales[i], set);
        float trial_score = score(&trial, gbuffer, pair);
        if (trial_score > best)
            placement->alignment = trial.alignment;
        best = glm_max(best, trial_score);
    }
}

static bool refine_on_outline(quarry_placement *placement, const quarry_gbuffer *gbuffer,
                              quarry_job *job) {
    static const float reaches[] = {96, 64, 48, 32, 24, 16, 12};
    const quarry_byte_image *set = &placement->silhouette.set;
    quarry_matches matches = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < QUARRY_COUNT(reaches); i++) {
        matches.count = 0;
        ok = quarry_placement_match(&matches, placement, gbuffer, reaches[i], job);
        quarry_alignment_fit_affine(&placement->alignment, &matches, 0.4f * reaches[i],
                                    (float)set->width / (float)set->height);
    }
    quarry_free(matches.items);
    return ok;
}

typedef struct {
    const quarry_gbuffer *gbuffer;
    const quarry_alignment *given;
    quarry_proportions mesh;
    quarry_frame frame;
    quarry_placement trial, best;
    float best_score;
    bool has_silhouette;
} search;

static bool try_threshold(search *work, const quarry_float_image *evidence, float threshold,
                          quarry_job *job) {
    quarry_placement *trial = &work->trial;
    if (!quarry_silhouette_cut(&trial->silhouette, evidence, threshold, work->frame, job))
        return false;
    shapes pair = {work->mesh, quarry_proportions_of(&trial->silhouette.set)};
    if (pair.seen.top == pair.seen.bottom)
        return true;
    bool is_first = !work->has_silhouette;
    work->has_silhouette = true;
    if (!work->given) {
        guess_alignment(trial, work->gbuffer, &pair);
        if (!refine_on_outline(trial, work->gbuffer, job))
            return false;
    }
    float trial_score = work->given ? quarry_placement_agreement(trial, work->gbuffer).overlap
                                    : score(trial, work->gbuffer, &pair);
    if (is_first || trial_score > work->best_score) {
        quarry_placement beaten = work->best;
        work->best = *trial;
        work->best_score = trial_score;
        *trial = beaten;
    }
    return true;
}

static bool try_thresholds(search *work, const quarry_backdrop *backdrop, quarry_job *job) {
    const float clear_of_noise = 3.0f, growth = 2.2f, highest = 0.45f;
    float threshold = glm_min(clear_of_noise * backdrop->noise, highest / growth);
    while (threshold < highest && work->best_score < CLOSE_SCORE) {
        if (!try_threshold(work, &backdrop->difference, threshold, job))
            return false;
        threshold *= growth;
    }
    return true;
}

static bool try_backdrops(search *work, quarry_backdrop *backdrop, quarry_job *job) {
    if (backdrop->opacity.values && !try_threshold(work, &backdrop->opacity, 0.5f, job))
        return false;
    if (!try_thresholds(work, backdrop, job))
        return false;
    return work->best_score >= CLOSE_SCORE ||
           (quarry_backdrop_flood(backdrop, job) && try_thresholds(work, backdrop, job));
}

static quarry_alignment whole_picture(const quarry_gbuffer *gbuffer) {
    return (quarry_alignment){.across = {{1.0f / (float)gbuffer->width, 0.0f}},
                              .down = {{0.0f, 1.0f / (float)gbuffer->height}}};
}

bool quarry_placement_find(quarry_placement *placement, const quarry_image *picture,
                           const quarry_gbuffer *gbuffer, const quarry_alignment *given,
                           quarry_scratch *scratch, quarry_job *job) {
    quarry_backdrop backdrop;
    if (!quarry_backdrop_measure(&backdrop, picture, scratch, job))
        return false;
    search work = {gbuffer, given, quarry_proportions_of(&gbuffer->solid), .frame = backdrop.frame};
    int width = backdrop.difference.width, height = backdrop.difference.height;
    work.trial.alignment = work.best.alignment = given ? *given : whole_picture(gbuffer);
    if (!quarry_scratch_byte_image(scratch, &work.trial.silhouette.set, width, height, job) ||
        !quarry_scratch_byte_image(scratch, &work.best.silhouette.set, width, height, job) ||
        !try_backdrops(&work, &backdrop, job))
        return false;

    *placement = work.best;
    placement->has_silhouette = work.has_silhouette;
    placement->is_found =
        given || (work.best_score > LEAST_SCORE &&
                  quarry_placement_agreement(placement, gbuffer).overlap > LEAST_OVERLAP);
    return true;
}
