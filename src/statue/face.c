/* Slopes are correlated with those of a model face, after taking from both what any smooth dome
 * would have. Slopes rather than depths, so that the cliff at a head's edge can't outweigh it. */
#include "statue/face.h"

enum {
    STEPS = 7,     /* samples a span */
    HALF_WIDE = 6, /* samples to each side of the nose */
    ABOVE = 3,     /* and above and below the eyes */
    BELOW = 9,
    COLUMNS = 2 * HALF_WIDE + 1,
    ROWS = ABOVE + BELOW + 1,
    SAMPLES = COLUMNS * ROWS,
    SHORTLIST = 4,
};

/* Spans to try, in pixels: from a tall figure with its arms raised to a mask that fills the map. */
static const float SMALLEST_SPAN = 9.5f, LARGEST_SPAN = 210.0f, SPAN_STEP = 1.2f;
/* Relief much fainter than this share of the model's counts for less. */
static const float FAINT = 0.45f;
static const float MOST_ROLL = 0.35f; /* radians */

typedef struct {
    vec2s slopes[ROWS][COLUMNS];
    float energy;
} patch;

typedef struct {
    float x, y, span, roll; /* in pixels and radians */
    float match;
} placement;

static float bump(float x, float y, float wide, float tall) {
    return expf(-0.5f * (x * x / (wide * wide) + y * y / (tall * tall)));
}

/* In spans, from between the eyes, with y running down. */
static float model_depth(float x, float y) {
    float socket = -0.15f * bump(fabsf(x) - 0.38f, y + 0.02f, 0.27f, 0.16f);
    float down_nose = glm_clamp_zo((y + 0.15f) / 0.75f);
    float nose = (0.04f + 0.3f * down_nose) *
                 bump(x, glm_max(y - 0.6f, 0.0f), 0.11f + 0.07f * down_nose, 0.11f);
    float lips = 0.09f * bump(x, y - 1.05f, 0.3f, 0.17f);
    return socket + nose + lips - 0.3f * x * x;
}

/* Removes the slopes of the best-fitting quadric, which leaves the features. */
static void remove_dome(patch *relief) {
    vec2s mean = {0}, spread = {0}, trend = {0};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            vec2s place = quarry_vec2(column - HALF_WIDE, row - 0.5f * (ROWS - 1));
            vec2s slope = relief->slopes[row][column];
            mean = glms_vec2_add(mean, slope);
            trend = glms_vec2_add(trend, glms_vec2_mul(slope, place));
            spread = glms_vec2_add(spread, glms_vec2_mul(place, place));
        }
    }
    mean = glms_vec2_divs(mean, SAMPLES);
    trend = glms_vec2_div(trend, spread);

    relief->energy = 0.0f;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            vec2s place = quarry_vec2(column - HALF_WIDE, row - 0.5f * (ROWS - 1));
            vec2s *slope = &relief->slopes[row][column];
            *slope = glms_vec2_sub(*slope, glms_vec2_add(mean, glms_vec2_mul(trend, place)));
            relief->energy += glms_vec2_norm2(*slope);
        }
    }
}

/* `depths` are in spans, at the corners of the patch's samples. */
static void make_patch(patch *relief, float depths[ROWS + 1][COLUMNS + 1]) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float falling = depths[row + 1][column + 1] - depths[row][column];
            float rising = depths[row][column + 1] - depths[row + 1][column];
            vec2s slope =
                glms_vec2_scale(quarry_vec2(falling + rising, falling - rising), 0.5f * STEPS);
            relief->slopes[row][column] =
                glms_vec2_divs(slope, sqrtf(1.0f + glms_vec2_norm2(slope)));
        }
    }
    remove_dome(relief);
}

static vec2s corner_place(int row, int column) {
    return glms_vec2_divs(quarry_vec2(column - HALF_WIDE - 0.5f, row - ABOVE - 0.5f), STEPS);
}

