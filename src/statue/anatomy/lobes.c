#include "statue/anatomy/lobes.h"

/* A lobe is a peak of its radius plus this share of its height. So a head counts even where hair
 * widens all the way to the shoulders, if by less than this slope. */
static const float SLOPE = 0.35f;
/* Of the solid's longest side. A rider with a raised lance still has a larger head. */
static const float SMALLEST_RADIUS = 0.02f;

/* The grid below a ball, on which its neck is followed. */
enum {
    STEPS = 6, /* a radius */
    REACH = 3 * STEPS,
    SIDE = 2 * REACH + 1,
    LAYERS = 5 * STEPS,
    /* Layers in which the neck may lie: from a cartoon's chin to below a tall crown's. */
    HIGHEST_NECK = 4,
    USUAL_NECK = 8,
    LOW_NECK = 10,
    LOWEST_NECK = 16,
    /* The shoulders, in layers below the neck. */
    SHOULDERS_FROM = 4,
    SHOULDERS_TO = 13,
};

/* For each radius below LOW_NECK, where a valley is more often a waist or a bust's foot. */
static const float LOW_NECK_COST = 0.25f;
/* In radii. Thicker stone counts no more than this, and thinner less, such as wings and cloth. */
static const float FULL_WEIGHT = 0.6f;
/* In radii: clear of a chin and of most hair. */
static const float AROUND = 1.9f;

typedef struct {
    vec3s centre, axes[3]; /* a step along each */
    float radii[LAYERS][SIDE][SIDE];
    /* Of the radii on the thickest way down from each place, with a border of zeros. */
    float sums[LAYERS + 1][SIDE + 2][SIDE + 2];
} neighbourhood;

static vec3s place_of(const neighbourhood *grid, int layer, int row, int column) {
    vec3s point = quarry_along(grid->centre, grid->axes[0], (float)(column - REACH));
    point = quarry_along(point, grid->axes[1], (float)(row - REACH));
    return quarry_along(point, grid->axes[2], (float)layer);
}

/* Dynamic programming, from the bottom up. A way leans by at most one step a layer. */
static void find_ways(neighbourhood *grid) {
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        float(*below)[SIDE + 2] = grid->sums[layer + 1];
        for (int row = 0; row < SIDE; row++) {
            float most[SIDE + 2];
            for (int i = 0; i < SIDE + 2; i++)
                most[i] = glm_max(glm_max(below[row][i], below[row + 1][i]), below[row + 2][i]);
            for (int i = 0; i < SIDE; i++)
                grid->sums[layer][row + 1][i + 1] =
                    glm_max(glm_max(most[i], most[i + 1]), most[i + 2]) +
                    grid->radii[layer][row][i];
        }
    }
}

/* From 0 to 8, for the nine places of the next layer. Straight down wins a tie. */
static int best_move(const neighbourhood *grid, int layer, int row, int column) {
    const float(*below)[SIDE + 2] = grid->sums[layer + 1];
    int best = 4;
    for (int move = 0; move < 9; move++)
        if (below[row + move / 3][column + move % 3] > below[row + best / 3][column + best % 3])
            best = move;
    return best;
}

/* The deepest valley of the profile, or the usual place if it has none. */
static int find_neck(const float *profile, float *waist) {
    int neck = USUAL_NECK;
    *waist = 1.0f;
    for (int layer = HIGHEST_NECK; layer <= LOWEST_NECK; layer++) {
        float below = 0.0f;
        for (int other = layer; other < LAYERS; other++)
            below = glm_max(below, profile[other]);
        float ratio = below > 0.0f ? profile[layer] / glm_min(below, 1.0f) : 1.0f;
        ratio += LOW_NECK_COST * (float)quarry_max(layer - LOW_NECK, 0) / STEPS;
        if (ratio < *waist) {
            *waist = ratio;
            neck = layer;
        }
    }
    return neck;
}

/* Adds the layer's second moments about its own centroid, xx, yy and xy, and then its weight. */
static vec4s add_moments(vec4s sums, const neighbourhood *grid, int layer) {
    float total = 0.0f;
    vec2s first = {0};
    vec3s second = {0};
    for (int place = 0; place < SIDE * SIDE; place++) {
        int row = place / SIDE, column = place % SIDE;
        vec2s at = quarry_vec2(column - REACH, row - REACH);
        float weight = glm_min(grid->radii[layer][row][column], FULL_WEIGHT);
        if (glms_vec2_norm2(at) > REACH * REACH)
            continue;
        total += weight;
        first = glms_vec2_muladds(at, weight, first);
        second = quarry_along(second, quarry_vec3(at.x * at.x, at.y * at.y, at.x * at.y), weight);
    }
    if (total == 0.0f)
        return sums;
    vec3s shift = quarry_vec3(first.x * first.x, first.y * first.y, first.x * first.y);
    return glms_vec4_add(sums, glms_vec4(quarry_along(second, shift, -1.0f / total), total));
}

static void measure_shoulders(quarry_lobe *lobe, const neighbourhood *grid, int neck) {
    vec4s sums = {0};
    for (int layer = neck + SHOULDERS_FROM; layer <= neck + SHOULDERS_TO; layer++)
        sums = add_moments(sums, grid, layer);
    float angle = 0.5f * atan2f(2.0f * sums.z, sums.x - sums.y);
    lobe->across = glms_vec3_normalize(
        quarry_along(glms_vec3_scale(grid->axes[0], cosf(angle)), grid->axes[1], sinf(angle)));
    float mean = 0.5f * (sums.x + sums.y), spread = hypotf(0.5f * (sums.x - sums.y), sums.z);
    if (mean <= 0.0f)
        return;
    /* An ellipse reaches twice its standard deviation. */
    lobe->breadth = 2.0f * sqrtf((mean + spread) / sums.w) / STEPS;
    lobe->flatness = 1.0f - sqrtf(glm_max(mean - spread, 0.0f) / (mean + spread));
}

