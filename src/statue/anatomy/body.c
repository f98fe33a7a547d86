/* Lengths are in spans (face.h) unless they say otherwise. They hold the slices to what a body can
 * be. */
#include "statue/anatomy/body.h"

#include "statue/views/slices.h"

static const float HEAD_HEIGHT = 3.65f;

/* The neck is narrowest between these heights about the jaw. A wider one is hair or a hood. */
static const float NECK_ABOVE_JAW = 0.5f, NECK_BELOW_JAW = 1.0f, WIDEST_NECK = 2.6f;
/* The shoulders begin at this width, or at this many times the neck's. */
static const float SHOULDERS_BEGIN = 4.2f, SHOULDERS_OVER_NECK = 1.35f;
/* A narrow bust is never so wide: its shoulders begin at this share of its width. */
static const float SHOULDERS_OF_WIDEST = 0.8f;
/* The collarbones lie this far below that, at most so far below the jaw, and clear of a beard. */
static const float COLLARBONE_DROP = 0.6f, LONGEST_NECK = 1.5f, BELOW_BEARD = 0.25f;
/* A span is about the neck's radius. A cartoon's head is no measure of its body, but its neck is.
 */
static const float SPANS_A_NECK_RADIUS = 1.05f;
/* The pivot's place between the collarbones and the chin. */
static const float PIVOT_SHARE = 0.25f;

static const float COLLARBONES_TO_CHEST = 2.6f;
/* The chest's place between the collarbones and a bust's lower edge, or the hips. */
static const float CHEST_IN_BUST = 0.72f, CHEST_IN_TORSO = 0.39f;
/* Wider slices hold arms. */
static const float WIDEST_TORSO = 9.0f;

/* Shares of the height: legs are apart between the ankles and the knees, in most of these rows. */
static const float ANKLES = 0.07f, KNEES = 0.27f, MOSTLY = 0.67f;
/* A wider piece between two others is a torso between its arms. */
static const float WIDEST_LEG = 3.0f;
/* With less than the first below its jaw, a head has only the stump of a neck; and with less than
 * the second, if that ends no wider than a neck. */
static const float LONGEST_STUMP = 0.9f, LONGEST_BARE_STUMP = 1.4f;

/* In heads below the collarbones. A figure is whole if it reaches this far, with legs or in a robe.
 */
static const float WHOLE_WITH_LEGS = 1.3f, WHOLE_IN_ROBE = 3.3f;
/* An adult's hips are a share of the way to the ground, but no more heads down than a tall one's,
 * who may stand on a plinth. Below STOCKY heads the legs are shorter in proportion. */
static const float HIPS_SHARE = 0.3f, LOWEST_HIPS = 2.7f;
static const float STOCKY = 4.2f, STOCKY_HIPS = 1.9f, STOCKY_HIPS_SHARE = 0.42f;
/* The cut stays above the crotch, but at least this share of the way to the ground. */
static const float ABOVE_CROTCH = 0.85f, HIGHEST_HIPS_SHARE = 0.25f;

/* In heads: a lap lies this far below the collarbones, and reaches so far before the chest. Its
 * slice is larger than the chest's, which a hand that is held out is not. */
static const float LAP_FROM = 1.7f, LAP_TO = 3.4f, LAP_REACH = 0.9f, LAP_AREA = 1.6f;
/* With more heads below the collarbones than this, it is a rider or on a tall pedestal. */
static const float TALLEST_SEATED = 5.6f;

/* In heads: a torso that is cut off at the waist or the hips is at least this long. A socle has a
 * stem of less than this share of the chest's width. */
static const float SHORTEST_HALF = 1.3f, SOCLE_STEM = 0.5f;

typedef struct {
    quarry_depth_map map;
    quarry_slices slices;
    /* In the map's pixels. */
    float span, head_height, jaw, chin, collarbones;
    vec3s neck;
    bool has_legs;
} survey;

static int narrowest_row(const survey *body) {
    int last = quarry_min((int)(body->jaw + NECK_BELOW_JAW * body->span), body->slices.bottom);
    int best = quarry_clamp((int)(body->jaw - NECK_ABOVE_JAW * body->span), body->slices.top, last);
    for (int y = best; y <= last; y++) {
        const quarry_slice *row = &body->slices.rows[y];
        if (row->width > 0 && row->width <= body->slices.rows[best].width)
            best = y;
    }
    return best;
}

