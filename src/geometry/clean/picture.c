#include "geometry/clean/picture.h"

#include "geometry/mesh/axis.h"
#include "geometry/raster/draw.h"

#include <stdio.h>

enum {
    PANEL_PIXELS = 720
};

/* glTF's figures face +Z, and those of programs with Z up face -Y. */
static quarry_view view_from(const quarry_mesh *mesh, quarry_axis up, vec3s weights, int side) {
    vec3s top = quarry_axis_vector(up);
    vec3s front = quarry_axis_vector(up % 3 == 2 ? QUARRY_AXIS_MINUS_Y : QUARRY_AXIS_Z);
    vec3s back = glms_vec3_scale(glms_vec3_cross(top, front), weights.x);
    back = quarry_along(quarry_along(back, top, weights.y), front, weights.z);
    return quarry_view_from(quarry_mesh_bounds(mesh), glms_vec3_normalize(back), top, side, side);
}

quarry_view quarry_portrait_view(const quarry_mesh *mesh, quarry_axis up, int side) {
    return view_from(mesh, up, quarry_vec3(0.45f, 0.3f, 1.0f), side);
}

/* Where the first face beyond the plane is seen from behind, the plane is in solid. */
static bool paint_cut_face(quarry_image *image, const quarry_mesh *mesh, const quarry_view *view,
                           quarry_job *job) {
    quarry_raster raster = {0};
    if (!quarry_rasterize(&raster, mesh, view, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(image); i++) {
        uint32_t triangle = raster.samples[i].triangle;
        if (triangle != QUARRY_NO_INDEX &&
            glms_vec3_dot(quarry_mesh_face_normal(mesh, triangle), view->back) < 0.0f)
            image->pixels[i] = QUARRY_AMBER;
    }
    quarry_raster_release(&raster);
    return true;
}

static bool put_cut_away(quarry_sheet *sheet, int cell, const quarry_mesh *mesh, quarry_view view,
                         const char *label, quarry_job *job) {
    quarry_image picture = {0};
    view.cut_away = true;
    bool ok = quarry_rasterize_shaded(&picture, mesh, &view, NULL, job) &&
              paint_cut_face(&picture, mesh, &view, job);
    if (ok)
        quarry_sheet_put(sheet, cell, &picture, label);
    quarry_image_free(&picture);
    return ok;
}

bool quarry_explain_cut_away(const quarry_mesh *mesh, quarry_axis up, const char *when,
                             quarry_job *job) {
    char name[32];
    snprintf(name, sizeof name, "cutaway-%s", when);
    quarry_view whole = quarry_portrait_view(mesh, up, PANEL_PIXELS);
    quarry_view front = view_from(mesh, up, quarry_vec3(0.0f, 0.0f, 1.0f), PANEL_PIXELS);
    quarry_view side = view_from(mesh, up, quarry_vec3(1.0f, 0.0f, 0.0f), PANEL_PIXELS);
    quarry_sheet sheet = {0};
    bool ok = quarry_sheet_create(&sheet, 3, 3, PANEL_PIXELS, PANEL_PIXELS, job) &&
              quarry_sheet_put_mesh(&sheet, 0, mesh, &whole, NULL, when, job) &&
              put_cut_away(&sheet, 1, mesh, front, "cut from the front: solid is amber", job) &&
              put_cut_away(&sheet, 2, mesh, side, "cut from the side", job) &&
              quarry_explain(job, name, &sheet.image);
    quarry_image_free(&sheet.image);
    return ok;
}

bool quarry_explain_changes(const quarry_repair *repair, quarry_job *job) {
    static const struct {
        vec3s weights;
        const char *label;
    } sides[] = {
        {{{0.45f, 0.3f, 1.0f}}, "added faces are green, flipped ones blue"},
        {{{-0.45f, 0.3f, -1.0f}}, "from behind"},
        {{{-0.4f, -1.0f, 0.5f}}, "from below"},
    };
    const quarry_mesh *shape = &repair->shape;
    quarry_rgba *colors = quarry_alloc(shape->triangle_count, sizeof *colors, job);
    quarry_sheet sheet = {0};
    int count = QUARRY_COUNT(sides);
    bool ok = colors && quarry_sheet_create(&sheet, count, count, PANEL_PIXELS, PANEL_PIXELS, job);
    for (size_t t = 0; ok && t < shape->triangle_count; t++) {
        colors[t] = repair->faces[t].flipped ? QUARRY_BLUE : QUARRY_INK;
        colors[t] = repair->faces[t].added ? QUARRY_GREEN : colors[t];
    }
    for (int i = 0; ok && i < count; i++) {
        quarry_view view = view_from(shape, repair->def->up, sides[i].weights, PANEL_PIXELS);
        ok = quarry_sheet_put_mesh(&sheet, i, shape, &view, &(quarry_paint){.triangles = colors},
                                   sides[i].label, job);
    }
    ok = ok && quarry_explain(job, "patches", &sheet.image);
    quarry_image_free(&sheet.image);
    quarry_free(colors);
    return ok;
}
