/* One winding for each connected piece, whatever the file's was. */
#include "geometry/repair/steps.h"

#include "geometry/mesh/sets.h"

/* A piece with a twist in it has no such winding, and must be slit somewhere. Joining flat edges
 * first leaves the slit in the sharp folds where twists arise, and short. */
static const float COSINES_IN_TURN[] = {0.9f, 0.5f, -0.3f, -2.0f};

static bool any_disagree(const quarry_envelope *envelope) {
    for (uint32_t h = 0; h < 3 * envelope->shape.triangle_count; h++)
        if (envelope->rings[h] < h &&
            envelope->shape.indices[envelope->rings[h]] == envelope->shape.indices[h] &&
            envelope->rings[envelope->rings[h]] == h)
            return true;
    return false;
}

/* Member 2 * t is triangle t as it is, and 2 * t + 1 is the same flipped. */
static void join_windings(uint32_t *parents, const quarry_envelope *envelope, float least_cosine) {
    for (uint32_t h = 0; h < 3 * envelope->shape.triangle_count; h++) {
        uint32_t twin = quarry_edge_twin(envelope->rings, h);
        if (twin > h)
            continue;
        uint32_t opposed = envelope->shape.indices[twin] == envelope->shape.indices[h];
        uint32_t one = 2 * (h / 3);
        uint32_t other = 2 * (twin / 3) + opposed;
        if (quarry_sets_root(parents, one) / 2 == quarry_sets_root(parents, other) / 2)
            continue;
        float cosine = glms_vec3_dot(quarry_mesh_face_normal(&envelope->shape, h / 3),
                                     quarry_mesh_face_normal(&envelope->shape, twin / 3));
        if ((opposed ? -cosine : cosine) < least_cosine)
            continue;
        quarry_sets_join(parents, one, other);
        quarry_sets_join(parents, one ^ 1, other ^ 1);
    }
}

bool quarry_envelope_agree(quarry_envelope *envelope, quarry_job *job) {
    if (!any_disagree(envelope))
        return true;
    size_t count = envelope->shape.triangle_count;
    uint32_t *parents = quarry_alloc(count, 2 * sizeof *parents, job);
    bool *flip = quarry_alloc(count, sizeof *flip, job);
    bool ok = parents && flip;
    if (ok) {
        quarry_sets_reset(parents, 2 * count);
        for (size_t i = 0; i < QUARRY_COUNT(COSINES_IN_TURN); i++)
            join_windings(parents, envelope, COSINES_IN_TURN[i]);
        for (uint32_t t = 0; t < count; t++)
            flip[t] = quarry_sets_root(parents, 2 * t) % 2 == 1;
        ok = quarry_envelope_flip(envelope, flip, job);
    }
    quarry_free(parents);
    quarry_free(flip);
    return ok;
}
