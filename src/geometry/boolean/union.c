#include "geometry/boolean/union.h"

#include "geometry/boolean/surface.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/predicates.h"

enum {
    /* What rounding leaves crossed is still closed, so uniting it again removes the crossings. */
    MOST_PASSES = 4,
    MOST_PAIRS = 4 << 20,
};

typedef struct {
    quarry_mesh grid;
    int exponent;        /* a grid step is 2 to this power */
    uint32_t *originals; /* for each of the grid's triangles, the input's */
    quarry_rays *rays;
    quarry_crossings crossings;
    quarry_arrangement arrangement;
    quarry_surface surface;
} pass;

/* Scaling by a power of two is exact. Only coordinates far nearer to zero than the rest are moved.
 */
static bool snap_to_grid(pass *p, const quarry_mesh *mesh, quarry_job *job) {
    float largest = 0.0f;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        vec3s size = glms_vec3_abs(mesh->positions[mesh->indices[i]]);
        if (!(size.x + size.y + size.z < 1e37f))
            return quarry_fail_with(job, QUARRY_BAD_MESH, "it has coordinates out of range");
        largest = glm_max(largest, glms_vec3_max(size));
    }
    frexpf(largest, &p->exponent);
    p->exponent -= QUARRY_GRID_BITS;
    quarry_mesh *grid = &p->grid;
    if (!quarry_mesh_create(grid, mesh->vertex_count, mesh->triangle_count, job))
        return false;
    double scale = ldexp(1.0, -p->exponent);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = grid->indices[i] = mesh->indices[i];
        for (int axis = 0; axis < 3; axis++)
            grid->positions[vertex].raw[axis] =
                (int64_t)(mesh->positions[vertex].raw[axis] * scale);
    }
    uint32_t *welded = quarry_welded_indices(grid, job);
    quarry_free(grid->indices);
    grid->indices = welded;
    return welded;
}

static bool check_closed(const quarry_mesh *grid, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(grid), job);
    if (!rings)
        return false;
    size_t open = 0;
    for (uint32_t first = 0; first < 3 * grid->triangle_count; first++) {
        int balance = 0;
        for (uint32_t edge = first, next; (next = rings[edge]) != QUARRY_NO_INDEX; edge = next) {
            balance += grid->indices[edge] == grid->indices[first] ? 1 : -1;
            rings[edge] = QUARRY_NO_INDEX;
        }
        open += balance != 0;
    }
    quarry_free(rings);
    return open == 0 ||
           quarry_fail(job, QUARRY_BAD_MESH,
                       "it is not closed: %zu edges are open or flipped; clean it first", open);
}

/* Where one is dropped its neighbours touch, and the arrangement joins them. */
static bool drop_flat_triangles(pass *p, quarry_job *job) {
    quarry_mesh *grid = &p->grid;
    if (!(p->originals = quarry_alloc(grid->triangle_count, sizeof *p->originals, job)))
        return false;
    size_t kept = 0;
    for (uint32_t triangle = 0; triangle < grid->triangle_count; triangle++) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = quarry_mesh_corner(grid, triangle, i);
            grid->indices[3 * kept + i] = grid->indices[3 * triangle + i];
        }
        p->originals[kept] = triangle;
        kept += quarry_facing_axis(corners) >= 0;
    }
    grid->triangle_count = kept;
    return true;
}

static bool find_boundary(pass *p, const quarry_mesh *mesh, quarry_job *job) {
    if (!snap_to_grid(p, mesh, job) || !check_closed(&p->grid, job) ||
        !drop_flat_triangles(p, job) || !(p->rays = quarry_rays_create(&p->grid, job)) ||
        !quarry_find_crossings(&p->crossings, p->rays, MOST_PAIRS, job))
        return false;
    if (p->crossings.too_many)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "more than %d pairs of its triangles cross; simplify it first",
                           MOST_PAIRS);
    return quarry_arrange(&p->arrangement, &p->grid, &p->crossings, job) &&
           quarry_keep_boundary(&p->arrangement, p->rays, job) &&
           quarry_surface_create(&p->surface, &p->arrangement, job);
}

/* Makes `united` only if the report says that something changed. */
static bool unite_once(quarry_mesh *united, const quarry_mesh *mesh, quarry_union_report *report,
                       quarry_job *job) {
    pass p = {0};
    bool ok = find_boundary(&p, mesh, job);
    *report = (quarry_union_report){.crossings_before = p.crossings.count};
    quarry_arrangement_release(&p.arrangement);
    quarry_free(p.crossings.pairs);
    quarry_rays_free(p.rays);
    quarry_mesh_release(&p.grid);

    ok = ok && quarry_surface_untangle(&p.surface, &report->crossings, &report->changed, job);
    size_t faces = 0;
    for (size_t face = 0; ok && face < p.surface.edges.face_count; face++)
        faces += !quarry_is_collapsed(p.surface.edges.corners, face);
    if (ok && faces == 0)
        ok = quarry_fail_with(job, QUARRY_BAD_MESH, "it holds no volume, or is inside out");
    report->changed |= report->crossings_before > 0 || faces != mesh->triangle_count;
    if (ok && report->changed)
        ok = quarry_surface_to_mesh(united, &p.surface, p.exponent, mesh, p.originals, job);
    quarry_scratch_free(&p.surface.memory);
    quarry_free(p.originals);
    return ok;
}

bool quarry_mesh_unite(quarry_mesh *mesh, quarry_union_report *report, quarry_job *job) {
    quarry_mesh united = {0};
    quarry_union_report total;
    bool ok = unite_once(&united, mesh, &total, job);
    for (int passes = 1; ok && total.crossings > 0 && passes < MOST_PASSES; passes++) {
        quarry_mesh next = {0};
        quarry_union_report again;
        ok = unite_once(&next, &united, &again, job);
        total.crossings = again.crossings;
        if (ok && again.changed) {
            quarry_mesh_release(&united);
            united = next;
        }
    }
    if (ok && total.changed) {
        united.materials = mesh->materials;
        united.material_count = mesh->material_count;
        united.textures = mesh->textures;
        united.texture_count = mesh->texture_count;
        mesh->materials = NULL;
        mesh->textures = NULL;
        mesh->material_count = mesh->texture_count = 0;
        quarry_mesh_release(mesh);
        *mesh = united;
    } else {
        quarry_mesh_release(&united);
    }
    if (report)
        *report = total;
    return ok;
}
