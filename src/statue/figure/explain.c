#include "statue/figure/explain.h"

#include "geometry/mesh/axis.h"
#include "geometry/mesh/edit.h"
#include "geometry/raster/draw.h"
#include "geometry/raster/sheet.h"
#include "statue/figure/gaze.h"
#include "statue/views/slices.h"

#include <stdio.h>
#include <stdlib.h>

/* In pixels. */
enum {
    CELL = 560,
    TEXT = 10,
    TICK = 6,
};

/* Looking from the figure's right puts +Z on the picture's right. */
static const float SIDE = -GLM_PI_2f;
static const quarry_rgba CLAY = {220, 214, 204, 255};

static quarry_view view_with_margin(const quarry_mesh *mesh, float azimuth) {
    quarry_view view = quarry_view_of(quarry_mesh_bounds(mesh), azimuth, 0.0f, CELL, CELL);
    view.pixels_per_unit *= 0.9f;
    return view;
}

static void draw_level(quarry_image *image, const quarry_view *view, float height,
                       quarry_rgba color, const char *name) {
    float y = quarry_view_pixel(view, quarry_vec3(0.0f, height, 0.0f)).y;
    float text_left = CELL - quarry_text_width(name, TEXT);
    quarry_draw_text(image, quarry_vec2(text_left, y + 0.5f * TEXT), TEXT, color, name);
    color.a = 130;
    quarry_draw_line(image, quarry_vec2(0.0f, y), quarry_vec2(text_left - TICK, y), 1.0f, color);
}

static bool finish(quarry_sheet *sheet, bool ok, const char *name, quarry_job *job) {
    ok = ok && quarry_explain(job, name, &sheet->image);
    quarry_image_free(&sheet->image);
    return ok;
}

bool quarry_explain_pose(const quarry_figure *figure, const quarry_anatomy *anatomy,
                         float cut_height, quarry_job *job) {
    char front[64];
    snprintf(front, sizeof front, "front: --up %s --front %s", quarry_axis_name(figure->up),
             quarry_axis_name(figure->front));
    quarry_sheet sheet;
    bool ok = quarry_sheet_create(&sheet, 2, 2, CELL, CELL, job);
    for (int cell = 0; ok && cell < 2; cell++) {
        quarry_view view = view_with_margin(&figure->mesh, cell ? SIDE : 0.0f);
        quarry_image picture = {0};
        ok = quarry_rasterize_shaded(&picture, &figure->mesh, &view, NULL, job);
        if (ok && anatomy->has_head)
            draw_level(&picture, &view, anatomy->landmarks.chin.y, QUARRY_AMBER, "chin");
        if (ok && figure->is_cut)
            draw_level(&picture, &view, cut_height, QUARRY_RED, "cut");
        if (ok)
            quarry_sheet_put(&sheet, cell, &picture, cell ? "side: it should face right" : front);
        quarry_image_free(&picture);
    }
    return finish(&sheet, ok, "pose", job);
}

/* Ticks at every tenth along the bottom and the left, to read positions from. */
static void draw_axes(quarry_image *image, const quarry_view *view) {
    float reach = 0.5f * CELL / view->pixels_per_unit;
    int labelled = reach > 3.0f ? 20 : reach > 0.8f ? 5 : 2;
    for (int tenth = -10 * (int)ceilf(reach); tenth <= 10 * (int)ceilf(reach); tenth++) {
        float value = 0.1f * (float)tenth;
        vec2s at = quarry_view_pixel(view, quarry_vec3(value, value, value));
        char label[16] = "";
        if (tenth % labelled == 0)
            snprintf(label, sizeof label, "%s%d.%d", tenth < 0 ? "-" : "", abs(tenth) / 10,
                     abs(tenth) % 10);
        quarry_draw_line(image, quarry_vec2(at.x, CELL - TICK), quarry_vec2(at.x, CELL), 1.0f,
                         QUARRY_GREY);
        quarry_draw_text(image,
                         quarry_vec2(at.x - 0.5f * quarry_text_width(label, TEXT), CELL - 2 * TICK),
                         TEXT, QUARRY_GREY, label);
        if (tenth < 0 || tenth > 10)
            continue;
        quarry_draw_line(image, quarry_vec2(0.0f, at.y), quarry_vec2(TICK, at.y), 1.0f,
                         QUARRY_GREY);
        quarry_draw_text(image, quarry_vec2(2 * TICK, at.y + 0.5f * TEXT), TEXT, QUARRY_GREY,
                         label);
    }
}