/* Samples the upper half of a sphere along a spiral. */
static float freedom_of(const quarry_volume *volume, const neighbourhood *grid) {
    static const float GOLDEN_ANGLE = 2.39996f;
    static const int SAMPLES = 48;
    int empty = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float rise = (float)i / (float)SAMPLES, out = sqrtf(1.0f - rise * rise);
        vec3s step = glms_vec3_scale(grid->axes[2], -rise);
        step = quarry_along(step, grid->axes[0], out * cosf(GOLDEN_ANGLE * (float)i));
        step = quarry_along(step, grid->axes[1], out * sinf(GOLDEN_ANGLE * (float)i));
        vec3s point = quarry_along(grid->centre, step, AROUND * STEPS);
        empty += quarry_volume_is_empty(volume, point);
    }
    return (float)empty / (float)SAMPLES;
}

static void follow_neck(quarry_lobe *lobe, const neighbourhood *grid) {
    vec3s way[LAYERS];
    float profile[LAYERS];
    for (int layer = 0, row = REACH, column = REACH; layer < LAYERS; layer++) {
        way[layer] = place_of(grid, layer, row, column);
        profile[layer] = grid->radii[layer][row][column];
        int move = best_move(grid, layer, row, column);
        row += move / 3 - 1;
        column += move % 3 - 1;
    }
    int neck = find_neck(profile, &lobe->waist);
    lobe->neck = way[neck];
    lobe->neck_radius = profile[neck] * lobe->radius;
    lobe->trunk = way[neck + (SHOULDERS_FROM + SHOULDERS_TO) / 2];
    lobe->lean = glms_vec3_angle(glms_vec3_sub(lobe->trunk, lobe->centre), grid->axes[2]);
    measure_shoulders(lobe, grid, neck);
}

quarry_lobe quarry_measure_lobe(const quarry_volume *volume, vec3s centre, vec3s up) {
    quarry_lobe lobe = {.centre = centre};
    lobe.radius = glm_max(quarry_volume_radius(volume, centre), volume->spacing);
    vec3s aside = glms_vec3_normalize(
        glms_vec3_cross(up, fabsf(up.z) < 0.5f ? quarry_vec3(0, 0, 1) : quarry_vec3(1, 0, 0)));
    neighbourhood grid = {
        centre, {aside, glms_vec3_cross(up, aside), glms_vec3_negate(up)}, {{{0}}}, {{{0}}}};
    for (int axis = 0; axis < 3; axis++)
        grid.axes[axis] = glms_vec3_scale(grid.axes[axis], lobe.radius / STEPS);
    for (int layer = 0; layer < LAYERS; layer++)
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                grid.radii[layer][row][column] =
                    quarry_volume_radius(volume, place_of(&grid, layer, row, column)) / lobe.radius;
    find_ways(&grid);
    follow_neck(&lobe, &grid);
    lobe.share = lobe.radius / glms_vec3_max(quarry_box_size(volume->box));
    lobe.offset =
        glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(centre, volume->centroid), up)) / lobe.radius;
    lobe.freedom = freedom_of(volume, &grid);
    lobe.level = quarry_volume_level(volume, quarry_along(centre, up, lobe.radius), up);
    return lobe;
}

typedef struct {
    vec3s centre;
    float radius, score;
} peak;

static bool is_peak(const quarry_volume *volume, int cell, vec3s up) {
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        float rise = SLOPE * volume->spacing * glms_vec3_dot(quarry_vec3(x, y, z), up);
        if (volume->radii[cell + x + y * volume->stride[1] + z * volume->stride[2]] + rise >
            volume->radii[cell])
            return false;
    }
    return true;
}

static bool is_same_lobe(const peak *a, const peak *b) {
    return glms_vec3_distance(a->centre, b->centre) < glm_max(a->radius, b->radius);
}

/* Keeps the list sorted, with the best of each place alone. Returns its new length. */
static int add_peak(peak *peaks, int count, peak found) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (peaks[i].score >= found.score && is_same_lobe(&peaks[i], &found))
            return count;
    for (int i = 0; i < count; i++)
        if (!is_same_lobe(&peaks[i], &found))
            peaks[kept++] = peaks[i];
    int at = kept;
    for (; at > 0 && peaks[at - 1].score < found.score; at--)
        peaks[at] = peaks[at - 1];
    peaks[at] = found;
    return quarry_min(kept + 1, QUARRY_MOST_LOBES);
}

int quarry_find_lobes(quarry_lobe lobes[QUARRY_MOST_LOBES], const quarry_volume *volume, vec3s up) {
    float smallest = SMALLEST_RADIUS * glms_vec3_max(quarry_box_size(volume->box));
    peak peaks[QUARRY_MOST_LOBES + 1];
    int count = 0;
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++) {
        if (volume->radii[cell] < smallest || !is_peak(volume, cell, up))
            continue;
        peak found = {quarry_volume_centre(volume, cell), volume->radii[cell], 0.0f};
        found.score = found.radius + SLOPE * glms_vec3_dot(found.centre, up);
        count = add_peak(peaks, count, found);
    }
    for (int i = 0; i < count; i++)
        lobes[i] = quarry_measure_lobe(volume, peaks[i].centre, up);
    return count;
}
