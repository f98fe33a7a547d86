/* Slopes are correlated with those of a model face, after taking from both what any smooth dome
 * would have. Slopes rather than depths, so that the cliff at a head's edge can't outweigh it. */
#include "statue/anatomy/face.h"

enum {
    STEPS = 7,     /* samples a span */
    HALF_WIDE = 6, /* samples to each side of the nose */
    ABOVE = 3,     /* and above and below the eyes */
    BELOW = 10,
    COLUMNS = 2 * HALF_WIDE + 1,
    ROWS = ABOVE + BELOW + 1,
    SAMPLES = COLUMNS * ROWS,
    SHORTLIST = 3,
};

/* In the radii of the ball that the head holds. The span is from that under a great crown or mane
 * to that of a lean, bald head. The eyes lie about level with the centre, or below a crown's. */
static const float SMALLEST_SPAN = 0.43f, LARGEST_SPAN = 1.1f, SPAN_STEP = 1.19f;
static const float EYES_ABOVE = 0.5f, EYES_BELOW = 1.9f, EYES_ASIDE = 0.65f;
/* Climbing adds too little to make a face of a match below this. */
static const float WORTH_CLIMBING = 0.25f;
/* Relief much fainter than this share of the model's counts for less. */
static const float FAINT = 0.35f;
/* With this much penalty no relief could make a face. */
static const float MOST_PENALTY = 0.3f;
/* Spans behind the bridge of the nose, past which nothing is part of the face. */
static const float LOWEST_RELIEF = 1.5f;
/* Cheeks curve away, so their slope overstates the head's turn. */
static const float TURN_A_SLOPE = 0.65f;
/* Radians: a head that tilts further is lying down. */
static const float MOST_ROLL = 0.35f;
/* Spans within which two matches are of one face. */
static const float SAME_PLACE = 0.5f;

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
    static const struct {
        float height, x, y, wide, tall;
    } features[] = {
        {-0.23f, 0.44f, 0.0f, 0.27f, 0.2f}, /* eye sockets */
        {0.08f, 0.5f, 0.06f, 0.17f, 0.13f}, /* eyes */
        {0.16f, 0.0f, 1.1f, 0.36f, 0.18f},  /* lips */
        {-0.03f, 0.0f, 1.1f, 0.4f, 0.04f},  /* the line between them */
        {0.11f, 0.0f, 1.47f, 0.3f, 0.1f},   /* the top of the chin */
    };
    static const float CURVE = 0.28f, NOSE_TOP = -0.2f, NOSE_TIP = 0.58f, NOSE_HEIGHT = 0.3f;

    float down_nose = glm_clamp_zo((y - NOSE_TOP) / (NOSE_TIP - NOSE_TOP));
    float nose = bump(x, glm_max(y - NOSE_TIP, 0.0f), glm_lerp(0.15f, 0.21f, down_nose), 0.15f);
    float depth = NOSE_HEIGHT * down_nose * nose - CURVE * x * x;
    for (size_t i = 0; i < QUARRY_COUNT(features); i++)
        depth += features[i].height * bump(fabsf(x) - features[i].x, y - features[i].y,
                                           features[i].wide, features[i].tall);
    return depth;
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
    float lowest = (probe(map, at, 0.0f, 0.0f) - LOWEST_RELIEF) * at->span;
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

/* A cheap test that spares nearly all the correlating: the tip stands out from both cheeks, by as
 * much as a snub nose at least and a beak at most. Lengths are in spans. */
static bool has_nose(const quarry_depth_map *map, const placement *at) {
    static const float TIP = 0.55f, CHEEK_ASIDE = 0.45f, CHEEK_BELOW = 0.3f;
    static const float LEAST_ON_ONE_SIDE = 0.03f, SNUB = 0.1f, BEAK = 1.1f;
    float tip = probe(map, at, 0.0f, TIP);
    float left = tip - probe(map, at, -CHEEK_ASIDE, CHEEK_BELOW);
    float right = tip - probe(map, at, CHEEK_ASIDE, CHEEK_BELOW);
    float mean = 0.5f * (left + right);
    return glm_min(left, right) > LEAST_ON_ONE_SIDE && mean > SNUB && mean < BEAK;
}

