/* Bowyer and Watson's insertion: the tetrahedra whose spheres hold a new site make way for it. */
#include "geometry/fracture/delaunay.h"

#define FAR 60.0

const int quarry_tetrahedron_faces[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};

typedef struct {
    quarry_delaunay *delaunay;
    uint32_t *cavity;
    size_t cavity_count, cavity_capacity;
    uint32_t *spare; /* dead tetrahedra, whose room is used again */
    size_t spare_count, spare_capacity;
    uint32_t *made;
    size_t made_count, made_capacity;
    quarry_job *job;
} builder;

static bool push(uint32_t **items, size_t *count, size_t *capacity, uint32_t item,
                 quarry_job *job) {
    if (!quarry_reserve(items, capacity, *count + 1, sizeof **items, job))
        return false;
    (*items)[(*count)++] = item;
    return true;
}

/* Positive if the point lies outside that face. */
static double height_over(const quarry_delaunay *delaunay, const quarry_tetrahedron *tetrahedron,
                          int face, dvec3 point) {
    const int *places = quarry_tetrahedron_faces[face];
    dvec3 a = dvec3_sub(delaunay->sites[tetrahedron->sites[places[0]]], point);
    dvec3 b = dvec3_sub(delaunay->sites[tetrahedron->sites[places[1]]], point);
    dvec3 c = dvec3_sub(delaunay->sites[tetrahedron->sites[places[2]]], point);
    return -dvec3_triple(a, b, c);
}

static bool sphere_holds(const quarry_delaunay *delaunay, const quarry_tetrahedron *tetrahedron,
                         dvec3 point) {
    double sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += dvec3_distance2(delaunay->sites[tetrahedron->sites[i]], point) *
               height_over(delaunay, tetrahedron, i, point);
    return sum < 0.0;
}

static uint32_t locate(const quarry_delaunay *delaunay, uint32_t at, dvec3 point) {
    for (size_t step = 0; step <= delaunay->count && at != QUARRY_NO_INDEX; step++) {
        const quarry_tetrahedron *here = &delaunay->tetrahedra[at];
        int face = 0;
        while (face < 4 && height_over(delaunay, here, face, point) <= 0.0)
            face++;
        if (face == 4)
            return at;
        at = here->beyond[face];
    }
    return QUARRY_NO_INDEX;
}

static bool in_cavity(const builder *build, uint32_t tetrahedron) {
    for (size_t i = 0; i < build->cavity_count; i++)
        if (build->cavity[i] == tetrahedron)
            return true;
    return false;
}

static bool dig_cavity(builder *build, uint32_t first, dvec3 point) {
    const quarry_delaunay *delaunay = build->delaunay;
    build->cavity_count = 0;
    bool ok =
        push(&build->cavity, &build->cavity_count, &build->cavity_capacity, first, build->job);
    for (size_t i = 0; ok && i < build->cavity_count; i++)
        for (int face = 0; ok && face < 4; face++) {
            uint32_t next = delaunay->tetrahedra[build->cavity[i]].beyond[face];
            if (next != QUARRY_NO_INDEX && !in_cavity(build, next) &&
                sphere_holds(delaunay, &delaunay->tetrahedra[next], point))
                ok = push(&build->cavity, &build->cavity_count, &build->cavity_capacity, next,
                          build->job);
        }
    return ok;
}

/* Joins a face of the cavity to the new site, which comes first in the new tetrahedron. */
static bool raise_on(builder *build, uint32_t old, int face, uint32_t site) {
    quarry_delaunay *delaunay = build->delaunay;
    quarry_tetrahedron from = delaunay->tetrahedra[old];
    if (height_over(delaunay, &from, face, delaunay->sites[site]) >= 0.0 ||
        !quarry_reserve(&delaunay->tetrahedra, &delaunay->capacity, delaunay->count + 1,
                        sizeof from, build->job))
        return false;
    uint32_t made =
        build->spare_count ? build->spare[--build->spare_count] : (uint32_t)delaunay->count++;
    const int *places = quarry_tetrahedron_faces[face];
    uint32_t outside = from.beyond[face];
    delaunay->tetrahedra[made] = (quarry_tetrahedron){
        {site, from.sites[places[0]], from.sites[places[1]], from.sites[places[2]]},
        {outside, QUARRY_NO_INDEX, QUARRY_NO_INDEX, QUARRY_NO_INDEX},
    };
    for (int i = 0; i < 4 && outside != QUARRY_NO_INDEX; i++)
        if (delaunay->tetrahedra[outside].beyond[i] == old)
            delaunay->tetrahedra[outside].beyond[i] = made;
    return push(&build->made, &build->made_count, &build->made_capacity, made, build->job);
}

static bool link_made(builder *build) {
    quarry_tetrahedron *all = build->delaunay->tetrahedra;
    for (size_t i = 0; i < build->made_count; i++)
        for (int face = 1; face < 4; face++) {
            quarry_tetrahedron *one = &all[build->made[i]];
            uint32_t from = one->sites[face % 3 + 1], to = one->sites[(face + 1) % 3 + 1];
            for (size_t j = i + 1; j < build->made_count && one->beyond[face] == QUARRY_NO_INDEX;
                 j++)
                for (int back = 1; back < 4; back++) {
                    quarry_tetrahedron *other = &all[build->made[j]];
                    if (other->sites[back % 3 + 1] == to &&
                        other->sites[(back + 1) % 3 + 1] == from) {
                        one->beyond[face] = build->made[j];
                        other->beyond[back] = build->made[i];
                    }
                }
            if (one->beyond[face] == QUARRY_NO_INDEX)
                return false;
        }
    return true;
}

