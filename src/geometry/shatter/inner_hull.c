/* Quickhull (Barber, Dobkin and Huhdanpaa), always taking the point that lies farthest out of all,
 * so that it can stop early. Exact signs keep it convex. */
#include "geometry/shatter/inner_hull.h"

#include "base/memory.h"
#include "geometry/fracture/vector.h"
#include "geometry/rays/predicates.h"

/* A point nearer to the hull than this share of its length adds nothing for physics. */
static const double LEAST_GAIN = 1e-3;

enum {
    MOST_FACES = 2 * QUARRY_MOST_HULL_VERTICES
};

typedef struct {
    uint8_t corners[3];
    dvec3 normal;
    double offset, height;    /* of its plane, and of its farthest point above that */
    uint32_t first, farthest; /* of the points that lie above it */
} face;

typedef struct {
    const vec3s *points;
    uint32_t *next; /* for each point: another above the same face */
    vec3s vertices[QUARRY_MOST_HULL_VERTICES];
    face faces[MOST_FACES];
    size_t vertex_count, face_count;
    double least_height;
} builder;

static void add_face(builder *b, uint8_t p, uint8_t q, uint8_t r) {
    dvec3 corner = dvec3_of(b->vertices[p]);
    dvec3 normal =
        dvec3_unit(dvec3_area_normal(corner, dvec3_of(b->vertices[q]), dvec3_of(b->vertices[r])));
    b->faces[b->face_count++] =
        (face){{p, q, r}, normal, dvec3_dot(normal, corner), 0.0, QUARRY_NO_INDEX, QUARRY_NO_INDEX};
}

static void assign(builder *b, uint32_t point, size_t first_face) {
    dvec3 place = dvec3_of(b->points[point]);
    face *best = NULL;
    double most = b->least_height;
    for (face *f = b->faces + first_face; f < b->faces + b->face_count; f++) {
        double height = dvec3_dot(f->normal, place) - f->offset;
        best = height > most ? f : best;
        most = height > most ? height : most;
    }
    if (!best)
        return;
    b->next[point] = best->first;
    best->first = point;
    if (most > best->height) {
        best->height = most;
        best->farthest = point;
    }
}

static int side_of(const builder *b, const face *f, vec3s point) {
    return quarry_side_of_plane(b->vertices[f->corners[0]], b->vertices[f->corners[1]],
                                b->vertices[f->corners[2]], point);
}

static void add_vertex(builder *b, vec3s point) {
    uint8_t apex = (uint8_t)b->vertex_count++;
    b->vertices[apex] = point;
    face seen[MOST_FACES];
    uint64_t edges[QUARRY_MOST_HULL_VERTICES] = {0};
    size_t kept = 0, seen_count = 0;
    for (const face *f = b->faces; f < b->faces + b->face_count; f++) {
        if (side_of(b, f, point) <= 0) {
            b->faces[kept++] = *f;
            continue;
        }
        seen[seen_count++] = *f;
        for (int i = 0; i < 3; i++)
            edges[f->corners[i]] |= 1ull << f->corners[(i + 1) % 3];
    }
    b->face_count = kept;
    for (size_t i = 0; i < 3 * seen_count; i++) {
        uint8_t from = seen[i / 3].corners[i % 3], to = seen[i / 3].corners[(i + 1) % 3];
        if (!(edges[to] >> from & 1))
            add_face(b, from, to, apex);
    }
    for (size_t i = 0; i < seen_count; i++) {
        for (uint32_t waiting = seen[i].first, next; waiting != QUARRY_NO_INDEX; waiting = next) {
            next = b->next[waiting];
            assign(b, waiting, kept);
        }
    }
}

/* Each corner is the point farthest from what the corners before it span. */
static bool start_tetrahedron(builder *b, size_t count) {
    dvec3 origin = dvec3_of(b->points[0]), axis = {0};
    for (int corner = 0; corner < 4; corner++) {
        double most = -1.0;
        for (size_t i = 0; i < count; i++) {
            dvec3 way = dvec3_sub(dvec3_of(b->points[i]), origin);
            way = corner == 2 ? dvec3_cross(axis, way) : way;
            double far = corner == 3 ? fabs(dvec3_dot(axis, way)) : dvec3_dot(way, way);
            if (far > most) {
                most = far;
                b->vertices[corner] = b->points[i];
            }
        }
        origin = dvec3_of(b->vertices[0]);
        dvec3 way = dvec3_sub(dvec3_of(b->vertices[corner]), origin);
        axis = corner == 2 ? dvec3_cross(axis, way) : way;
        b->least_height = corner == 1 ? LEAST_GAIN * sqrt(most) : b->least_height;
    }
    int side = quarry_side_of_plane(b->vertices[0], b->vertices[1], b->vertices[2], b->vertices[3]);
    if (side == 0)
        return false;
    uint8_t left = side > 0 ? 2 : 1, right = 3 - left;
    b->vertex_count = 4;
    add_face(b, 0, left, right);
    add_face(b, left, 0, 3);
    add_face(b, right, left, 3);
    add_face(b, 0, right, 3);
    return true;
}

/* A later vertex may bury an earlier one, which is left out. */
static bool copy_out(quarry_mesh *hull, const builder *b) {
    if (!quarry_mesh_create(hull, b->vertex_count, b->face_count, NULL))
        return false;
    uint32_t places[QUARRY_MOST_HULL_VERTICES] = {0};
    hull->vertex_count = 0;
    for (size_t i = 0; i < 3 * b->face_count; i++) {
        uint8_t vertex = b->faces[i / 3].corners[i % 3];
        if (places[vertex] == 0) {
            hull->positions[hull->vertex_count++] = b->vertices[vertex];
            places[vertex] = (uint32_t)hull->vertex_count;
        }
        hull->indices[i] = places[vertex] - 1;
    }
    return true;
}

bool quarry_inner_hull(quarry_mesh *hull, const vec3s *points, size_t count, size_t most) {
    *hull = (quarry_mesh){0};
    builder b = {points, .next = quarry_alloc(count, sizeof(uint32_t), NULL)};
    if (!b.next)
        return false;
    bool has_volume = count > 0 && start_tetrahedron(&b, count);
    for (uint32_t i = 0; has_volume && i < count; i++)
        assign(&b, i, 0);
    while (has_volume && b.vertex_count < most) {
        face *highest = b.faces;
        for (face *f = b.faces; f < b.faces + b.face_count; f++)
            highest = f->height > highest->height ? f : highest;
        if (highest->height == 0.0)
            break;
        add_vertex(&b, points[highest->farthest]);
    }
    quarry_free(b.next);
    return copy_out(hull, &b);
}
