#include "statue/anatomy/close_up.h"

#include "statue/views/cluster.h"

enum {
    SIZE = 120, /* pixels */
    VIEWS = 6,  /* each seen from both sides: a face still matches 15 degrees off */
};

/* In the ball's radii. The picture holds a crown above it and a beard below. */
static const float HALF_PICTURE = 2.8f, PICTURE_DROP = 0.7f, CELL = 0.055f;
/* No closer look makes a face of a match below this. */
static const float WORTH_A_CLOSER_LOOK = 0.4f;
/* Radians by which a bowed or lifted head is tried. */
static const float NOD = 0.3f;

typedef struct {
    quarry_mesh mesh;
    vec3s centre, up;
    float radius;
} subject;

static bool draw(quarry_depth_map *map, const subject *head, vec3s back, quarry_job *job) {
    vec3s middle = quarry_along(head->centre, head->up, -PICTURE_DROP * head->radius);
    quarry_view view = quarry_view_from((quarry_box){middle, middle}, back, head->up, SIZE, SIZE);
    view.pixels_per_unit = 0.5f * SIZE / (HALF_PICTURE * head->radius);
    return quarry_depth_map_draw(map, &head->mesh, view, job);
}

/* Replaces `best` by a face that matches better, less `slack`. */
static bool look(quarry_face *best, const subject *head, vec3s back, int sides, float slack,
                 quarry_job *job) {
    quarry_depth_map map;
    if (!draw(&map, head, back, job))
        return false;
    for (int side = 0; side < sides; side++) {
        quarry_depth_map seen = side ? quarry_depth_map_reversed(&map) : map;
        quarry_face face = quarry_find_face(&seen, head->centre, head->radius);
        if (face.match > best->match - slack)
            *best = face;
    }
    quarry_depth_map_release(&map);
    return true;
}

static vec3s levelled(vec3s direction, vec3s up) {
    return glms_vec3_normalize(quarry_along(direction, up, -glms_vec3_dot(direction, up)));
}

/* A face that is seen from straight ahead tells its direction best, even if it matches no better.
 */
static bool look_closer(quarry_face *face, const subject *head, quarry_job *job) {
    static const float SLACK = 0.05f;
    vec3s ahead = face->facing;
    return look(face, head, quarry_along(ahead, head->up, -NOD), 1, -SLACK, job) &&
           look(face, head, quarry_along(ahead, head->up, NOD), 1, -SLACK, job) &&
           look(face, head, face->facing, 1, SLACK, job) &&
           look(face, head, face->facing, 1, SLACK, job);
}

bool quarry_look_for_face(quarry_face *face, const quarry_mesh *mesh, vec3s centre, float radius,
                          vec3s up, quarry_job *job) {
    *face = (quarry_face){0};
    subject head = {.centre = centre, .up = up, .radius = radius};
    vec3s middle = quarry_along(centre, up, -PICTURE_DROP * radius);
    quarry_box box = {glms_vec3_subs(middle, HALF_PICTURE * radius),
                      glms_vec3_adds(middle, HALF_PICTURE * radius)};
    bool ok = quarry_cluster(&head.mesh, mesh, box, CELL * radius, job);
    vec3s first = levelled(quarry_vec3(up.y, up.z, up.x), up);
    for (int view = 0; ok && view < VIEWS; view++)
        ok = look(face, &head, glms_vec3_rotate(first, GLM_PIf * (float)view / VIEWS, up), 2, 0.0f,
                  job);
    ok = ok && (face->match < WORTH_A_CLOSER_LOOK || look_closer(face, &head, job));
    face->facing = levelled(face->facing, up);
    quarry_mesh_release(&head.mesh);
    return ok;
}