/* From 0 while the value is in range to 1 when it is `margin` outside. */
static float excess(float value, float low, float high, float margin) {
    return glm_clamp_zo(glm_max(low - value, value - high) / margin);
}

/* Knuckles, curls and folds can have a face's relief, but not a head round it as well. Returns
 * what to take off the match. */
static float penalty(const quarry_depth_map *map, const placement *at) {
    static const struct {
        float x, y, low, high, margin, cost; /* depths are from the bridge of the nose */
    } places[] = {
        {0.0f, -0.7f, -0.6f, 0.5f, 0.4f, 0.2f},  /* brow */
        {0.0f, -1.2f, -1.1f, 0.5f, 0.8f, 0.1f},  /* forehead, or the brim over it */
        {0.0f, 1.2f, -0.6f, 0.4f, 0.5f, 0.2f},   /* lips */
        {0.9f, 0.2f, -0.9f, -0.2f, 0.4f, 0.15f}, /* cheeks */
        {-0.9f, 0.2f, -0.9f, -0.2f, 0.4f, 0.15f},
        {2.1f, 0.0f, -INFINITY, -1.8f, 1.5f, 0.12f}, /* beside the head */
        {-2.1f, 0.0f, -INFINITY, -1.8f, 1.5f, 0.12f},
    };
    float bridge = probe(map, at, 0.0f, 0.0f);
    float thickness = bridge + quarry_depth_far(map, (int)at->x, (int)at->y) / at->span;
    if (!isfinite(thickness))
        return 1.0f;
    /* From the bridge of the nose to the back of a bare skull, and of a bun or a helmet. */
    static const float THINNEST = 2.9f, THIN_MARGIN = 1.5f, THICKEST = 5.2f, THICK_MARGIN = 4.0f;
    float sum = MOST_PENALTY * (excess(thickness, THINNEST, INFINITY, THIN_MARGIN) +
                                excess(thickness, 0.0f, THICKEST, THICK_MARGIN));
    for (size_t i = 0; i < QUARRY_COUNT(places); i++) {
        float depth = glm_max(probe(map, at, places[i].x, places[i].y) - bridge, -FLT_MAX);
        sum += places[i].cost * excess(depth, places[i].low, places[i].high, places[i].margin);
    }
    return sum;
}

typedef struct {
    const quarry_depth_map *map;
    patch model;
    vec3s centre; /* of the ball, in pixels */
    float radius;
    placement best[SHORTLIST];
} search;

static placement scored(const search *state, placement at) {
    float cost = penalty(state->map, &at);
    at.match = cost < MOST_PENALTY ? correlate(state->map, &state->model, &at) - cost : 0.0f;
    return at;
}

/* Keeps the best of each place and size, best first. A nose alone matches at several sizes, and
 * climbing does not lead from one to another. */
static void shortlist(placement *list, placement found) {
    for (int i = 0; i < SHORTLIST && found.match > 0.0f; i++) {
        bool is_near = hypotf(list[i].x - found.x, list[i].y - found.y) < SAME_PLACE * found.span &&
                       fabsf(logf(list[i].span / found.span)) < 0.5f * logf(SPAN_STEP);
        if (found.match > list[i].match) {
            placement displaced = list[i];
            list[i] = found;
            found = displaced;
        }
        if (is_near)
            return;
    }
}