static void make_model(patch *model) {
    float depths[ROWS + 1][COLUMNS + 1];
    for (int row = 0; row <= ROWS; row++) {
        for (int column = 0; column <= COLUMNS; column++) {
            vec2s place = corner_place(row, column);
            depths[row][column] = model_depth(place.x, place.y);
        }
    }
    make_patch(model, depths);
}

/* Bilinear, and never below `lowest`. */
static float smooth_depth(const quarry_depth_map *map, float x, float y, float lowest) {
    int left = (int)x, top = (int)y;
    float rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = glm_lerp(glm_max(quarry_depth_near(map, left, top + i), lowest),
                           glm_max(quarry_depth_near(map, left + 1, top + i), lowest), x - left);
    return glm_lerp(rows[0], rows[1], y - top);
}

/* The depth in spans, at an offset in spans. */
static float probe(const quarry_depth_map *map, const placement *at, float x, float y) {
    int column = (int)(at->x + x * at->span + 0.5f), row = (int)(at->y + y * at->span + 0.5f);
    return quarry_depth_near(map, column, row) / at->span;
}

static float correlate(const quarry_depth_map *map, const patch *model, const placement *at) {
    float lowest = (probe(map, at, 0.0f, 0.0f) - 1.5f) * at->span;
    if (lowest == -INFINITY)
        return 0.0f;
    float cosine = cosf(at->roll) * at->span, sine = sinf(at->roll) * at->span;
    float depths[ROWS + 1][COLUMNS + 1];
    for (int row = 0; row <= ROWS; row++) {
        for (int column = 0; column <= COLUMNS; column++) {
            vec2s place = corner_place(row, column);
            float x = at->x + cosine * place.x - sine * place.y;
            float y = at->y + sine * place.x + cosine * place.y;
            depths[row][column] = smooth_depth(map, x, y, lowest) / at->span;
        }
    }
    patch seen;
    make_patch(&seen, depths);
    float sum = 0.0f;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            sum += glms_vec2_dot(seen.slopes[row][column], model->slopes[row][column]);
    return sum / sqrtf(model->energy * (seen.energy + FAINT * FAINT * model->energy));
}

static bool has_nose(const quarry_depth_map *map, const placement *at) {
    float tip = probe(map, at, 0.0f, 0.55f);
    float left = tip - probe(map, at, -0.45f, 0.3f), right = tip - probe(map, at, 0.45f, 0.3f);
    return left > 0.03f && right > 0.03f && left + right > 0.2f && left + right < 2.2f &&
           fabsf(probe(map, at, 0.0f, -0.4f) - probe(map, at, 0.0f, 1.2f)) < 1.2f;
}

/* Whether the surface falls well away somewhere along this direction, as round any head. */
static bool ends_within(const quarry_depth_map *map, const placement *at, float x, float y) {
    static const float shares[] = {0.3f, 0.5f, 0.75f, 1.0f};
    float behind = probe(map, at, 0.0f, 0.0f) - 1.5f;
    for (size_t i = 0; i < QUARRY_COUNT(shares); i++)
        if (probe(map, at, shares[i] * x, shares[i] * y) < behind)
            return true;
    return false;
}

static bool is_on_a_head(const quarry_depth_map *map, const placement *at) {
    int x = (int)at->x, y = (int)at->y;
    float thickness = quarry_depth_near(map, x, y) + quarry_depth_far(map, x, y);
    return thickness < 9.0f * at->span && ends_within(map, at, 0.0f, -7.0f) &&
           ends_within(map, at, -4.5f, 0.0f) && ends_within(map, at, 4.5f, 0.0f);
}

/* Keeps the best of each neighbourhood, best first. */
static void shortlist(placement *list, placement found) {
    for (int i = 0; i < SHORTLIST; i++) {
        bool is_near = hypotf(list[i].x - found.x, list[i].y - found.y) < 0.5f * found.span;
        if (found.match > list[i].match) {
            placement ousted = list[i];
            list[i] = found;
            found = ousted;
        }
        if (is_near)
            return;
    }
}

