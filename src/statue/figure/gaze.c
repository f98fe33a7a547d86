#include "statue/figure/gaze.h"

/* Radians: the furthest that a neck of stone turns and still looks carved so. */
static const float NATURAL_TURN = 0.7f, NATURAL_NOD = 0.42f;
/* The travel is narrowed by this factor until nothing tears. */
static const float NARROWING = 0.87f;
enum {
    MOST_NARROWINGS = 16
};

/* Stone that grows or shrinks by more than this factor in some direction reads as rubber. */
static const float TORN = 1.9f;
/* In square spans: so much is hidden in the creases under a jaw and behind the ears. */
static const float HIDDEN_AREA = 0.5f;

/* Of the angle between chest and face, the neck takes this share, and the chest is turned away by
 * the rest; but it takes no more than this share of its travel, and leaves that for the pointer. */
static const float NECK_SHARE = 0.45f, MOST_OF_TRAVEL = 0.6f;
/* Radians: a chest that is turned further from the visitor no longer reads. */
static const float MOST_CHEST_TURN = 0.9f;
/* Radians: smaller angles are errors of measurement, and the figure stands as its file has it. */
static const float STRAIGHT = 0.07f;
/* Radians: a face that is bowed or lifted within these already meets a camera below it. */
static const float MOST_BOW = -0.3f, MOST_LIFT = 0.1f;
/* Radians from the visitor: an animal's body reads from the side, and not from straight ahead. */
static const float ANIMAL_LEAST_TURN = 0.75f;

/* A figure with no head is seen in three quarters, in radians, once it is this deep for its width.
 */
static const float THREE_QUARTERS = 0.6f, DEEP = 1.05f;

vec3s quarry_turn_with_head(vec3s point, uint8_t weight, vec3s pivot, float face_angle,
                            vec2s angles) {
    if (weight == 0)
        return point;
    angles = glms_vec2_scale(angles, (float)weight / UINT8_MAX);
    vec3s offset = quarry_turned_about_y(glms_vec3_sub(point, pivot), -face_angle);
    offset = glms_vec3_rotate(offset, -angles.y, GLMS_XUP);
    return glms_vec3_add(pivot, quarry_turned_about_y(offset, face_angle + angles.x));
}

/* The greatest factor by which a length in the triangle changes: the singular values of its map. */
static float stretch_of(const vec3s rest[3], const vec3s moved[3]) {
    vec3s u = glms_vec3_sub(rest[1], rest[0]), v = glms_vec3_sub(rest[2], rest[0]);
    vec3s p = glms_vec3_sub(moved[1], moved[0]), q = glms_vec3_sub(moved[2], moved[0]);
    float area = glms_vec3_norm2(glms_vec3_cross(u, v));
    float sum = (glms_vec3_norm2(p) * glms_vec3_norm2(v) + glms_vec3_norm2(q) * glms_vec3_norm2(u) -
                 2.0f * glms_vec3_dot(p, q) * glms_vec3_dot(u, v)) /
                area;
    float product = glms_vec3_norm2(glms_vec3_cross(p, q)) / area;
    float gap = sqrtf(glm_max(sum * sum - 4.0f * product, 0.0f));
    return sqrtf(0.5f * (sum + gap));
}

static bool tears(const quarry_mesh *mesh, const quarry_rgba *shade, const quarry_anatomy *anatomy,
                  vec2s angles) {
    float torn = 0.0f, face_angle = quarry_heading(anatomy->facing);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        if (shade[corners[0]].b == shade[corners[1]].b &&
            shade[corners[1]].b == shade[corners[2]].b)
            continue;
        vec3s rest[3], moved[3];
        for (int corner = 0; corner < 3; corner++) {
            rest[corner] = mesh->positions[corners[corner]];
            moved[corner] =
                quarry_turn_with_head(rest[corner], shade[corners[corner]].b,
                                      anatomy->landmarks.neck_pivot, face_angle, angles);
        }
        if (stretch_of(rest, moved) > TORN)
            torn += 0.5f * glms_vec3_norm(quarry_area_normal(moved[0], moved[1], moved[2]));
    }
    return torn > HIDDEN_AREA * anatomy->span * anatomy->span;
}