static bool insert(builder *build, uint32_t site) {
    quarry_delaunay *delaunay = build->delaunay;
    uint32_t first =
        locate(delaunay, build->made_count ? build->made[0] : 0, delaunay->sites[site]);
    bool ok = first != QUARRY_NO_INDEX && dig_cavity(build, first, delaunay->sites[site]);
    build->made_count = 0;
    for (size_t i = 0; ok && i < build->cavity_count; i++)
        for (int face = 0; ok && face < 4; face++)
            if (!in_cavity(build, delaunay->tetrahedra[build->cavity[i]].beyond[face]))
                ok = raise_on(build, build->cavity[i], face, site);
    for (size_t i = 0; ok && i < build->cavity_count; i++) {
        delaunay->tetrahedra[build->cavity[i]].sites[0] = QUARRY_NO_INDEX;
        ok = push(&build->spare, &build->spare_count, &build->spare_capacity, build->cavity[i],
                  build->job);
    }
    return ok && link_made(build);
}

/* Moves the last tetrahedra into the room of the dead ones. */
static void compact(quarry_delaunay *delaunay) {
    quarry_tetrahedron *all = delaunay->tetrahedra;
    for (uint32_t i = 0; i < delaunay->count; i++)
        while (i < delaunay->count && all[i].sites[0] == QUARRY_NO_INDEX) {
            all[i] = all[--delaunay->count];
            for (int face = 0; face < 4 && all[i].sites[0] != QUARRY_NO_INDEX; face++)
                for (int back = 0; back < 4 && all[i].beyond[face] != QUARRY_NO_INDEX; back++)
                    if (all[all[i].beyond[face]].beyond[back] == delaunay->count)
                        all[all[i].beyond[face]].beyond[back] = i;
        }
}

static bool find_neighbours(quarry_delaunay *delaunay, quarry_job *job) {
    uint32_t *indices = quarry_alloc(delaunay->count, 9 * sizeof *indices, job);
    if (!indices)
        return false;
    /* Three faces hold all six edges. */
    for (size_t i = 0; i < delaunay->count; i++)
        for (int k = 0; k < 9; k++)
            indices[9 * i + k] =
                delaunay->tetrahedra[i].sites[quarry_tetrahedron_faces[k / 3][k % 3]];
    quarry_triangles faces = {indices, 3 * delaunay->count, delaunay->site_count};
    bool ok = quarry_vertex_neighbours(&delaunay->neighbours, faces, job);
    quarry_free(indices);
    return ok;
}

bool quarry_delaunay_build(quarry_delaunay *delaunay, quarry_job *job) {
    static const dvec3 corners[QUARRY_FAR_SITES] = {
        {1.03, 0.98, 1.01}, {0.97, -1.02, -1.04}, {-1.01, -0.99, 1.05}, {-0.96, 1.06, -0.95}};
    if (!quarry_reserve(&delaunay->tetrahedra, &delaunay->capacity, 7 * delaunay->site_count,
                        sizeof *delaunay->tetrahedra, job))
        return false;
    delaunay->count = 1;
    for (int i = 0; i < QUARRY_FAR_SITES; i++) {
        delaunay->sites[i] = dvec3_scale(corners[i], FAR);
        delaunay->tetrahedra[0].sites[i] = (uint32_t)i;
        delaunay->tetrahedra[0].beyond[i] = QUARRY_NO_INDEX;
    }

    builder build = {.delaunay = delaunay, .job = job};
    bool ok = true;
    for (uint32_t site = QUARRY_FAR_SITES; ok && site < delaunay->site_count; site++)
        ok = insert(&build, site);
    quarry_free(build.cavity);
    quarry_free(build.spare);
    quarry_free(build.made);
    if (ok)
        compact(delaunay);
    return ok && find_neighbours(delaunay, job);
}

void quarry_delaunay_release(quarry_delaunay *delaunay) {
    quarry_free(delaunay->sites);
    quarry_free(delaunay->tetrahedra);
    quarry_lists_release(&delaunay->neighbours);
    *delaunay = (quarry_delaunay){0};
}

dvec3 quarry_circumcentre(const quarry_delaunay *delaunay, uint32_t tetrahedron) {
    const uint32_t *sites = delaunay->tetrahedra[tetrahedron].sites;
    dvec3 origin = delaunay->sites[sites[0]], edges[3], sum = {0};
    for (int i = 0; i < 3; i++)
        edges[i] = dvec3_sub(delaunay->sites[sites[i + 1]], origin);
    for (int i = 0; i < 3; i++)
        sum = dvec3_along(sum, dvec3_cross(edges[(i + 1) % 3], edges[(i + 2) % 3]),
                          dvec3_dot(edges[i], edges[i]));
    return dvec3_along(origin, sum, 0.5 / dvec3_triple(edges[0], edges[1], edges[2]));
}

uint32_t quarry_nearest_site(const quarry_delaunay *delaunay, dvec3 point, uint32_t guess) {
    const quarry_lists *neighbours = &delaunay->neighbours;
    double least = dvec3_distance2(delaunay->sites[guess], point);
    for (uint32_t from = QUARRY_NO_INDEX; from != guess;) {
        from = guess;
        for (uint32_t i = neighbours->starts[from]; i < neighbours->starts[from + 1]; i++) {
            double distance = dvec3_distance2(delaunay->sites[neighbours->items[i]], point);
            if (distance < least) {
                least = distance;
                guess = neighbours->items[i];
            }
        }
    }
    return guess;
}
