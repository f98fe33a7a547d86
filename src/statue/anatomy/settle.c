#include "statue/anatomy/anatomy.h"

#include "statue/anatomy/face.h"

/* Of a figure from the waist up, for shapes that show none of their own. */
static const quarry_landmarks CUSTOMARY = {
    .chest = {{0.0f, 0.36f, 0.0f}},
    .collarbones = {{0.0f, 0.58f, 0.0f}},
    .chin = {{0.0f, 0.67f, 0.0f}},
    .neck_pivot = {{0.0f, 0.6f, 0.0f}},
    .neck_radius = 0.08f,
};

/* A head needs this much below its chin, in spans, to turn on. */
static const float SHORTEST_NECK = 0.2f;

/* An adult's proportions, in spans. */
static const float CROWN_TO_CHIN = 3.65f, CHIN_TO_PIVOT = 0.85f, CHIN_TO_COLLARBONES = 1.1f;
static const float CHIN_TO_CHEST = 3.7f;
/* In the statue's units, for a chin that is given at its very top. */
static const float SMALLEST_SPAN = 0.01f;

/* The lowest that the collarbones and the pivot lie, as shares of the chin's height, and the chest
 * as a share of the collarbones'. */
static const float LOWEST_COLLARBONES = 0.15f, LOWEST_PIVOT = 0.3f, LOWEST_CHEST = 0.25f;

static void seat_on_front(vec3s *point, const quarry_depth_map *map) {
    vec2s pixel = quarry_view_pixel(&map->view, *point);
    float depth = quarry_depth_near(map, (int)pixel.x, (int)pixel.y);
    if (isfinite(depth))
        point->z = quarry_depth_point(map, pixel.x, pixel.y, depth).z;
}

static void overrule(vec3s *point, const quarry_numbers *given) {
    if (given->count == 1)
        point->y = given->values[0];
    else if (given->count == 3)
        *point = quarry_vec3(given->values[0], given->values[1], given->values[2]);
}

/* Makes a head where the user says that there is one, with the rest in proportion. */
static void assume_head(quarry_anatomy *anatomy, const quarry_statue_def *def) {
    quarry_landmarks *marks = &anatomy->landmarks;
    const quarry_numbers *given = def->chin.count ? &def->chin : &def->neck_pivot;
    vec3s known = CUSTOMARY.chin;
    overrule(&known, given);
    float span =
        glm_max((1.0f - known.y) / (CROWN_TO_CHIN + (def->chin.count ? 0.0f : CHIN_TO_PIVOT)),
                SMALLEST_SPAN);
    float chin = def->chin.count ? known.y : known.y + CHIN_TO_PIVOT * span;

    *marks = (quarry_landmarks){
        .chest = quarry_vec3(known.x, chin - CHIN_TO_CHEST * span, 0.0f),
        .collarbones = quarry_vec3(known.x, chin - CHIN_TO_COLLARBONES * span, 0.0f),
        .chin = quarry_vec3(known.x, chin, 0.0f),
        .neck_pivot = quarry_vec3(known.x, chin - CHIN_TO_PIVOT * span, 0.0f),
        .neck_radius = span,
    };
    anatomy->has_head = true;
    anatomy->span = span;
    anatomy->head = anatomy->neck = marks->chin;
    anatomy->eyes = quarry_along(marks->chin, GLMS_YUP, QUARRY_EYES_TO_JAW * span);
    anatomy->neck_axis = GLMS_YUP;
    anatomy->facing = anatomy->chest_facing = GLMS_ZUP;
}

/* A high cut may have taken away the places where these were found. */
static void keep_above_base(quarry_landmarks *marks) {
    marks->collarbones.y = glm_max(marks->collarbones.y, LOWEST_COLLARBONES * marks->chin.y);
    marks->neck_pivot.y = glm_max(marks->neck_pivot.y, LOWEST_PIVOT * marks->chin.y);
    marks->chest.y = glm_max(marks->chest.y, LOWEST_CHEST * marks->collarbones.y);
}

typedef struct {
    const char *name;
    const quarry_numbers *given;
    float found; /* a height, or NaN */
} level;

static float height_of(level mark) {
    return mark.given->count ? mark.given->values[mark.given->count == 1 ? 0 : 1] : mark.found;
}

static bool check_above(level upper, level lower, quarry_job *job) {
    if (!(height_of(upper) <= height_of(lower)) || upper.given->count + lower.given->count == 0)
        return true;
    if (upper.given->count && lower.given->count)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--%s must be above --%s, but they are at heights %g and %g", upper.name,
                           lower.name, height_of(upper), height_of(lower));
    level given = upper.given->count ? upper : lower, other = upper.given->count ? lower : upper;
    return quarry_fail(job, QUARRY_BAD_OPTION,
                       "--%s %g must be %s the %s, found at height %.2f; move it, or give --%s too",
                       given.name, height_of(given), upper.given->count ? "above" : "below",
                       other.name, other.found, other.name);
}

static bool check_order(const quarry_statue_def *def, const quarry_landmarks *found,
                        quarry_job *job) {
    level chin = {"chin", &def->chin, found ? found->chin.y : NAN};
    level pivot = {"neck-pivot", &def->neck_pivot, found ? found->neck_pivot.y : NAN};
    level collarbones = {"collarbones", &def->collarbones, found ? found->collarbones.y : NAN};
    level chest = {"chest", &def->chest, found ? found->chest.y : NAN};
    /* A chin may hang below the pivot, as a beard's tip does. */
    return check_above(chin, collarbones, job) && check_above(collarbones, chest, job) &&
           check_above(chin, chest, job) && check_above(pivot, chest, job);
}

bool quarry_check_landmark_order(const quarry_statue_def *def, quarry_job *job) {
    return check_order(def, NULL, job);
}

bool quarry_anatomy_settle(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                           const quarry_statue_def *def, quarry_job *job) {
    quarry_depth_map map;
    quarry_view view =
        quarry_depth_view(quarry_mesh_bounds(mesh), GLMS_ZUP, GLMS_YUP, QUARRY_DEPTH_SIZE);
    if (!quarry_depth_map_draw(&map, mesh, view, job))
        return false;

    quarry_landmarks *marks = &anatomy->landmarks;
    anatomy->has_head = anatomy->has_head && (anatomy->body == QUARRY_BODY_NONE ||
                                              marks->chin.y > SHORTEST_NECK * anatomy->span);
    bool is_chin_found = anatomy->has_head;
    if (!anatomy->has_head) {
        *anatomy = (quarry_anatomy){.landmarks = CUSTOMARY};
        if (def->chin.count || def->neck_pivot.count)
            assume_head(anatomy, def);
    }
    keep_above_base(marks);

    overrule(&marks->neck_pivot, &def->neck_pivot);
    overrule(&marks->chest, &def->chest);
    overrule(&marks->collarbones, &def->collarbones);
    overrule(&marks->chin, &def->chin);
    if (def->chin.count)
        anatomy->head.y = marks->chin.y;
    if (!isnan(def->neck_radius))
        marks->neck_radius = def->neck_radius;

    if (def->chest.count < 3)
        seat_on_front(&marks->chest, &map);
    if (def->collarbones.count < 3)
        seat_on_front(&marks->collarbones, &map);
    if (def->chin.count == 1 || (def->chin.count == 0 && !is_chin_found))
        seat_on_front(&marks->chin, &map);
    quarry_depth_map_release(&map);
    return !anatomy->has_head || check_order(def, marks, job);
}
