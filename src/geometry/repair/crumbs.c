/* Patching closes every scrap, including those that should simply go. */
#include "geometry/repair/steps.h"

/* A patched part that is thinner than this, on average, encloses nothing. */
static const double LEAST_THICKNESS = 1e-5;
/* A patched part with less than this share of the largest's area is a leftover of the cut. */
static const double LARGEST_CRUMB = 1e-4;

typedef struct {
    size_t first_triangle, triangle_count;
    double area, added_area, volume;
    bool cut, dropped;
} part;

static void measure_parts(part *parts, const uint32_t *part_of, const quarry_repair *repair) {
    const quarry_mesh *shape = &repair->shape;
    for (size_t t = 0; t < shape->triangle_count; t++) {
        part *own = &parts[part_of[t]];
        if (own->triangle_count++ == 0)
            own->first_triangle = t;
        float area = quarry_repair_area(repair, t);
        own->area += area;
        own->added_area += repair->faces[t].added ? area : 0.0f;
        own->cut |= repair->faces[t].beside_cut;
        own->volume += quarry_cone_volume(
            quarry_mesh_corner(shape, own->first_triangle, 0), quarry_mesh_corner(shape, t, 0),
            quarry_mesh_corner(shape, t, 1), quarry_mesh_corner(shape, t, 2));
    }
}

static bool is_empty(const part *own) {
    return own->added_area > 0.0 ? own->volume <= LEAST_THICKNESS * own->area : own->volume == 0.0;
}

static bool choose_crumbs(part *parts, size_t count, quarry_repair *repair, double *scrap_area) {
    double largest = 0.0;
    for (const part *own = parts; own < parts + count; own++)
        largest = fmax(largest, is_empty(own) ? 0.0 : own->area);
    bool any = false;
    for (part *own = parts; own < parts + count; own++) {
        bool crumb = own->added_area > 0.0 && own->area < LARGEST_CRUMB * largest;
        own->dropped = is_empty(own) || (crumb && own->cut);
        if (!own->dropped)
            continue;
        any = true;
        double area = own->area - own->added_area;
        *scrap_area += is_empty(own) ? area : 0.0;
        repair->report->inner_area += own->cut ? area * repair->size * repair->size : 0.0;
    }
    return any;
}

bool quarry_repair_drop_crumbs(quarry_repair *repair, double *scrap_area, quarry_job *job) {
    size_t count = 0;
    uint32_t *part_of = quarry_repair_pieces(repair, &count, job);
    part *parts = quarry_alloc(count, sizeof *parts, job);
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    bool ok = part_of && parts && keep;
    if (ok)
        measure_parts(parts, part_of, repair);
    if (ok && choose_crumbs(parts, count, repair, scrap_area)) {
        quarry_clean_report *report = repair->report;
        for (size_t t = 0; t < repair->shape.triangle_count; t++) {
            const part *own = &parts[part_of[t]];
            keep[t] = !own->dropped;
            if (own->dropped && !repair->faces[t].added)
                ++*(own->cut ? &report->inner_triangles : &report->degenerate_triangles);
        }
        ok = quarry_repair_keep(repair, keep, job);
    }
    quarry_free(part_of);
    quarry_free(parts);
    quarry_free(keep);
    return ok;
}