static void scan(search *state, float span) {
    int stride = quarry_max((int)lroundf(span / STEPS), 1);
    vec3s centre = state->centre;
    int aside = (int)(EYES_ASIDE * state->radius),
        last = (int)(centre.y + EYES_BELOW * state->radius);
    for (int y = (int)(centre.y - EYES_ABOVE * state->radius); y <= last; y += stride) {
        for (int x = (int)centre.x - aside; x <= (int)centre.x + aside; x += stride) {
            placement at = {(float)x, (float)y, span, 0.0f, 0.0f};
            if (quarry_depth_covers(state->map, x, y) && has_nose(state->map, &at))
                shortlist(state->best, scored(state, at));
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
        at.span = at.span * (1.0f + amount);
        break;
    default:
        at.roll = glm_clamp(at.roll + amount, -MOST_ROLL, MOST_ROLL);
    }
    return at;
}

static placement climb(const search *state, placement at) {
    static const float sizes[] = {0.08f, 0.08f, 0.08f, 0.04f, 0.04f, 0.04f, 0.02f, 0.02f};
    for (size_t round = 0; round < QUARRY_COUNT(sizes); round++) {
        for (int move = 0; move < 8; move++) {
            placement other = scored(state, nudged(at, move, sizes[round]));
            if (other.match > at.match)
                at = other;
        }
    }
    return at;
}

/* The depth in spans down the middle of the face, over a chin's width. */
static float profile(const quarry_depth_map *map, const placement *at, float below) {
    /* A drop is measured no further than the back of the head. */
    static const float HALF_CHIN = 0.2f, DEEPEST = 3.0f;
    float middle = -below * sinf(at->roll);
    float sides = glm_max(probe(map, at, middle - HALF_CHIN, below),
                          probe(map, at, middle + HALF_CHIN, below));
    return glm_max(glm_max(probe(map, at, middle, below), sides),
                   probe(map, at, 0.0f, 0.0f) - DEEPEST);
}

/* How far the profile falls back here and stays back, which it does not in an open mouth. The
 * throat may slope forward again by 45 degrees. */
static float drop_at(const quarry_depth_map *map, const placement *at, float below, float ledge) {
    float after = -INFINITY;
    for (int step = 0; step < 3; step++)
        after = glm_max(after, profile(map, at, below + (0.5f + (float)step) * ledge) -
                                   ledge * (float)step);
    return profile(map, at, below - 0.5f * ledge) - after;
}

/* Where the profile drops back to the throat, in spans below the eyes. */
static float find_chin(const quarry_depth_map *map, const placement *at) {
    /* From a child's chin to the tip of a long beard, looking over the height of its underside. */
    static const float HIGHEST = 1.5f, LOWEST = 3.3f, STEP = 0.04f, LEDGE = 0.2f;
    /* A lower lip drops less than the first. After the second, what follows is a collar. */
    static const float LEAST_DROP = 0.18f, ENOUGH_DROP = 0.45f;
    float chin = QUARRY_EYES_TO_JAW, deepest = LEAST_DROP;
    for (int step = 0; HIGHEST + STEP * step < LOWEST; step++) {
        float below = HIGHEST + STEP * (float)step;
        float drop = drop_at(map, at, below, LEDGE);
        if (drop > deepest) {
            deepest = drop;
            chin = below;
        } else if (deepest > ENOUGH_DROP && below > chin + LEDGE) {
            break;
        }
    }
    return chin;
}

/* The relief gives the span only roughly, as noses differ. Hair can spoil the head's width and a
 * beard its length, so the middle one of the three is taken. */
static float settle_span(const quarry_depth_map *map, const placement *at, float chin) {
    /* In spans: the width is taken at the brow, and back to the ears. */
    static const float BROW = -0.3f, EARS = 1.9f, WIDEST = 3.0f, STEP = 0.25f / STEPS;
    /* The relief is never further out than these factors. */
    static const float LEAST_CHANGE = 0.85f, MOST_CHANGE = 1.4f;
    float behind = probe(map, at, 0.0f, 0.0f) - EARS;
    float width = 0.0f;
    for (int side = -1; side <= 1; side += 2) {
        int steps = 0;
        while (STEP * steps < WIDEST && probe(map, at, STEP * side * steps, BROW) > behind)
            steps++;
        width += STEP * (float)steps;
    }
    float by_width = width / QUARRY_HEAD_WIDTH, by_length = chin / QUARRY_EYES_TO_JAW;
    float middle = glm_clamp(1.0f, glm_min(by_width, by_length), glm_max(by_width, by_length));
    return at->span * glm_clamp(middle, LEAST_CHANGE, MOST_CHANGE);
}

/* How far the face is lifted, in radians. The upper lip lies a little before the bridge of the nose
 * on a level head. */
static float find_lift(const quarry_depth_map *map, const placement *at) {
    static const float FOREHEAD = -0.35f, LIP = 1.0f, USUAL_LEAD = 0.05f;
    float lead = profile(map, at, LIP) - profile(map, at, FOREHEAD) - USUAL_LEAD;
    return atanf(lead / (LIP - FOREHEAD)) + asinf(map->view.back.y);
}

/* How far the face is turned to the viewer's right, in radians: one cheek is then the nearer. The
 * median over pairs of points ignores a curl or a broken brow. */
static float find_turn(const quarry_depth_map *map, const placement *at) {
    enum {
        LEVELS = 9,
        PAIRS = 3 * LEVELS
    };
    static const float BROW = -0.5f, LIPS = 1.1f, CHEEKS[] = {0.45f, 0.6f, 0.75f};
    float slopes[PAIRS];
    float cosine = cosf(at->roll), sine = sinf(at->roll);
    float lowest = (probe(map, at, 0.0f, 0.0f) - LOWEST_RELIEF) * at->span;
    for (int pair = 0; pair < PAIRS; pair++) {
        float y = at->span * glm_lerp(BROW, LIPS, (float)(pair % LEVELS) / (LEVELS - 1));
        float reach = at->span * CHEEKS[pair / LEVELS], slope = 0.0f;
        for (int side = -1; side <= 1; side += 2) {
            float x = (float)side * reach;
            slope -= smooth_depth(map, at->x + cosine * x - sine * y, at->y + sine * x + cosine * y,
                                  lowest) /
                     (2.0f * x);
        }
        int place = pair;
        for (; place > 0 && slopes[place - 1] > slope; place--)
            slopes[place] = slopes[place - 1];
        slopes[place] = slope;
    }
    return TURN_A_SLOPE * atanf(slopes[PAIRS / 2]);
}

quarry_face quarry_find_face(const quarry_depth_map *map, vec3s centre, float radius) {
    search state = {.map = map,
                    .centre = quarry_depth_pixel(map, centre),
                    .radius = radius * map->view.pixels_per_unit};
    make_model(&state.model);
    for (int step = 0; SMALLEST_SPAN * powf(SPAN_STEP, step) < LARGEST_SPAN; step++)
        scan(&state, SMALLEST_SPAN * powf(SPAN_STEP, step) * state.radius);

    placement best = {0};
    for (int i = 0; i < SHORTLIST && state.best[i].match > WORTH_CLIMBING; i++) {
        placement peak = climb(&state, state.best[i]);
        if (peak.match > best.match)
            best = peak;
    }
    if (best.match <= 0.0f)
        return (quarry_face){0};

    /* Spans above the drop, where the chin still has its full depth. */
    static const float ON_CHIN = 0.11f;
    float below = find_chin(map, &best);
    return (quarry_face){
        .match = best.match,
        .lift = find_lift(map, &best),
        .span = settle_span(map, &best, below) / map->view.pixels_per_unit,
        .eyes = quarry_depth_point(map, best.x, best.y, probe(map, &best, 0.0f, 0.0f) * best.span),
        .chin = quarry_depth_point(map, best.x - below * sinf(best.roll) * best.span,
                                   best.y + (below - ON_CHIN) * best.span,
                                   profile(map, &best, below - ON_CHIN) * best.span),
        .facing = glms_vec3_rotate(map->view.back, find_turn(map, &best), map->view.up),
    };
}
