/* An inlay ends in a step all round, whereas a shadow fades on some side, whatever casts it. The
 * picture is cut at several levels, darkest first, as for maximally stable extremal regions (Matas
 * and others, 2002). So an inlay that lies in a shadow is judged before the two merge. */
#include "statue/trace/cores.h"

#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"

#include <string.h>

typedef struct {
    float level; /* from black to well-lit stone */
    float steps; /* the share of a patch's rim that must be a step */
} cut;

/* A paler level meets a step at its middle, where it is plainest, and takes in more shadows. */
static const cut CUTS[] = {{0.04f, 0.54f}, {0.07f, 0.54f}, {0.11f, 0.55f},
                           {0.17f, 0.58f}, {0.25f, 0.65f}, {0.36f, 0.72f}};
/* A rejected patch that is paler than this is still stone that may have veins. */
static const float SHADOW_LEVEL = 0.2f;
/* A patch needs this much more if it is tiny, and sharp by chance, or if the picture has
 * carving that the mesh has not, whose shadows nothing explains. */
static const float DOUBT_OF_SMALL = 0.2f, DOUBT_OF_STRANGE = 0.08f;
/* With this share of cores in it, a patch is in no doubt: the rest is the glass's grey facets. */
static const float MUCH_CORE = 0.25f, STEPS_OF_FACETS = 0.6f;
/* A patch's area over its rim, in pixels of the picture. Any thinner one has abrupt sides, and is a
 * vein or a fold. The second holds where the mesh can't tell which. */
static const float LEAST_GIRTH = 1.6f, STRANGE_GIRTH = 3.2f;
/* A small patch with this share in the hollows is an eye, a nostril or the eye of a curl. */
static const float MOSTLY_HOLLOW = 0.8f;
/* A patch that follows the figure's outline for this share of its rim's length is backdrop, where
 * the art is slimmer than the mesh. */
static const float MOSTLY_OUTLINE = 0.6f;

/* A step has this share of the rise that a window so many times wider sees. */
static const float ABRUPT = 0.62f;
enum {
    WIDER = 3
};
/* Its top is this many times as far from black as its foot, and clear of the picture's noise. */
static const float STEP_RATIO = 2.2f, LEAST_STEP = 0.06f;
/* Where a patch runs into the mesh's own shade, its rim counts as this much of a step. */
static const float STEP_IN_SHADE = 0.5f;

/* In pixels of the masks. */
enum {
    SMALL_PATCH = 900,
    LARGEST_FEATURE = 2000, /* an eye socket or an open mouth */
    TWIN_SLACK = 20,
};

typedef struct {
    const quarry_core_search *search;
    int reach; /* of a step, to either side, in pixels */
    quarry_byte_image steps, dark, shade, rim, spare, outline;
} finder;

static bool find_steps(finder *work, quarry_job *job) {
    const quarry_core_search *search = work->search;
    quarry_byte_image *top = &work->steps, *foot = &work->dark;
    quarry_byte_image *wide_top = &work->rim, *wide_foot = &work->spare;
    quarry_byte_image_from_field(foot, &search->grey);
    if (!quarry_dilate(top, foot, work->reach, job) ||
        !quarry_erode(foot, foot, work->reach, job) ||
        !quarry_dilate(wide_top, top, (WIDER - 1) * work->reach, job) ||
        !quarry_erode(wide_foot, foot, (WIDER - 1) * work->reach, job))
        return false;
    float black = 255.0f * search->black, least = LEAST_STEP * (255.0f * search->stone - black);
    for (size_t i = 0; i < quarry_byte_image_area(top); i++) {
        float high = top->values[i] - black, low = foot->values[i] - black;
        bool is_step = high - low > ABRUPT * (float)(wide_top->values[i] - wide_foot->values[i]) &&
                       high > STEP_RATIO * glm_max(low, 0.0f) + least;
        work->steps.values[i] = is_step ? QUARRY_ON : 0;
    }
    /* A dark level cuts a step at its foot. */
    return quarry_dilate(&work->steps, &work->steps, 1, job);
}

/* Opening parts the patches from veins and seams, and from slivers of backdrop along the outline.
 */
static bool cut_at(finder *work, float level, quarry_job *job) {
    const quarry_core_search *search = work->search;
    quarry_byte_image *dark = &work->dark;
    quarry_byte_image_above(dark, &search->grey, glm_lerp(search->black, search->stone, level));
    for (size_t i = 0; i < quarry_byte_image_area(dark); i++) {
        uint8_t is_dark = search->inner.values[i] & ~dark->values[i];
        work->shade.values[i] = is_dark & search->explained.values[i];
        dark->values[i] = is_dark & ~search->explained.values[i];
    }
    return quarry_open(dark, dark, 1, job) &&
           quarry_fill_small_holes(dark, QUARRY_LARGEST_GLINT, job) &&
           (!search->projection->gold.values || quarry_open(dark, dark, QUARRY_SEAM_RADIUS, job)) &&
           quarry_remove_small_parts(dark, QUARRY_SMALLEST_INLAY, job) &&
           quarry_dilate(&work->shade, &work->shade, 1, job);
}

/* The outline of the figure says nothing of a patch. Nor does the rim of a core that it holds, or a
 * core would vouch for the shadow that it lies in. */
static bool find_rim(finder *work, const quarry_byte_image *cores, quarry_job *job) {
    quarry_byte_image *rim = &work->rim;
    for (size_t i = 0; i < quarry_byte_image_area(rim); i++)
        rim->values[i] = work->search->inner.values[i] & ~work->dark.values[i];
    if (!quarry_dilate(rim, rim, 1, job) || !quarry_dilate(&work->spare, cores, work->reach, job))
        return false;
    quarry_byte_image_subtract(rim, &work->spare);
    return true;
}

