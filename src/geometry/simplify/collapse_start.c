#include "geometry/simplify/collapse_start.h"

#include "base/random.h"

/* How firmly an edge keeps its line, against its triangle keeping its plane. */
static const float BORDER_WEIGHT = 10.0f;
static const float MATERIAL_WEIGHT = 1.0f;
static const float SEAM_WEIGHT = 0.1f;

/* Keeps a point whose triangles have no area from dividing by zero. */
static const float LEAST_AREA = 1e-20f;

static uint32_t material_of(const quarry_mesh *mesh, uint32_t corner) {
    return mesh->triangle_materials ? mesh->triangle_materials[corner / 3] : 0;
}

static uint32_t ring_size(const quarry_collapser *collapser, uint32_t point) {
    return collapser->rings.starts[point + 1] - collapser->rings.starts[point];
}

/* How firmly to hold the edge that leaves a corner: 0 if it is an ordinary one. */
static float edge_weight(const quarry_collapser *collapser, uint32_t edge, bool *irregular) {
    const uint32_t *points = collapser->corner_points;
    const quarry_mesh *mesh = collapser->mesh;
    uint32_t near = edge;
    uint32_t far = quarry_next_corner(edge);
    if (ring_size(collapser, points[far]) < ring_size(collapser, points[near])) {
        near = far;
        far = edge;
    }

    int others = 0;
    float weight = 0.0f;
    const uint32_t *ring = collapser->rings.items + collapser->rings.starts[points[near]];
    for (uint32_t i = 0; i < ring_size(collapser, points[near]); i++) {
        bool forward = points[quarry_next_corner(ring[i])] == points[far];
        uint32_t across = forward ? quarry_next_corner(ring[i]) : quarry_previous_corner(ring[i]);
        if (ring[i] == near || points[across] != points[far])
            continue;
        others++;
        *irregular |= forward == (near == edge);
        if (material_of(mesh, ring[i]) != material_of(mesh, edge))
            weight = MATERIAL_WEIGHT;
        else if (!quarry_same_attributes(collapser, mesh->indices[ring[i]], mesh->indices[near]) ||
                 !quarry_same_attributes(collapser, mesh->indices[across], mesh->indices[far]))
            weight = SEAM_WEIGHT;
    }
    *irregular |= others != 1;
    return others == 1 ? weight : BORDER_WEIGHT;
}

/* Most points lie inside one chart of a closed surface, which shows without a search: the same
 * neighbours follow them as precede them. */
static bool is_ordinary(const quarry_collapser *collapser, uint32_t point) {
    const uint32_t *ring = collapser->rings.items + collapser->rings.starts[point];
    const quarry_mesh *mesh = collapser->mesh;
    uint32_t balance = 0;
    for (uint32_t i = 0; i < ring_size(collapser, point); i++) {
        if (material_of(mesh, ring[i]) != material_of(mesh, ring[0]))
            return false;
        balance += quarry_hash(collapser->corner_points[quarry_next_corner(ring[i])] + 1);
        balance -= quarry_hash(collapser->corner_points[quarry_previous_corner(ring[i])] + 1);
    }
    return balance == 0 && collapser->points[point].wedges == 1;
}

/* Holds the point to the plane that stands on the edge, upright to the triangle. */
static void hold_edge(const quarry_collapser *collapser, quarry_collapse_point *point,
                      uint32_t edge, vec3s span, vec3s normal) {
    float weight = edge_weight(collapser, edge, &point->irregular);
    point->border |= weight == BORDER_WEIGHT;
    quarry_quadric_add_plane(&point->quadric, glms_vec3_cross(span, normal), weight);
}

static void survey_point(const quarry_collapser *collapser, uint32_t index) {
    quarry_collapse_point *point = &collapser->points[index];
    const uint32_t *ring = collapser->rings.items + collapser->rings.starts[index];
    bool ordinary = is_ordinary(collapser, index);
    point->area = LEAST_AREA;
    for (uint32_t i = 0; i < ring_size(collapser, index); i++) {
        uint32_t previous = quarry_previous_corner(ring[i]);
        uint32_t ahead = collapser->corner_points[quarry_next_corner(ring[i])];
        uint32_t behind = collapser->corner_points[previous];
        vec3s out = glms_vec3_sub(collapser->points[ahead].position, point->position);
        vec3s back = glms_vec3_sub(collapser->points[behind].position, point->position);
        vec3s normal = glms_vec3_cross(out, back);
        float area = glms_vec3_norm(normal);
        normal = glms_vec3_scale(normal, area > 0.0f ? 1.0f / area : 0.0f);

        quarry_quadric_add_plane(&point->quadric, normal, area);
        point->area += area;
        if (!ordinary) {
            hold_edge(collapser, point, ring[i], out, normal);
            hold_edge(collapser, point, previous, back, normal);
        }
    }
}

void quarry_survey_points(quarry_collapser *collapser, int threads) {
#pragma omp parallel for num_threads(threads)
    for (size_t point = 0; point < collapser->point_count; point++)
        survey_point(collapser, (uint32_t)point);
}

static uint8_t looks_at(const quarry_collapser *collapser, uint32_t point) {
    const quarry_mesh *mesh = collapser->mesh;
    if (!mesh->uvs && !mesh->colors)
        return 1;
    const uint32_t *ring = collapser->rings.items + collapser->rings.starts[point];
    uint32_t second = QUARRY_NO_INDEX;
    for (uint32_t i = 1; i < ring_size(collapser, point); i++) {
        uint32_t vertex = mesh->indices[ring[i]];
        if (quarry_same_attributes(collapser, vertex, mesh->indices[ring[0]]))
            continue;
        if (second != QUARRY_NO_INDEX && !quarry_same_attributes(collapser, vertex, second))
            return 3;
        second = vertex;
    }
    return second == QUARRY_NO_INDEX ? 1 : 2;
}

void quarry_count_wedges(quarry_collapser *collapser, int threads) {
#pragma omp parallel for num_threads(threads)
    for (size_t point = 0; point < collapser->point_count; point++) {
        if (ring_size(collapser, (uint32_t)point) > 0)
            collapser->points[point].wedges = looks_at(collapser, (uint32_t)point);
    }
}
