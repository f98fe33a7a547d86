#include "statue/trace/align/head_turn.h"

#include "image/sample.h"

enum {
    TURN_STEPS = 9,    /* to each side */
    MATCH_SPACING = 6, /* pixels of the details */
};

static const float TURN_STEP = 0.055f; /* as a tangent: about three degrees */
static const float LEAST_LIKENESS = 0.25f, LEAST_GAIN = 0.05f; /* correlation */
static const float MATCH_WEIGHT = 3.0f;

typedef struct {
    const quarry_gbuffer *gbuffer;
    const quarry_float_image *mesh, *picture;
    float shrink;
    int rows;
    float outline_depth;
} head;

static float mean_outline_depth(const quarry_gbuffer *gbuffer) {
    float sum = 0.0f, count = 0.0f;
    for (size_t i = 0; i < gbuffer->outline_count; i++) {
        vec2s place =
            glms_vec2_muladds(gbuffer->outline[i].outward, -0.5f, gbuffer->outline[i].place);
        if (place.y > (float)gbuffer->neck_row)
            continue;
        sum +=
            quarry_float_image_at(&gbuffer->depth, (int)place.x, (int)place.y, QUARRY_EDGES_CLAMP);
        count += 1.0f;
    }
    return sum / glm_max(count, 1.0f);
}

static vec2s place_of(const head *work, int x, int y) {
    return glms_vec2_scale(quarry_vec2((float)x + 0.5f, (float)y + 0.5f), work->shrink);
}

/* In pixels of the masks. */
static float standing_out(const head *work, vec2s place) {
    float depth = quarry_float_image_at(&work->gbuffer->depth, (int)place.x, (int)place.y,
                                        QUARRY_EDGES_CLAMP);
    return (depth - work->outline_depth) * (float)work->gbuffer->height;
}

static float likeness(const head *work, vec2s turn) {
    float product = 0.0f, mesh_energy = 0.0f, picture_energy = 0.0f;
    for (int y = 0; y < work->rows; y++) {
        for (int x = y % 2; x < work->mesh->width; x += 2) {
            float expected = work->mesh->values[y * work->mesh->width + x];
            if (expected == 0.0f)
                continue;
            vec2s place = place_of(work, x, y);
            place = glms_vec2_divs(glms_vec2_muladds(turn, standing_out(work, place), place),
                                   work->shrink);
            float seen =
                quarry_float_image_sample(work->picture, place.x, place.y, QUARRY_EDGES_CLAMP);
            product += expected * seen;
            mesh_energy += expected * expected;
            picture_energy += seen * seen;
        }
    }
    return product > 0.0f ? product / sqrtf(mesh_energy * picture_energy) : 0.0f;
}

static bool add_matches(quarry_matches *matches, const head *work, vec2s turn, quarry_job *job) {
    for (int y = 0; y < work->rows; y += MATCH_SPACING) {
        for (int x = 0; x < work->mesh->width; x += MATCH_SPACING) {
            if (work->mesh->values[y * work->mesh->width + x] == 0.0f)
                continue;
            vec2s place = place_of(work, x, y);
            vec2s shift = glms_vec2_scale(turn, standing_out(work, place));
            quarry_match across = {place, quarry_vec2(1, 0), shift.x, MATCH_WEIGHT};
            quarry_match down = {place, quarry_vec2(0, 1), shift.y, MATCH_WEIGHT};
            if (!quarry_matches_add(matches, across, job) ||
                !quarry_matches_add(matches, down, job))
                return false;
        }
    }
    return true;
}

bool quarry_match_head_turn(quarry_matches *matches, const quarry_gbuffer *gbuffer,
                            const quarry_float_image *mesh, const quarry_float_image *picture,
                            quarry_job *job) {
    head work = {gbuffer,
                 mesh,
                 picture,
                 .shrink = (float)gbuffer->height / (float)mesh->height,
                 .rows = gbuffer->neck_row * mesh->height / gbuffer->height,
                 .outline_depth = mean_outline_depth(gbuffer)};
    vec2s best_turn = glms_vec2_zero();
    float best = glm_max(likeness(&work, best_turn) + LEAST_GAIN, LEAST_LIKENESS);
    for (int down = -TURN_STEPS; down <= TURN_STEPS; down++) {
        for (int across = -TURN_STEPS; across <= TURN_STEPS; across++) {
            vec2s turn = glms_vec2_scale(quarry_vec2((float)across, (float)down), TURN_STEP);
            float alike = likeness(&work, turn);
            best_turn = alike > best ? turn : best_turn;
            best = glm_max(best, alike);
        }
    }
    return glms_vec2_norm2(best_turn) == 0.0f || add_matches(matches, &work, best_turn, job);
}