/* A smooth mesh may have no hollow for them, but eyes, nostrils and ears come in pairs. */
static bool has_twin_on_face(const quarry_component *part, const quarry_components *parts,
                             const quarry_gbuffer *gbuffer) {
    const float most_growth = 2.5f;
    if (part->area > LARGEST_FEATURE || part->centre.y > (float)gbuffer->neck_row)
        return false;
    vec2s mirrored = quarry_vec2(2.0f * gbuffer->face_column - part->centre.x, part->centre.y);
    for (size_t i = 0; i < parts->count; i++) {
        const quarry_component *other = &parts->items[i];
        float growth = (float)other->area / (float)part->area;
        if (other != part && growth < most_growth && growth > 1.0f / most_growth &&
            glms_vec2_distance(other->centre, mirrored) < TWIN_SLACK)
            return true;
    }
    return false;
}

/* In pixels. */
typedef struct {
    float rim, steps, hollow, core, outline;
} tally;

static void count(tally *tallies, const quarry_components *parts, const finder *work,
                  const quarry_byte_image *cores) {
    const uint8_t *hollows = work->search->hollows.values;
    for (size_t i = 0; i < parts->span_count; i++) {
        tally *sums = &tallies[parts->spans[i].component];
        for (uint32_t at = parts->spans[i].start; at < parts->spans[i].end; at++) {
            sums->hollow += hollows && hollows[at];
            sums->core += cores->values[at] != 0;
            sums->outline += work->outline.values[at] != 0;
            if (!work->rim.values[at])
                continue;
            sums->rim++;
            sums->steps += work->shade.values[at] ? STEP_IN_SHADE : work->steps.values[at] != 0;
        }
    }
}

static bool is_core(const quarry_component *part, tally sums, cut at, const finder *work) {
    const quarry_projection *projection = work->search->projection;
    float area = (float)part->area, softness = glm_max(projection->softness, 1.0f);
    float least_girth = projection->is_other_shape ? STRANGE_GIRTH : LEAST_GIRTH;
    if (area < least_girth * softness * sums.rim || sums.outline > MOSTLY_OUTLINE * sums.rim ||
        (area < SMALL_PATCH && sums.hollow > MOSTLY_HOLLOW * area))
        return false;
    if (sums.core > MUCH_CORE * area)
        return sums.steps > STEPS_OF_FACETS * sums.rim;
    float doubt = DOUBT_OF_SMALL * glm_max(1.0f - area / (SMALL_PATCH * softness), 0.0f) +
                  (projection->is_other_shape ? DOUBT_OF_STRANGE : 0.0f);
    /* The shadow of a jaw can be crisp all round, but is seldom as black as an inlay. */
    doubt += at.level * sums.hollow / area;
    return sums.steps > (at.steps + doubt) * sums.rim;
}

static bool add_cores(quarry_byte_image *cores, finder *work, cut at, quarry_job *job) {
    quarry_components parts;
    if (!quarry_components_find(&parts, &work->dark, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    tally *tallies = quarry_alloc(parts.count + 1, sizeof *tallies, job);
    bool ok = tallies != NULL;
    if (ok) {
        count(tallies, &parts, work, cores);
        for (size_t i = 0; i < parts.count; i++)
            parts.items[i].keep = is_core(&parts.items[i], tallies[i], at, work) &&
                                  !has_twin_on_face(&parts.items[i], &parts, work->search->gbuffer);
        quarry_components_draw(&work->dark, &parts);
        quarry_byte_image_unite(cores, &work->dark);
    }
    quarry_free(tallies);
    quarry_components_release(&parts);
    return ok;
}

bool quarry_find_cores(quarry_byte_image *cores, quarry_byte_image *shadows,
                       const quarry_core_search *search, quarry_job *job) {
    /* A step spreads over a pixel of the picture, and a little more in resampling. JPEG and WebP
     * store colour at half the size. */
    int reach = quarry_clamp((int)(1.7f + 0.5f * search->projection->softness), 2, 5);
    finder work = {search, .reach = search->projection->gold.values ? 2 * reach : reach};
    quarry_scratch scratch = {0};
    quarry_byte_image *images[] = {&work.steps, &work.dark,  &work.shade,
                                   &work.rim,   &work.spare, &work.outline};
    bool ok = true;
    for (size_t i = 0; ok && i < QUARRY_COUNT(images); i++)
        ok = quarry_scratch_byte_image(&scratch, images[i], cores->width, cores->height, job);
    ok = ok && quarry_erode(&work.outline, &search->inner, 1, job);
    for (size_t i = 0; ok && i < quarry_byte_image_area(cores); i++)
        work.outline.values[i] ^= search->inner.values[i];
    ok = ok && find_steps(&work, job);
    for (size_t i = 0; ok && i < QUARRY_COUNT(CUTS); i++) {
        ok = cut_at(&work, CUTS[i].level, job);
        if (ok && CUTS[i].level < SHADOW_LEVEL)
            memcpy(shadows->values, work.dark.values, quarry_byte_image_area(shadows));
        ok = ok && find_rim(&work, cores, job) && add_cores(cores, &work, CUTS[i], job);
    }
    quarry_byte_image_subtract(shadows, cores);
    quarry_scratch_free(&scratch);
    /* What is thin may yet be a vein. */
    return ok && quarry_open(shadows, shadows, reach + 1, job);
}
