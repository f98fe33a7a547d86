#include "statue/figure/frame.h"

#include "statue/figure/gaze.h"

/* The subject's place in the frame, which runs from -1 to 1. The rest is for smoke and shards, the
 * sway of the torso, and the fading of what leaves the frame. */
static const float TOP = 0.86f, BOTTOM = -0.9f, SIDE = 0.86f, SIDE_BEFORE_FADE = 0.76f;
/* What stays within this needs no fading. */
static const float INSIDE = 0.96f;

/* A cut figure fades out below this share of its crown's height, but never above this share of its
 * chest's. The frame ends at a share of that, where nothing shows any more. */
static const float FADE_OF_CROWN = 0.29f, FADE_OF_CHEST = 0.85f, FRAME_OF_FADE = 0.15f;

/* In spans from the neck's axis: the shoulders and upper arms of a broad figure. */
static const float SUBJECT_REACH = 4.2f;
/* A cartoon's head is no measure of its body: a span counts as at most this many neck radii. */
static const float SPANS_A_NECK = 1.3f;
/* Of the crown's height: a hand or a wing that rises no further above it is taken in. */
static const float HEADROOM = 1.08f;

/* Of the crown's height: a figure that is wider with its raised hand is cropped instead. */
static const float WIDEST_WITH_HAND = 1.35f;

/* The camera looks up at the face by this slope, 12 degrees, but stays above the base. */
static const float LOOKING_UP = 0.21f, LOWEST_EYE = 0.15f;
/* A head that fills the picture would show its nostrils and the underside of its jaw, so the slope
 * eases as the span grows between these shares of the height. */
static const float LOOKING_AT_HEAD = 0.05f, SMALL_SPAN = 0.09f, LARGE_SPAN = 0.18f;
/* A squat thing is known by its top, so it is seen as if on a table, from 20 degrees above. The
 * camera rises as the mean of its width and depth grows between these shares of its height. */
static const float LOOKING_DOWN = -0.36f, SLENDER = 0.8f, SQUAT = 1.1f;
/* Of a figure with no head: the height that it is looked at. */
static const float MIDDLE = 0.6f;
/* The frame's width grows in these steps of its height, up to what a scene can store. */
static const float ASPECT_STEP = 0.125f, WIDEST_ASPECT = 4.0f;
/* The least depth between the camera and the figure, which keeps it beyond the near plane. */
static const float CLEARANCE = 0.55f;

enum {
    ROUNDS = 8,
    HALF_WEIGHT = 128,
};

typedef struct {
    const quarry_figure *figure;
    vec3s axis;           /* a point of the neck, after the turn */
    float reach, ceiling; /* the subject lies within these of the axis, and of the ground */
    float floor;          /* nothing shows below this */
    float slope;          /* at which the camera looks up at it */
} subject;

/* The vertex at rest and, if it moves with the head, at the four ends of the gaze. */
static int places_of(vec3s places[4], const quarry_figure *figure, size_t vertex) {
    const quarry_stance *stance = &figure->stance;
    uint8_t weight = figure->shade[vertex].b;
    int count = weight < HALF_WEIGHT ? 1 : 4;
    for (int i = 0; i < count; i++) {
        vec2s gaze = quarry_vec2(i % 2 ? -1.0f : 1.0f, i / 2 ? -1.0f : 1.0f);
        vec2s angles = glms_vec2(quarry_stance_head_turn(stance, gaze));
        vec3s moved =
            quarry_turn_with_head(figure->mesh.positions[vertex], count > 1 ? weight : 0,
                                  figure->landmarks.neck_pivot, stance->face_angle, angles);
        places[i] = quarry_turned_about_y(moved, stance->turn);
    }
    return count;
}

/* The box that the subject, or all that shows, takes in the picture, where a frame of square shape
 * runs from -1 to 1. Its z is the depth. */
static quarry_box projected(const subject *what, bool is_subject_alone) {
    const quarry_figure *figure = what->figure;
    mat4s view = glms_lookat(figure->stance.eye, figure->stance.target, GLMS_YUP);
    quarry_box box = quarry_empty_box();
    for (size_t vertex = 0; vertex < figure->mesh.vertex_count; vertex++) {
        vec3s places[4];
        int count = places_of(places, figure, vertex);
        vec3s rest = places[0];
        bool is_subject =
            count > 1 || (hypotf(rest.x - what->axis.x, rest.z - what->axis.z) < what->reach &&
                          rest.y <= what->ceiling);
        if (rest.y < what->floor || (is_subject_alone && !is_subject))
            continue;
        for (int i = 0; i < count; i++) {
            vec3s seen = glms_mat4_mulv3(view, places[i], 1.0f);
            float scale = 1.0f / (QUARRY_TAN_HALF_VIEW * glm_max(-seen.z, CLEARANCE));
            box = quarry_box_with(box, quarry_vec3(scale * seen.x, scale * seen.y, -seen.z));
        }
    }
    return box;
}

static float viewing_slope(const quarry_figure *figure, const quarry_anatomy *anatomy) {
    if (anatomy->has_head)
        return glm_lerp(LOOKING_UP, LOOKING_AT_HEAD,
                        glm_smoothstep(SMALL_SPAN, LARGE_SPAN, anatomy->span));
    vec3s size = quarry_box_size(quarry_mesh_bounds(&figure->mesh));
    return glm_lerp(LOOKING_UP, LOOKING_DOWN,
                    glm_smoothstep(SLENDER, SQUAT, sqrtf(size.x * size.z)));
}

