/* The face gives the head's size and place, within which the slices show the neck and shoulders.
 * Bare numbers are in spans (statue/face.h), and hold the slices to what a body can be. */
#include "statue/anatomy/anatomy.h"

#include "statue/anatomy/orient.h"
#include "statue/anatomy/slices.h"

static const float FACE_TO_HEAD_CENTRE = 1.4f;
static const float HEAD_HEIGHT = 3.65f;
static const float SHOULDERS_BEGIN = 4.2f; /* wide */
static const float COLLARBONES_TO_CHEST = 2.6f;

typedef struct {
    quarry_depth_map map;
    quarry_slices slices;
    /* In the map's pixels. */
    float span, jaw, chin;
    vec3s head;
} survey;

static vec3s to_pixels(const quarry_depth_map *map, vec3s point) {
    vec3s seen = quarry_view_project(&map->view, point);
    return quarry_vec3(seen.x - 0.5f, seen.y - 0.5f, seen.z * map->view.pixels_per_unit);
}

static void head_from_face(quarry_anatomy *anatomy, survey *body, const quarry_face *face) {
    /* What hangs much lower than a jaw is a beard, and what ends much higher a moustache. */
    float length = QUARRY_EYES_TO_JAW * face->span;
    float jaw =
        glm_clamp(face->chin.y, face->eyes.y - 1.1f * length, face->eyes.y - 0.85f * length);
    anatomy->has_head = anatomy->has_face = true;
    anatomy->span = face->span;
    anatomy->eyes = face->eyes;
    anatomy->facing = face->facing;
    anatomy->landmarks.chin = face->chin;
    anatomy->landmarks.chin.y = glm_min(face->chin.y, jaw);
    anatomy->head = quarry_along(face->eyes, face->facing, -FACE_TO_HEAD_CENTRE * face->span);
    anatomy->head.y = jaw;
    quarry_slice_figure(&body->slices, &body->map,
                        (int)lroundf(to_pixels(&body->map, anatomy->head).x));
}

static void head_from_outline(quarry_anatomy *anatomy, survey *body, quarry_neck neck) {
    /* The jaw is where the slices grow deeper than the neck. */
    const quarry_slice *rows = body->slices.rows;
    float span = (float)neck.head_width / QUARRY_HEAD_WIDTH;
    float throat = rows[neck.row].front - rows[neck.row].back;
    int jaw = neck.row;
    for (int y = quarry_max(neck.row - (int)(0.6f * span), neck.top); y < neck.row; y++)
        if (rows[y].front - rows[y].back >= 1.2f * throat)
            jaw = y;

    const quarry_slice *skull = quarry_slice_at(&body->slices, (float)jaw - 1.5f * span);
    anatomy->has_head = true;
    anatomy->span = span / body->map.view.pixels_per_unit;
    anatomy->facing = body->map.view.back;
    /* Wings or a pack behind the head are in its slice too. */
    float depth = glm_max(0.5f * (skull->front + skull->back), skull->front - 1.7f * span);
    anatomy->head = quarry_depth_point(&body->map, quarry_slice_middle(skull), (float)jaw, depth);
    anatomy->landmarks.chin =
        quarry_depth_point(&body->map, quarry_slice_middle(skull), (float)jaw,
                           quarry_slice_at(&body->slices, (float)jaw - 0.2f * span)->front);
}

static bool is_borne_out(const quarry_face *face, const survey *body, quarry_neck neck) {
    vec3s eyes = to_pixels(&body->map, face->eyes);
    float width = QUARRY_HEAD_WIDTH * face->span * body->map.view.pixels_per_unit;
    return face->match >= QUARRY_POSSIBLE_FACE && neck.likeness >= QUARRY_POSSIBLE_NECK &&
           eyes.y < (float)neck.row && fabsf(eyes.x - (float)body->slices.spine) < width &&
           width > 0.55f * (float)neck.head_width;
}

static void find_head(quarry_anatomy *anatomy, survey *body, const quarry_face *face) {
    quarry_neck neck = quarry_find_neck(&body->slices, &body->map);
    bool has_legs = body->slices.has_legs;
    if (face->match >= quarry_sure_face(has_legs) || is_borne_out(face, body, neck))
        head_from_face(anatomy, body, face);
    else if (neck.likeness >= quarry_sure_neck(face->match, has_legs))
        head_from_outline(anatomy, body, neck);
}

static int narrowest_row(const survey *body) {
    int last = quarry_min((int)(body->jaw + 1.0f * body->span), body->slices.bottom);
    int best = quarry_clamp((int)(body->jaw - 0.5f * body->span), body->slices.top, last);
    for (int y = best; y <= last; y++) {
        const quarry_slice *row = &body->slices.rows[y];
        if (row->width > 0 && row->width <= body->slices.rows[best].width)
            best = y;
    }
    return best;
}

static float collarbone_row(const survey *body, int neck, float neck_radius) {
    /* A cartoon's head is no measure of its body. */
    float unit = glm_min(body->span, 1.05f * neck_radius);
    float shoulders = glm_max(SHOULDERS_BEGIN * unit, 1.35f * body->slices.rows[neck].width);
    int y = neck;
    while (y < body->slices.bottom && (float)body->slices.rows[y].width < shoulders)
        y++;
    float row =
        glm_clamp((float)y + 0.6f * unit, body->jaw + 0.6f * unit, body->jaw + 1.5f * body->span);
    return glm_min(glm_max(row, body->chin + 0.25f * body->span), (float)body->slices.bottom);
}

