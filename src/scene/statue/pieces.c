#include "scene/statue/pieces.h"

#include "scene/statue/motion.h"

/* A piece this far from its place counts as wholly loose, and drifts by the most. */
#define LOOSE_DISTANCE 0.06f
#define DRIFT 0.007f
#define SWAY 0.0022f    /* how far a piece's rim rocks */
#define MOST_SWAY 0.16f /* radians */

quarry_statue_pieces quarry_statue_pieces_of(const quarry_scene *scene) {
    const quarry_scene_numbers *list = quarry_scene_find_numbers(scene, QUARRY_PIECES);
    const quarry_scene_numbers *paths = quarry_scene_find_numbers(scene, QUARRY_PIECE_PATHS);
    size_t count = list ? list->count * sizeof(float) / sizeof(quarry_stored_piece) : 0;
    if (!list || !paths || count > QUARRY_MOST_PIECES ||
        paths->count != count * QUARRY_PATH_POINTS * 4)
        return (quarry_statue_pieces){0};
    const quarry_scene_numbers *erosion = quarry_scene_find_numbers(scene, QUARRY_PIECE_EROSION);
    return (quarry_statue_pieces){count, (const void *)list->values, (const void *)paths->values,
                                  erosion && erosion->count == count ? erosion->values : NULL};
}

/* It starts on its first point and ends on its last, and never leaves their hull, so pieces that
 * are clear of each other at the points are clear between them. */
static vec4s along_path(const vec4s *points, float damage) {
    const int spans = QUARRY_PATH_POINTS - 2;
    float place = glm_clamp_zo(damage) * (float)spans;
    int span = quarry_min((int)place, spans - 1);
    float share = place - (float)span;
    const vec4s *three = points + span;
    vec4s start = glms_vec4_lerp(three[0], three[1], span == 0 ? 0.0f : 0.5f);
    vec4s end = glms_vec4_lerp(three[1], three[2], span == spans - 1 ? 1.0f : 0.5f);
    return glms_vec4_lerp(glms_vec4_lerp(start, three[1], share),
                          glms_vec4_lerp(three[1], end, share), share);
}

static float wave(float seconds, float turns_a_cycle, float phase) {
    return sinf(2.0f * GLM_PIf * turns_a_cycle * seconds / (float)QUARRY_CYCLE_SECONDS + phase);
}

static quarry_piece_pose pose_at(const quarry_statue_pieces *pieces, size_t number, float damage,
                                 float seconds, bool drifts) {
    const quarry_stored_piece *piece = &pieces->pieces[number];
    vec4s path = along_path(pieces->paths + number * QUARRY_PATH_POINTS, damage);
    path = glms_vec4_scale(path, QUARRY_PIECE_UNIT);
    quarry_piece_pose pose = {glms_vec3_scale(piece->pivot, QUARRY_PIECE_UNIT), glms_vec3(path),
                              .turn = GLMS_QUAT_IDENTITY_INIT};
    float leaves = glm_clamp(piece->leaves * QUARRY_PIECE_UNIT, -1.0f, 1.0f);
    if (pieces->erosion)
        pose.shrink = glm_clamp_zo(pieces->erosion[number] * QUARRY_PIECE_UNIT) *
                      quarry_eroded_share(leaves, damage);
    float distance = glms_vec3_norm(pose.offset) + pose.shrink * piece->radius * QUARRY_PIECE_UNIT;
    if (distance == 0.0f)
        return pose;
    pose.loose = glm_smoothstep(0.0f, LOOSE_DISTANCE, distance);
    float since = damage - leaves;
    pose.opening =
        glm_smoothstep(0.0f, 0.015f, distance) *
        glm_lerp(1.0f, leaves < 0.0f ? 0.8f : 0.35f, glm_smoothstep(0.15f, 0.45f, since));

    /* One slow current, so that neighbours drift alike and keep their distance. */
    vec3s at = glms_vec3_add(pose.pivot, pose.offset);
    vec3s current = quarry_vec3(wave(seconds, 71.0f, -7.0f * at.y + 3.0f * at.z),
                                wave(seconds, 97.0f, 8.0f * at.x + 4.0f * at.z),
                                0.6f * wave(seconds, 53.0f, 6.0f * (at.x + at.y)));
    float adrift = drifts ? pose.loose : 0.0f;
    pose.offset = quarry_along(pose.offset, current, DRIFT * adrift);
    float sway = glm_min(SWAY / glm_max(piece->radius * QUARRY_PIECE_UNIT, 1e-3f), MOST_SWAY);
    float angle =
        path.w + adrift * sway * wave(seconds, (float)(60 + number * 7 % 41), (float)number);
    vec3s axis = glms_vec3_scale(glms_vec3_normalize(piece->axis), sinf(0.5f * angle));
    pose.turn = glms_quat_init(axis.x, axis.y, axis.z, sinf(0.5f * angle + GLM_PI_2f));
    return pose;
}

quarry_piece_pose quarry_piece_at(const quarry_statue_pieces *pieces, size_t number, float damage,
                                  float seconds) {
    return pose_at(pieces, number, damage, seconds, true);
}

quarry_piece_pose quarry_piece_on_path(const quarry_statue_pieces *pieces, size_t number,
                                       float damage) {
    return pose_at(pieces, number, damage, 0.0f, false);
}