static void draw_landmarks(quarry_image *image, const quarry_view *view,
                           const quarry_landmarks *marks, bool as_levels) {
    const struct {
        const char *name;
        vec3s point;
        quarry_rgba color;
    } shown[] = {
        {"chest", marks->chest, QUARRY_GREEN},
        {"collarbones", marks->collarbones, QUARRY_GREEN},
        {"neck pivot            ", marks->neck_pivot, QUARRY_RED},
        {"chin", marks->chin, QUARRY_AMBER},
    };
    for (size_t i = 0; i < QUARRY_COUNT(shown); i++) {
        if (as_levels) {
            draw_level(image, view, shown[i].point.y, shown[i].color, shown[i].name);
        } else {
            quarry_draw_dot(image, quarry_view_pixel(view, shown[i].point), 5.0f, QUARRY_PAPER);
            quarry_draw_dot(image, quarry_view_pixel(view, shown[i].point), 3.5f, shown[i].color);
        }
    }
    if (!as_levels) {
        vec2s pivot = quarry_view_pixel(view, marks->neck_pivot);
        vec2s radius = quarry_vec2(marks->neck_radius * view->pixels_per_unit, 0.0f);
        quarry_draw_line(image, glms_vec2_sub(pivot, radius), glms_vec2_add(pivot, radius), 1.5f,
                         QUARRY_RED);
    }
}

static bool draw_profile(quarry_image *image, const quarry_view *view, const quarry_figure *figure,
                         quarry_job *job) {
    quarry_depth_map map;
    quarry_box box = quarry_mesh_bounds(&figure->mesh);
    if (!quarry_depth_map_draw(&map, &figure->mesh,
                               quarry_depth_view(box, view->back, view->up, QUARRY_DEPTH_SIZE),
                               job))
        return false;
    quarry_slices slices;
    quarry_slice_figure(&slices, &map,
                        (int)quarry_view_pixel(&map.view, figure->landmarks.neck_pivot).x);
    float scale = view->pixels_per_unit / map.view.pixels_per_unit;
    for (int y = slices.top; y <= slices.bottom; y++) {
        float top = quarry_view_pixel(view, quarry_depth_point(&map, 0.0f, y - 0.5f, 0.0f)).y;
        quarry_fill_box(image, quarry_vec2(0.0f, roundf(top)),
                        quarry_vec2(scale * (float)slices.rows[y].width, roundf(top + scale)),
                        quarry_mix_colors(QUARRY_PAPER, QUARRY_GREY, 0.55f));
    }
    quarry_depth_map_release(&map);
    draw_landmarks(image, view, &figure->landmarks, true);
    return true;
}

static bool explain_landmarks(const quarry_figure *figure, const quarry_paint *weights,
                              quarry_job *job) {
    static const char *const labels[] = {"x and y; blue turns with the head", "z and y",
                                         "width of each slice"};
    quarry_sheet sheet;
    bool ok = quarry_sheet_create(&sheet, 3, 3, CELL, CELL, job);
    for (int cell = 0; ok && cell < 3; cell++) {
        quarry_view view = view_with_margin(&figure->mesh, cell == 1 ? SIDE : 0.0f);
        quarry_image picture = {0};
        if (cell == 2) {
            ok = quarry_blank_canvas(&picture, CELL, CELL, job) &&
                 draw_profile(&picture, &view, figure, job);
        } else if ((ok = quarry_rasterize_shaded(&picture, &figure->mesh, &view, weights, job))) {
            draw_axes(&picture, &view);
            draw_landmarks(&picture, &view, &figure->landmarks, false);
        }
        if (ok)
            quarry_sheet_put(&sheet, cell, &picture, labels[cell]);
        quarry_image_free(&picture);
    }
    return finish(&sheet, ok, "landmarks", job);
}

