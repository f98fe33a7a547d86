#include "geometry/simplify/collapse_plan.h"

/* Each of these weighs a squared edge length against a squared distance from the surface. */
static const float LENGTH_COST = 4e-6f; /* keeps triangles even where the surface is flat */
static const float SLIDE_COST = 0.01f;  /* of dragging a chart's corner across the surface */
static const float COLOR_COST = 0.05f;  /* of merging black with white */

/* A vertex stays exactly where it was unless moving gains more than rounding does. */
static const float SNAP_SHARE = 0.02f;
/* Shortens steps in directions that the planes hardly constrain. */
static const float STEP_DAMPING = 0.05f;

/* Whether the corner's point has a look that neither triangle of the edge to `other` has. Such a
 * look has nothing to blend with: it keeps its UV, and its texture slides as the point moves. */
static bool has_stranded_wedge(const quarry_collapser *collapser, uint32_t corner, uint32_t other) {
    const uint32_t *corner_points = collapser->corner_points;
    const quarry_mesh *mesh = collapser->mesh;
    uint32_t point = corner_points[corner];
    if (collapser->points[point].wedges != 2)
        return collapser->points[point].wedges > 2;

    for (uint32_t i = collapser->rings.starts[point]; i < collapser->rings.starts[point + 1]; i++) {
        uint32_t around = collapser->rings.items[i];
        bool on_edge = corner_points[quarry_next_corner(around)] == other ||
                       corner_points[quarry_previous_corner(around)] == other;
        if (on_edge &&
            !quarry_same_attributes(collapser, mesh->indices[around], mesh->indices[corner]))
            return false;
    }
    return true;
}

static float color_cost(const quarry_mesh *mesh, uint32_t start, uint32_t end) {
    if (!mesh->colors)
        return 0.0f;
    quarry_rgba a = mesh->colors[mesh->indices[start]];
    quarry_rgba b = mesh->colors[mesh->indices[end]];
    vec3s difference = quarry_vec3(a.r - b.r, a.g - b.g, a.b - b.b);
    return glms_vec3_norm2(difference) * (COLOR_COST / (3.0f * 255.0f * 255.0f));
}

/* Where pull / stiffness puts the minimum of a parabola, kept to the edge. */
static float best_along(float pull, float stiffness) {
    if (pull <= SNAP_SHARE * stiffness)
        return 0.0f;
    return pull >= (1.0f - SNAP_SHARE) * stiffness ? 1.0f : pull / stiffness;
}

/* Steps downhill from the edge, which is along the normal and so leaves the texture in place. This
 * keeps the volume that collapses within the edge would lose. */
static void leave_edge(quarry_collapse_plan *plan, float area, float length2, quarry_box bounds) {
    vec3s slope = plan->quadric.slope;
    float steepness = glms_vec3_norm2(glms_vec3_scale(slope, 1.0f / area));
    if (steepness <= LENGTH_COST * length2)
        return;
    vec3s downhill = glms_vec3_scale(slope, -1.0f / (area * sqrtf(steepness)));
    float stiffness = glms_vec3_dot(downhill, quarry_quadric_times(&plan->quadric, downhill));
    float distance = sqrtf(steepness) / (stiffness / area + STEP_DAMPING);

    /* The bounds hold, so that a flat base stays the lowest thing. */
    vec3s target = quarry_along(plan->position, downhill, distance);
    target = glms_vec3_maxv(glms_vec3_minv(target, bounds.max), bounds.min);
    plan->quadric = quarry_quadric_moved(plan->quadric, glms_vec3_sub(target, plan->position));
    plan->position = target;
}

quarry_collapse_plan quarry_plan_collapse(const quarry_collapser *collapser, uint32_t edge) {
    uint32_t end_corner = quarry_next_corner(edge);
    uint32_t from = collapser->corner_points[edge];
    uint32_t to = collapser->corner_points[end_corner];
    const quarry_collapse_point *start = &collapser->points[from];
    const quarry_collapse_point *end = &collapser->points[to];

    vec3s span = glms_vec3_sub(end->position, start->position);
    float length2 = glms_vec3_norm2(span);
    float area = start->area + end->area;
    float start_slide = has_stranded_wedge(collapser, edge, to) ? SLIDE_COST * length2 : 0.0f;
    float end_slide = has_stranded_wedge(collapser, end_corner, from) ? SLIDE_COST * length2 : 0.0f;
    quarry_quadric both = quarry_quadric_sum(
        start->quadric, quarry_quadric_moved(end->quadric, glms_vec3_negate(span)));

    /* With nothing else to choose by, the ends meet in the middle. */
    float centring = LENGTH_COST * length2;
    float pull = -glms_vec3_dot(both.slope, span) / area + end_slide + 0.5f * centring;
    float stiffness = glms_vec3_dot(span, quarry_quadric_times(&both, span)) / area + start_slide +
                      end_slide + centring;

    quarry_collapse_plan plan;
    if (start->border != end->border)
        plan.along = (float)end->border;
    else if (collapser->mesh->uvs && (start_slide > 0.0f) != (end_slide > 0.0f))
        plan.along = (float)(end_slide > 0.0f); /* the seam stays, or its two sides would part */
    else
        plan.along = best_along(pull, stiffness);
    plan.position =
        plan.along == 1.0f ? end->position : quarry_along(start->position, span, plan.along);
    plan.quadric = quarry_quadric_moved(both, glms_vec3_scale(span, plan.along));
    if (!start->border && !end->border)
        leave_edge(&plan, area, length2, collapser->bounds);

    float rest = 1.0f - plan.along;
    plan.cost = fabsf(plan.quadric.error) / area + centring +
                start_slide * plan.along * plan.along + end_slide * rest * rest +
                color_cost(collapser->mesh, edge, end_corner) * length2;
    return plan;
}
