#include "geometry/outside/tessellation.h"

/* In thicknesses of the wall. A contour's wall is at least a cell thick, and its edges stay within
 * a cell. */
static const float LONGEST_CONTOUR_EDGE = 2.0f;
/* Likewise. Quartering a contour's triangles leaves flat, regular faces with shorter edges. */
static const float LONGEST_QUARTERED_EDGE = 0.5f;
/* A share of the model: the wall of a contour on a grid of 64 cells. */
static const float THICKEST_CONTOUR = 0.032f;
/* The most that a normal has along an axis which its face runs along. */
static const float ALONG_AXIS = 1e-3f;

enum {
    REGULAR_VALENCE = 6
};

static bool is_regular(const quarry_repair *repair, uint32_t corner) {
    uint32_t edge = corner;
    for (int valence = 1; valence <= REGULAR_VALENCE; valence++) {
        edge = quarry_repair_across(repair, quarry_previous_corner(edge));
        if (edge == corner || edge == QUARRY_NO_INDEX)
            return edge == corner && valence == REGULAR_VALENCE;
    }
    return false;
}

quarry_tessellation quarry_tessellation_at(const quarry_repair *repair, uint32_t triangle,
                                           float thickness) {
    bool regular = true;
    float longest = 0.0f;
    for (uint32_t h = 3 * triangle; h < 3 * triangle + 3; h++) {
        regular = regular && is_regular(repair, h);
        longest = fmaxf(longest, glms_vec3_distance(quarry_repair_from(repair, h),
                                                    quarry_repair_to(repair, h)));
    }
    bool flat = quarry_is_on_flat(&repair->shape, repair->rings, triangle);
    if (flat && longest > LONGEST_CONTOUR_EDGE * fminf(thickness, THICKEST_CONTOUR))
        return QUARRY_FACETED;
    if (!regular)
        return QUARRY_IRREGULAR;
    if (!flat)
        return QUARRY_REGULAR;
    if (thickness < THICKEST_CONTOUR && longest < LONGEST_QUARTERED_EDGE * thickness)
        return QUARRY_GRID;
    vec3s normal = glms_vec3_abs(quarry_mesh_face_normal(&repair->shape, triangle));
    return glms_vec3_min(normal) < ALONG_AXIS ? QUARRY_GRID : QUARRY_FACETED;
}