/* A bust may end, or narrow to its socle, above where a whole figure has its chest. */
static float chest_row(const survey *body, float collarbones) {
    int widest = 0, y = (int)collarbones;
    float full = collarbones + COLLARBONES_TO_CHEST * body->span;
    float arm_span = 9.0f * body->span;
    for (; y < body->slices.bottom && (float)y < full + body->span; y++) {
        int width = quarry_min(body->slices.rows[y].width, (int)arm_span);
        widest = quarry_max(widest, width);
        if (2 * width < widest)
            break;
    }
    return glm_min(full, glm_lerp(collarbones, (float)y, 0.72f));
}

static void place_neck(quarry_anatomy *anatomy, const survey *body) {
    int neck = narrowest_row(body);
    const quarry_slice *narrowest = &body->slices.rows[neck];
    float radius = 0.5f * (float)narrowest->width;
    anatomy->is_neck_hidden = radius > 1.3f * body->span;
    float x =
        anatomy->is_neck_hidden || radius == 0.0f ? body->head.x : quarry_slice_middle(narrowest);
    radius = anatomy->is_neck_hidden ? body->span : glm_max(radius, 0.2f * body->span);

    float collarbones = collarbone_row(body, neck, radius);
    float pivot = glm_lerp(collarbones, body->chin, 0.25f);
    /* The throat's depth is taken at the collarbones, below any beard. */
    float throat = quarry_depth_near(&body->map, (int)x, (int)collarbones);
    float nape = -quarry_depth_far(&body->map, (int)x, (int)pivot);
    float z = body->head.z - 0.3f * body->span;
    float foot = z;
    if (isfinite(throat) && isfinite(nape))
        foot = glm_max(0.5f * (throat + nape), throat - 1.3f * radius);
    /* A neck that leans forward bends half-way between its foot and the head. */
    z = 0.5f * (z + foot);

    quarry_landmarks *marks = &anatomy->landmarks;
    marks->neck_pivot = quarry_depth_point(&body->map, x, pivot, z);
    marks->neck_radius = radius / body->map.view.pixels_per_unit;
    marks->collarbones = quarry_depth_point(&body->map, x, collarbones, z + radius);
    marks->chest = quarry_depth_point(&body->map, x, chest_row(body, collarbones), z + radius);
}

/* Climbs between the legs from a quarter of the height. */
static float crotch_row(const quarry_slices *slices) {
    int y = slices->bottom - (slices->bottom - slices->top) / 4;
    while (y > slices->top && slices->rows[y].width == 0)
        y--;
    return (float)y;
}

/* An adult's hips are two heads below the collarbones, and a third of the way to the ground; the
 * second holds for a figure with a big head too. */
static void place_hips(quarry_anatomy *anatomy, const survey *body) {
    float collarbones = to_pixels(&body->map, anatomy->landmarks.collarbones).y;
    float below = (float)body->slices.bottom - collarbones;
    float head = HEAD_HEIGHT * body->span;
    bool has_legs = body->slices.has_legs;
    anatomy->is_whole = below > (has_legs ? 1.3f : 3.3f) * head;

    float drop = glm_min(0.3f * below, 2.7f * head);
    if (below < 4.2f * head)
        drop = glm_max(drop, glm_min(1.9f * head, 0.42f * below));
    if (has_legs)
        drop = glm_min(drop,
                       glm_max(0.85f * (crotch_row(&body->slices) - collarbones), 0.25f * below));
    anatomy->hips = quarry_depth_point(&body->map, 0.0f, collarbones + drop, 0.0f).y;
    if (anatomy->is_whole)
        anatomy->landmarks.chest.y =
            glm_lerp(anatomy->landmarks.collarbones.y, anatomy->hips, 0.39f);
}

bool quarry_find_anatomy(quarry_anatomy *anatomy, const quarry_mesh *mesh, quarry_job *job) {
    *anatomy = (quarry_anatomy){0};
    survey body = {0};
    quarry_face face;
    bool ok = quarry_depth_map_draw(&body.map, mesh, quarry_mesh_bounds(mesh),
                                    quarry_axis_vector(QUARRY_AXIS_Z),
                                    quarry_axis_vector(QUARRY_AXIS_Y), job) &&
              quarry_find_turned_face(&face, &body.map, mesh, job);
    if (ok)
        find_head(anatomy, &body, &face);

    if (anatomy->has_head) {
        body.span = anatomy->span * body.map.view.pixels_per_unit;
        body.head = to_pixels(&body.map, anatomy->head);
        body.jaw = body.head.y;
        body.chin = to_pixels(&body.map, anatomy->landmarks.chin).y;
        place_neck(anatomy, &body);
        place_hips(anatomy, &body);
    }
    quarry_depth_map_release(&body.map);
    return ok;
}

void quarry_anatomy_reframe(quarry_anatomy *anatomy, vec3s origin, float scale) {
    quarry_landmarks *marks = &anatomy->landmarks;
    vec3s *points[] = {&marks->chest,      &marks->collarbones, &marks->chin,
                       &marks->neck_pivot, &anatomy->head,      &anatomy->eyes};
    for (size_t i = 0; i < QUARRY_COUNT(points); i++)
        *points[i] = glms_vec3_scale(glms_vec3_sub(*points[i], origin), scale);
    marks->neck_radius *= scale;
    anatomy->span *= scale;
    anatomy->hips = (anatomy->hips - origin.y) * scale;
}