static float collarbone_row(const survey *body, int neck, float neck_radius) {
    float unit = glm_min(body->span, SPANS_A_NECK_RADIUS * neck_radius);
    float shoulders =
        glm_max(SHOULDERS_BEGIN * unit, SHOULDERS_OVER_NECK * (float)body->slices.rows[neck].width);
    int y = neck, widest = 0;
    for (int i = 0; i < (int)(COLLARBONES_TO_CHEST * body->span); i++)
        widest = quarry_max(widest, quarry_slice_at(&body->slices, (float)(neck + i))->width);
    shoulders = glm_min(shoulders, SHOULDERS_OF_WIDEST * (float)widest);
    while (y < body->slices.bottom && (float)body->slices.rows[y].width < shoulders)
        y++;
    float drop = COLLARBONE_DROP * unit;
    float row = glm_clamp((float)y + drop, body->jaw + drop, body->jaw + LONGEST_NECK * body->span);
    return glm_min(glm_max(row, body->chin + BELOW_BEARD * body->span), (float)body->slices.bottom);
}

/* The first row down to `last` that has narrowed as a socle's stem does, or else `last`. */
static int stem_row(const survey *body, int last) {
    int widest = 0, y = (int)body->collarbones;
    for (; y < last; y++) {
        int width = quarry_min(body->slices.rows[y].width, (int)(WIDEST_TORSO * body->span));
        widest = quarry_max(widest, width);
        /* What is narrow between two arms is a waist. */
        if ((float)width < SOCLE_STEM * (float)widest && body->slices.rows[y].pieces < 3)
            break;
    }
    return y;
}

/* A bust may end, or narrow to its socle, above where a whole figure has its chest. */
static float chest_row(const survey *body) {
    float full = body->collarbones + COLLARBONES_TO_CHEST * body->span;
    int end = stem_row(body, quarry_min(body->slices.bottom, (int)(full + body->span)));
    return glm_min(full, glm_lerp(body->collarbones, (float)end, CHEST_IN_BUST));
}

static void place_neck(quarry_anatomy *anatomy, survey *body) {
    quarry_landmarks *marks = &anatomy->landmarks;
    int neck = narrowest_row(body);
    float width = (float)body->slices.rows[neck].width;
    anatomy->is_neck_hidden = width > WIDEST_NECK * body->span;
    float radius = anatomy->is_neck_hidden || width == 0.0f
                       ? glm_min(body->span, marks->neck_radius * body->map.view.pixels_per_unit)
                       : 0.5f * width;
    radius = glm_max(radius, 1.0f);
    body->collarbones = collarbone_row(body, neck, radius);

    float x = body->neck.x, z = body->neck.z;
    float pivot = glm_lerp(body->collarbones, body->chin, PIVOT_SHARE);
    if (!anatomy->has_face)
        pivot = glm_min(pivot, glm_max(body->neck.y, body->chin) + PIVOT_SHARE * radius);
    marks->neck_pivot = quarry_depth_point(&body->map, x, pivot, z);
    marks->neck_radius = radius / body->map.view.pixels_per_unit;
    marks->collarbones = quarry_depth_point(&body->map, x, body->collarbones, z + radius);
    marks->chest = quarry_depth_point(&body->map, x, chest_row(body), z + radius);
}

static bool has_legs(const survey *body) {
    const quarry_slices *slices = &body->slices;
    float height = (float)(slices->bottom - slices->top);
    int first = slices->bottom - (int)(KNEES * height),
        last = slices->bottom - (int)(ANKLES * height);
    int parted = 0;
    for (int y = first; y <= last; y++) {
        /* A third piece may be a staff or a tree stump. */
        const quarry_slice *row = &slices->rows[y];
        parted +=
            (row->pieces == 2 || row->pieces == 3) && (float)row->width < WIDEST_LEG * body->span;
    }
    return (float)parted > MOSTLY * (float)(last - first + 1);
}

/* Climbs between the legs from a quarter of the height. */
static float crotch_row(const quarry_slices *slices) {
    int y = slices->bottom - (slices->bottom - slices->top) / 4;
    while (y > slices->top && slices->rows[y].width == 0)
        y--;
    return (float)y;
}

