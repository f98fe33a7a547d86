#include "geometry/boolean/union.h"

#include "geometry/boolean/surface.h"

enum {
    /* What rounding leaves crossed is still closed, so uniting it again removes the crossings. */
    MOST_PASSES = 4,
    MOST_PAIRS = 4 << 20,
};

/* Makes `united` only if the report says that something changed. */
static bool unite_once(quarry_mesh *united, const quarry_mesh *mesh, const quarry_rays *rays,
                       const quarry_crossings *crossings, quarry_union_report *report,
                       quarry_job *job) {
    quarry_grid grid;
    quarry_arrangement arrangement = {0};
    quarry_surface surface = {0};
    bool ok = quarry_grid_create(&grid, mesh, rays, crossings, job) &&
              quarry_arrange(&arrangement, &grid.mesh, &grid.crossings, job) &&
              quarry_keep_boundary(&arrangement, &grid, job) &&
              quarry_surface_create(&surface, &arrangement, job);
    *report = (quarry_union_report){.crossings_before = grid.crossings.count};
    quarry_arrangement_release(&arrangement);

    ok = ok && quarry_surface_untangle(&surface, &grid, &report->crossings, &report->changed, job);
    size_t faces = 0;
    for (size_t face = 0; ok && face < surface.edges.face_count; face++)
        faces += !quarry_is_collapsed(surface.edges.corners, face);
    if (ok && faces == 0)
        ok = quarry_fail_with(job, QUARRY_BAD_MESH, "it holds no volume, or is inside out");
    report->changed |= report->crossings_before > 0 || faces != mesh->triangle_count;
    quarry_mesh_release(&grid.mesh);
    if (ok && report->changed)
        ok = quarry_surface_to_mesh(united, &surface, grid.exponent, mesh, grid.originals, job);
    quarry_scratch_free(&surface.memory);
    quarry_grid_release(&grid);
    return ok;
}

static bool search_and_unite(quarry_mesh *united, const quarry_mesh *mesh,
                             quarry_union_report *report, quarry_job *job) {
    *report = (quarry_union_report){0};
    quarry_crossings crossings = {0};
    quarry_rays *rays = quarry_rays_create(mesh, job);
    bool ok = rays && quarry_find_crossings(&crossings, rays, MOST_PAIRS, job);
    if (ok && crossings.too_many)
        ok =
            quarry_fail(job, QUARRY_TOO_LARGE,
                        "more than %d pairs of its triangles cross; simplify it first", MOST_PAIRS);
    ok = ok && unite_once(united, mesh, rays, &crossings, report, job);
    quarry_free(crossings.pairs);
    quarry_rays_free(rays);
    return ok;
}

bool quarry_mesh_unite(quarry_mesh *mesh, quarry_union_report *report, quarry_job *job) {
    return quarry_mesh_unite_crossings(mesh, NULL, NULL, report, job);
}

bool quarry_mesh_unite_crossings(quarry_mesh *mesh, const quarry_rays *rays,
                                 const quarry_crossings *crossings, quarry_union_report *report,
                                 quarry_job *job) {
    quarry_mesh united = {0};
    quarry_union_report total;
    bool ok = crossings ? unite_once(&united, mesh, rays, crossings, &total, job)
                        : search_and_unite(&united, mesh, &total, job);
    for (int passes = 1; ok && total.crossings > 0 && passes < MOST_PASSES; passes++) {
        quarry_mesh next = {0};
        quarry_union_report again;
        ok = search_and_unite(&next, &united, &again, job);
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
