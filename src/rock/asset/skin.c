#include "rock/asset/skin.h"

#include "geometry/mesh/weld.h"

/* In squares. Thinning picks the points nearest to a crease, so creases can stay sharper than a
 * mesh of the whole grid could show. */
static const float EDGE_WIDTH = 0.4f;

/* Along the shorter diagonal, which follows a ridge rather than sawing across it. */
static void split_square(uint32_t *indices, const uint32_t corners[4], const vec3s *positions) {
    int first = glms_vec3_distance2(positions[corners[0]], positions[corners[2]]) >
                glms_vec3_distance2(positions[corners[1]], positions[corners[3]]);
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        indices[i] = corners[(first + order[i]) % 4];
}

static void connect_face(quarry_skin *skin, const uint32_t *welded, int face) {
    int side = skin->side;
    uint32_t *indices = skin->mesh.indices + (size_t)face * side * side * 6;
    for (int row = 0; row <= side; row++) {
        for (int column = 0; column <= side; column++) {
            const uint32_t *point = &welded[quarry_cube_point(side, face, column, row)];
            skin->vertices[*point].charts |= 1U << face;
            if (row == side || column == side)
                continue;
            const uint32_t corners[4] = {point[0], point[1], point[side + 2], point[side + 1]};
            split_square(indices, corners, skin->mesh.positions);
            indices += 6;
        }
    }
}

bool quarry_wrap_skin(quarry_skin *skin, const quarry_rock_shape *shape, int side,
                      quarry_job *job) {
    *skin = (quarry_skin){.centre = shape->centre, .side = side};
    size_t count = quarry_cube_point_count(side);
    if (!quarry_mesh_create(&skin->mesh, count, (size_t)2 * QUARRY_CUBE_FACES * side * side, job))
        return false;
    vec3s *points = skin->mesh.positions;
    quarry_cube_directions(points, side);

    skin->vertices = quarry_alloc(count, sizeof *skin->vertices, job);
    uint32_t *welded = quarry_alloc(count, sizeof *welded, job);
    bool ok = skin->vertices && welded && quarry_weld_map(welded, points, count, job);
    if (ok) {
        quarry_rock_points(points, shape, points, count, EDGE_WIDTH * GLM_PI_2f / (float)side);
        for (int face = 0; face < QUARRY_CUBE_FACES; face++)
            connect_face(skin, welded, face);
    }
    quarry_free(welded);
    return ok;
}

void quarry_skin_release(quarry_skin *skin) {
    quarry_mesh_release(&skin->mesh);
    quarry_free(skin->vertices);
    quarry_free(skin->quadrics);
    *skin = (quarry_skin){0};
}