static void place_eye(quarry_stance *stance, float slope, float distance) {
    stance->eye = quarry_along(stance->target, GLMS_ZUP, distance);
    stance->eye.y = glm_max(stance->face.y - slope * distance, LOWEST_EYE);
}

/* Moves the camera until the subject reaches from the frame's bottom to its top. Returns its box.
 */
static quarry_box fit(quarry_figure *figure, const subject *what, float nearest) {
    quarry_stance *stance = &figure->stance;
    float distance = nearest + 1.0f / QUARRY_TAN_HALF_VIEW;
    for (int round = 0;; round++) {
        place_eye(stance, what->slope, distance);
        quarry_box box = projected(what, true);
        if (round == ROUNDS)
            return box;
        float bottom = BOTTOM;
        if (figure->fade_height > 0.0f) {
            vec3s end = quarry_vec3(stance->target.x, FRAME_OF_FADE * figure->fade_height,
                                    stance->target.z);
            vec3s seen =
                glms_mat4_mulv3(glms_lookat(stance->eye, stance->target, GLMS_YUP), end, 1.0f);
            box.min.y = seen.y / (-seen.z * QUARRY_TAN_HALF_VIEW);
            bottom = -1.0f;
        }
        vec3s size = quarry_box_size(box), middle = quarry_box_centre(box);
        float growth = glm_max(size.y / (TOP - bottom), size.x / (2.0f * SIDE * WIDEST_ASPECT));
        float unit = distance * QUARRY_TAN_HALF_VIEW;
        stance->target.x += unit * middle.x;
        stance->target.y += unit * (middle.y - 0.5f * (TOP + bottom) * growth);
        /* The nearest part decides, so that a deep shape is not overshot. */
        distance = glm_max(distance + box.min.z * (growth - 1.0f), nearest);
    }
}

static float crown_height(const quarry_figure *figure) {
    float crown = 0.0f;
    for (size_t i = 0; i < figure->mesh.vertex_count; i++)
        if (figure->shade[i].b >= HALF_WEIGHT)
            crown = glm_max(crown, figure->mesh.positions[i].y);
    return crown > 0.0f ? crown : 1.0f;
}

static float nearest_depth(const quarry_figure *figure) {
    float nearest = -INFINITY;
    for (size_t i = 0; i < figure->mesh.vertex_count; i++)
        nearest = glm_max(nearest,
                          quarry_turned_about_y(figure->mesh.positions[i], figure->stance.turn).z);
    return nearest;
}

/* A raised hand and what it holds are part of the subject, if that leaves the face large enough. */
static bool can_take_in_hand(const subject *what, float crown) {
    const quarry_figure *figure = what->figure;
    quarry_box box = quarry_empty_box();
    bool is_raised = false;
    for (size_t i = 0; i < figure->mesh.vertex_count; i++) {
        vec3s place = quarry_turned_about_y(figure->mesh.positions[i], figure->stance.turn);
        box = quarry_box_with(box, place);
        is_raised |= place.y > figure->landmarks.chin.y && figure->shade[i].b < HALF_WEIGHT &&
                     hypotf(place.x - what->axis.x, place.z - what->axis.z) > what->reach;
    }
    return is_raised && box.max.y < what->ceiling &&
           quarry_box_size(box).x < WIDEST_WITH_HAND * crown;
}

void quarry_frame_figure(quarry_figure *figure, const quarry_anatomy *anatomy) {
    quarry_stance *stance = &figure->stance;
    bool is_person = anatomy->has_head && anatomy->body != QUARRY_BODY_ANIMAL;
    float crown = crown_height(figure);
    if (figure->is_cut || (is_person && anatomy->body == QUARRY_BODY_HALF))
        figure->fade_height =
            glm_min(FADE_OF_CROWN * crown, FADE_OF_CHEST * figure->landmarks.chest.y);

    subject what = {.figure = figure,
                    .reach = INFINITY,
                    .ceiling = INFINITY,
                    .floor = 0.5f * figure->fade_height,
                    .slope = viewing_slope(figure, anatomy)};
    stance->face = quarry_vec3(0.0f, MIDDLE, 0.0f);
    if (anatomy->has_head)
        stance->face = quarry_turned_about_y(
            quarry_turn_with_head(anatomy->eyes, UINT8_MAX, figure->landmarks.neck_pivot,
                                  stance->face_angle, quarry_vec2(stance->yaw.y, stance->nod)),
            stance->turn);
    if (is_person)
        what.axis = quarry_turned_about_y(figure->landmarks.neck_pivot, stance->turn);
    if (is_person && figure->fade_height > 0.0f) {
        what.reach =
            SUBJECT_REACH * glm_min(anatomy->span, SPANS_A_NECK * figure->landmarks.neck_radius);
        what.ceiling = HEADROOM * crown;
        if (can_take_in_hand(&what, crown))
            what.reach = INFINITY;
    }
    stance->target = quarry_vec3(what.axis.x, 0.5f, what.axis.z);
    quarry_box box = fit(figure, &what, nearest_depth(figure) - what.axis.z + CLEARANCE);

    quarry_box all = projected(&what, false);
    float half_width = glm_max(-box.min.x, box.max.x), widest = glm_max(-all.min.x, all.max.x);
    figure->aspect = glm_max(ASPECT_STEP * ceilf(half_width / (SIDE * ASPECT_STEP)), 1.0f);
    stance->fades_edges = widest > INSIDE * figure->aspect || all.max.y > INSIDE;
    if (stance->fades_edges > 0.0f)
        figure->aspect = glm_max(figure->aspect, half_width / SIDE_BEFORE_FADE);
}