static float hips_row(const survey *body) {
    float below = (float)body->slices.bottom - body->collarbones, head = body->head_height;
    float drop = glm_min(HIPS_SHARE * below, LOWEST_HIPS * head);
    if (below < STOCKY * head)
        drop = glm_max(drop, glm_min(STOCKY_HIPS * head, STOCKY_HIPS_SHARE * below));
    if (body->has_legs)
        drop = glm_min(drop, glm_max(ABOVE_CROTCH * (crotch_row(&body->slices) - body->collarbones),
                                     HIGHEST_HIPS_SHARE * below));
    return body->collarbones + drop;
}

static bool has_lap(const survey *body, const quarry_slice *chest) {
    float front = quarry_depth_near(&body->map, (int)body->neck.x, (int)body->collarbones);
    int last =
        quarry_min((int)(body->collarbones + LAP_TO * body->head_height), body->slices.bottom);
    for (int y = (int)(body->collarbones + LAP_FROM * body->head_height); y <= last; y++) {
        const quarry_slice *row = &body->slices.rows[y];
        if (row->front > front + LAP_REACH * body->head_height &&
            row->area > LAP_AREA * chest->area)
            return true;
    }
    return false;
}

static bool is_head_alone(const survey *body) {
    static const float ABOVE_END = 0.25f; /* of the stump, whose end may be slanted or torn */
    float stump = (float)body->slices.bottom - body->jaw;
    const quarry_slice *end =
        quarry_slice_at(&body->slices, (float)body->slices.bottom - ABOVE_END * stump);
    bool is_bare = (float)end->width < WIDEST_NECK * body->span;
    return stump < (is_bare ? LONGEST_BARE_STUMP : LONGEST_STUMP) * body->span;
}

static quarry_body kind_of(const survey *body) {
    const quarry_slice *chest = quarry_slice_at(&body->slices, chest_row(body));
    float heads = ((float)body->slices.bottom - body->collarbones) / body->head_height;
    int above_foot = body->slices.bottom - (int)body->span;
    bool has_stem = stem_row(body, above_foot) < above_foot;
    if (is_head_alone(body))
        return QUARRY_BODY_NONE;
    if (heads < TALLEST_SEATED && has_lap(body, chest))
        return QUARRY_BODY_SEATED;
    if (heads > (body->has_legs ? WHOLE_WITH_LEGS : WHOLE_IN_ROBE))
        return QUARRY_BODY_STANDING;
    return heads > SHORTEST_HALF && !has_stem ? QUARRY_BODY_HALF : QUARRY_BODY_BUST;
}

bool quarry_measure_body(quarry_anatomy *anatomy, const quarry_mesh *mesh, quarry_job *job) {
    survey body;
    quarry_view view = quarry_depth_view(quarry_mesh_bounds(mesh), anatomy->chest_facing, GLMS_YUP,
                                         QUARRY_DEPTH_SIZE);
    if (!quarry_depth_map_draw(&body.map, mesh, view, job))
        return false;
    body.span = anatomy->span * view.pixels_per_unit;
    body.head_height = HEAD_HEIGHT * body.span;
    body.jaw = quarry_depth_pixel(&body.map, anatomy->head).y;
    body.chin = quarry_depth_pixel(&body.map, anatomy->landmarks.chin).y;
    body.neck = quarry_depth_pixel(&body.map, anatomy->neck);
    quarry_slice_figure(&body.slices, &body.map, (int)lroundf(body.neck.x));

    body.has_legs = has_legs(&body);
    place_neck(anatomy, &body);
    anatomy->body = kind_of(&body);
    anatomy->hips = quarry_depth_point(&body.map, 0.0f, hips_row(&body), 0.0f).y;
    if (anatomy->body == QUARRY_BODY_STANDING)
        anatomy->landmarks.chest.y =
            glm_lerp(anatomy->landmarks.collarbones.y, anatomy->hips, CHEST_IN_TORSO);
    if (anatomy->body == QUARRY_BODY_NONE)
        anatomy->landmarks.neck_pivot = anatomy->head;
    quarry_depth_map_release(&body.map);
    return true;
}