static float travel_towards(const quarry_mesh *mesh, const quarry_rgba *shade,
                            const quarry_anatomy *anatomy, vec2s angles) {
    for (int i = 0; i < MOST_NARROWINGS && tears(mesh, shade, anatomy, angles); i++)
        angles = glms_vec2_scale(angles, NARROWING);
    return glms_vec2_norm(angles);
}

quarry_neck_travel quarry_measure_travel(const quarry_mesh *mesh, const quarry_rgba *shade,
                                         const quarry_anatomy *anatomy) {
    return (quarry_neck_travel){
        .left = travel_towards(mesh, shade, anatomy, quarry_vec2(-NATURAL_TURN, 0.0f)),
        .right = travel_towards(mesh, shade, anatomy, quarry_vec2(NATURAL_TURN, 0.0f)),
        .down = travel_towards(mesh, shade, anatomy, quarry_vec2(0.0f, -NATURAL_NOD)),
        .up = travel_towards(mesh, shade, anatomy, quarry_vec2(0.0f, NATURAL_NOD)),
    };
}

static float straightened(float angle) {
    return fabsf(angle) < STRAIGHT ? 0.0f : angle;
}

static float resting_turn(const quarry_anatomy *anatomy, quarry_neck_travel travel) {
    float chest = straightened(quarry_heading(anatomy->chest_facing));
    float face = straightened(quarry_heading(anatomy->facing));
    float by_neck = glm_clamp(NECK_SHARE * (chest - face), -MOST_OF_TRAVEL * travel.left,
                              MOST_OF_TRAVEL * travel.right);
    if (anatomy->body == QUARRY_BODY_ANIMAL)
        return copysignf(glm_clamp(fabsf(face), ANIMAL_LEAST_TURN, MOST_CHEST_TURN), face) - face;
    return glm_clamp(-face - by_neck, -MOST_CHEST_TURN - chest, MOST_CHEST_TURN - chest);
}

float quarry_three_quarter_turn(const quarry_mesh *mesh) {
    /* The spread of the surface across and in depth, and how the two go together. */
    double area = 0.0, x = 0.0, z = 0.0, xx = 0.0, zz = 0.0, xz = 0.0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        vec3s point = mesh->positions[mesh->indices[3 * (size_t)t]];
        double weight = glms_vec3_norm(quarry_mesh_area_normal(mesh, t));
        area += weight;
        x += weight * point.x;
        z += weight * point.z;
        xx += weight * point.x * point.x;
        zz += weight * point.z * point.z;
        xz += weight * point.x * point.z;
    }
    if (zz - z * z / area <= DEEP * DEEP * (xx - x * x / area))
        return 0.0f;
    return xz - x * z / area > 0.0 ? THREE_QUARTERS : -THREE_QUARTERS;
}

void quarry_aim_gaze(quarry_stance *stance, const quarry_anatomy *anatomy,
                     quarry_neck_travel travel, float turn) {
    stance->face_angle = straightened(quarry_heading(anatomy->facing));
    stance->turn = isnan(turn) ? resting_turn(anatomy, travel) : turn;
    /* A head that can't reach the visitor still keeps some travel for the pointer. */
    float ahead = glm_clamp(remainderf(-stance->face_angle - stance->turn, 2.0f * GLM_PIf),
                            -MOST_OF_TRAVEL * travel.left, MOST_OF_TRAVEL * travel.right);
    stance->yaw = quarry_vec3(glm_max(ahead - QUARRY_GAZE_YAW, -travel.left), ahead,
                              glm_min(ahead + QUARRY_GAZE_YAW, travel.right));
    float level = glm_clamp(anatomy->lift, MOST_BOW, MOST_LIFT) - anatomy->lift;
    stance->nod = glm_clamp(level, -MOST_OF_TRAVEL * travel.down, MOST_OF_TRAVEL * travel.up);
    stance->pitch =
        glm_min(QUARRY_GAZE_PITCH, glm_min(travel.down + stance->nod, travel.up - stance->nod));
}
