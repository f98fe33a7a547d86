#include "statue/anatomy/anatomy.h"

#include "geometry/mesh/axis.h"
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
    float span = glm_max((1.0f - known.y) / (def->chin.count ? 3.65f : 4.5f), 0.01f);
    float chin = def->chin.count ? known.y : known.y + 0.85f * span;

    *marks = (quarry_landmarks){
        .chest = quarry_vec3(known.x, chin - 3.7f * span, 0.0f),
        .collarbones = quarry_vec3(known.x, chin - 1.1f * span, 0.0f),
        .chin = quarry_vec3(known.x, chin, 0.0f),
        .neck_pivot = quarry_vec3(known.x, chin - 0.85f * span, 0.0f),
        .neck_radius = span,
    };
    anatomy->has_head = true;
    anatomy->span = span;
    anatomy->head = marks->chin;
    anatomy->facing = quarry_axis_vector(QUARRY_AXIS_Z);
}

/* A high cut may have taken away the places where these were found. */
static void keep_above_base(quarry_landmarks *marks) {
    marks->collarbones.y = glm_max(marks->collarbones.y, 0.15f * marks->chin.y);
    marks->neck_pivot.y = glm_max(marks->neck_pivot.y, 0.3f * marks->chin.y);
    marks->chest.y = glm_max(marks->chest.y, 0.25f * marks->collarbones.y);
}

bool quarry_anatomy_settle(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                           const quarry_statue_def *def, quarry_job *job) {
    quarry_depth_map map;
    if (!quarry_depth_map_draw(&map, mesh, quarry_mesh_bounds(mesh),
                               quarry_axis_vector(QUARRY_AXIS_Z), quarry_axis_vector(QUARRY_AXIS_Y),
                               job))
        return false;

    quarry_landmarks *marks = &anatomy->landmarks;
    anatomy->has_head = anatomy->has_head && marks->chin.y > SHORTEST_NECK * anatomy->span;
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
    return true;
}