static void scan(placement *list, const quarry_depth_map *map, const patch *model, float span) {
    int stride = (int)(span / STEPS + 0.7f);
    for (int y = stride; y < QUARRY_DEPTH_SIZE; y += stride) {
        for (int x = stride; x < QUARRY_DEPTH_SIZE; x += stride) {
            placement at = {(float)x, (float)y, span, 0.0f, 0.0f};
            if (!quarry_depth_covers(map, x, y) || !has_nose(map, &at) || !is_on_a_head(map, &at))
                continue;
            at.match = correlate(map, model, &at);
            if (at.match > list[SHORTLIST - 1].match)
                shortlist(list, at);
        }
    }
}

static placement nudged(placement at, int move, float size) {
    float amount = move % 2 ? size : -size;
    switch (move / 2) {
    case 0:
        at.x += amount * at.span;
        break;
    case 1:
        at.y += amount * at.span;
        break;
    case 2:
        at.span = glm_max(at.span * (1.0f + amount), SMALLEST_SPAN);
        break;
    default:
        at.roll = glm_clamp(at.roll + amount, -MOST_ROLL, MOST_ROLL);
    }
    return at;
}

static placement climb(const quarry_depth_map *map, const patch *model, placement at) {
    static const float sizes[] = {0.08f, 0.08f, 0.08f, 0.04f, 0.04f, 0.04f, 0.02f, 0.02f};
    for (size_t round = 0; round < QUARRY_COUNT(sizes); round++) {
        for (int move = 0; move < 8; move++) {
            placement other = nudged(at, move, sizes[round]);
            other.match = correlate(map, model, &other);
            if (other.match > at.match)
                at = other;
        }
    }
    return at;
}

/* The depth in spans down the middle of the face, over a chin's width. */
static float profile(const quarry_depth_map *map, const placement *at, float below) {
    float middle = -below * sinf(at->roll);
    float sides =
        glm_max(probe(map, at, middle - 0.2f, below), probe(map, at, middle + 0.2f, below));
    return glm_max(glm_max(probe(map, at, middle, below), sides),
                   probe(map, at, 0.0f, 0.0f) - 3.0f);
}

/* Where the profile drops back to the throat, in spans below the eyes. */
static float find_chin(const quarry_depth_map *map, const placement *at) {
    static const float HIGHEST = 1.3f, LOWEST = 3.3f, STEP = 0.04f, LEDGE = 0.2f;
    static const float LEAST_DROP = 0.18f, ENOUGH_DROP = 0.45f;
    float chin = QUARRY_EYES_TO_JAW, deepest = LEAST_DROP;
    for (int step = 0; HIGHEST + STEP * step < LOWEST; step++) {
        float below = HIGHEST + STEP * (float)step;
        float drop =
            profile(map, at, below - 0.5f * LEDGE) - profile(map, at, below + 0.5f * LEDGE);
        if (drop > deepest) {
            deepest = drop;
            chin = below;
        } else if (deepest > ENOUGH_DROP && below > chin + LEDGE) {
            break;
        }
    }
    return chin;
}

quarry_face quarry_find_face(const quarry_depth_map *map) {
    patch model;
    make_model(&model);
    placement list[SHORTLIST] = {{0}};
    for (int step = 0; SMALLEST_SPAN * powf(SPAN_STEP, step) < LARGEST_SPAN; step++)
        scan(list, map, &model, SMALLEST_SPAN * powf(SPAN_STEP, step));

    placement best = {0};
    for (int i = 0; i < SHORTLIST && list[i].match > 0.0f; i++) {
        placement peak = climb(map, &model, list[i]);
        if (peak.match > best.match)
            best = peak;
    }
    if (best.match <= 0.0f)
        return (quarry_face){0};

    float below = find_chin(map, &best);
    return (quarry_face){
        .match = best.match,
        .span = best.span / map->view.pixels_per_unit,
        .eyes = quarry_depth_point(map, best.x, best.y, probe(map, &best, 0.0f, 0.0f) * best.span),
        .chin = quarry_depth_point(map, best.x - below * sinf(best.roll) * best.span,
                                   best.y + below * best.span,
                                   profile(map, &best, below - 0.15f) * best.span),
        .facing = map->view.back,
    };
}