static void turn_head(quarry_mesh *turned, const quarry_figure *figure, vec2s gaze) {
    const quarry_stance *stance = &figure->stance;
    vec2s angles = glms_vec2(quarry_stance_head_turn(stance, gaze));
    for (size_t i = 0; i < turned->vertex_count; i++) {
        uint8_t weight = figure->shade[i].b;
        vec3s point =
            quarry_turn_with_head(figure->mesh.positions[i], weight, figure->landmarks.neck_pivot,
                                  stance->face_angle, angles);
        vec3s normal = quarry_turn_with_head(figure->mesh.normals[i], weight, glms_vec3_zero(),
                                             stance->face_angle, angles);
        turned->positions[i] = quarry_turned_about_y(point, stance->turn);
        turned->normals[i] = quarry_turned_about_y(normal, stance->turn);
    }
}

static bool explain_turns(const quarry_figure *figure, quarry_job *job) {
    static const struct {
        const char *label;
        vec2s gaze;
    } turns[] = {{"left", {{-1, 0}}}, {"up", {{0, 1}}}, {"right", {{1, 0}}}};
    quarry_box head = quarry_mesh_bounds(&figure->mesh);
    head.min.y = figure->landmarks.chest.y;
    head.min.x = figure->stance.face.x - 0.5f * quarry_box_size(head).y;
    head.max.x = head.min.x + quarry_box_size(head).y;
    quarry_view view = quarry_view_of(head, 0.0f, 0.0f, CELL, CELL);

    quarry_mesh turned = {0};
    quarry_sheet sheet = {0};
    bool ok = quarry_mesh_copy(&turned, &figure->mesh, job) &&
              quarry_sheet_create(&sheet, 3, 3, CELL, CELL, job);
    for (int cell = 0; ok && cell < 3; cell++) {
        turn_head(&turned, figure, turns[cell].gaze);
        ok = quarry_sheet_put_mesh(&sheet, cell, &turned, &view, NULL, turns[cell].label, job);
    }
    quarry_mesh_release(&turned);
    return finish(&sheet, ok, "turns", job);
}

static bool explain_bake(const quarry_figure *figure, quarry_rgba *colors, quarry_job *job) {
    quarry_view view = view_with_margin(&figure->mesh, 0.0f);
    quarry_paint paint = {.vertices = colors};
    quarry_sheet sheet;
    bool ok = quarry_sheet_create(&sheet, 2, 2, CELL, CELL, job);
    for (int cell = 0; ok && cell < 2; cell++) {
        for (size_t i = 0; i < figure->mesh.vertex_count; i++) {
            float value = (float)(cell ? figure->shade[i].g : figure->shade[i].r) / 255.0f;
            colors[i] = quarry_mix_colors(cell ? QUARRY_RED : QUARRY_PAPER, QUARRY_INK, value);
        }
        ok = quarry_sheet_put_mesh(&sheet, cell, &figure->mesh, &view, &paint,
                                   cell ? "thickness: red lets light through" : "ambient occlusion",
                                   job);
    }
    return finish(&sheet, ok, "bake", job);
}

bool quarry_explain_figure(const quarry_figure *figure, quarry_job *job) {
    quarry_rgba *colors = quarry_alloc(figure->mesh.vertex_count, sizeof *colors, job);
    if (!colors)
        return false;
    for (size_t i = 0; i < figure->mesh.vertex_count; i++) {
        float weight = (float)figure->shade[i].b / 255.0f;
        colors[i] = weight < 0.5f
                        ? quarry_mix_colors(CLAY, QUARRY_AMBER, 2.0f * weight)
                        : quarry_mix_colors(QUARRY_AMBER, QUARRY_BLUE, 2.0f * weight - 1.0f);
    }
    bool is_rigid = figure->landmarks.neck_radius == 0.0f;
    bool ok = explain_landmarks(figure, &(quarry_paint){.vertices = colors}, job) &&
              (is_rigid || explain_turns(figure, job)) && explain_bake(figure, colors, job);
    quarry_free(colors);
    return ok;
}
