/* One winding for each connected piece, whatever the file's was. */
#include "geometry/repair/steps.h"

#include "geometry/mesh/sets.h"

/* A piece with a twist in it has no such winding, and must be slit somewhere. Joining flat edges
 * first leaves the slit in the sharp folds where twists arise, and short. */
static const float COSINES_IN_TURN[] = {0.9f, 0.5f, -0.3f, -2.0f};

static bool any_disagree(const quarry_repair *repair) {
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++)
        if (repair->rings[h] < h &&
            repair->shape.indices[repair->rings[h]] == repair->shape.indices[h] &&
            repair->rings[repair->rings[h]] == h)
            return true;
    return false;
}

/* Member 2 * t is triangle t as it is, and 2 * t + 1 is the same flipped. */
static void join_windings(uint32_t *parents, const quarry_repair *repair, float least_cosine) {
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++) {
        uint32_t twin = quarry_edge_twin(repair->rings, h);
        if (twin > h)
            continue;
        uint32_t opposed = repair->shape.indices[twin] == repair->shape.indices[h];
        uint32_t one = 2 * (h / 3);
        uint32_t other = 2 * (twin / 3) + opposed;
        if (quarry_sets_root(parents, one) / 2 == quarry_sets_root(parents, other) / 2)
            continue;
        float cosine = glms_vec3_dot(quarry_mesh_face_normal(&repair->shape, h / 3),
                                     quarry_mesh_face_normal(&repair->shape, twin / 3));
        if ((opposed ? -cosine : cosine) < least_cosine)
            continue;
        quarry_sets_join(parents, one, other);
        quarry_sets_join(parents, one ^ 1, other ^ 1);
    }
}

bool quarry_repair_agree(quarry_repair *repair, quarry_job *job) {
    if (!any_disagree(repair))
        return true;
    size_t count = repair->shape.triangle_count;
    uint32_t *parents = quarry_alloc(count, 2 * sizeof *parents, job);
    bool *flip = quarry_alloc(count, sizeof *flip, job);
    bool ok = parents && flip;
    if (ok) {
        quarry_sets_reset(parents, 2 * count);
        for (size_t i = 0; i < QUARRY_COUNT(COSINES_IN_TURN); i++)
            join_windings(parents, repair, COSINES_IN_TURN[i]);
        for (uint32_t t = 0; t < count; t++)
            flip[t] = quarry_sets_root(parents, 2 * t) % 2 == 1;
        ok = quarry_repair_flip(repair, flip, job);
    }
    quarry_free(parents);
    quarry_free(flip);
    return ok;
}
