#include "statue/trace/explain.h"

#include "geometry/raster/draw.h"
#include "image/levels.h"

#include <stdio.h>

enum {
    TEXT_SIZE = 13, /* pixels */
    GRID_LINES = 10,
};

/* The aligned picture, dimmed where nothing is traced, under a grid to read --exclude from. */
static bool draw_ground(quarry_image *picture, const quarry_projection *projection,
                        quarry_job *job) {
    if (!quarry_image_from_floats(picture, &projection->luma, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(picture); i++) {
        div_t place = div((int)i, picture->width);
        vec2s shares = quarry_alignment_apply(&projection->placement.alignment,
                                              quarry_vec2((float)place.rem, (float)place.quot));
        bool is_in_picture = glms_vec2_min(shares) >= 0.0f && glms_vec2_max(shares) <= 1.0f;
        float dimming = projection->visible.values[i] ? 0.2f : is_in_picture ? 0.6f : 1.0f;
        picture->pixels[i] = quarry_mix_colors(picture->pixels[i], QUARRY_PAPER, dimming);
    }
    quarry_rgba faint = QUARRY_BLUE;
    faint.a = 50;
    float width = (float)picture->width, height = (float)picture->height;
    for (int i = 1; i < GRID_LINES; i++) {
        float share = (float)i / GRID_LINES, x = share * width, y = (1.0f - share) * height;
        quarry_draw_line(picture, quarry_vec2(x, 0), quarry_vec2(x, height), 1.0f, faint);
        quarry_draw_line(picture, quarry_vec2(0, y), quarry_vec2(width, y), 1.0f, faint);
        char label[16];
        snprintf(label, sizeof label, "u 0.%d", i);
        quarry_draw_text(picture, quarry_vec2(x + 4, height - 6), TEXT_SIZE, QUARRY_BLUE, label);
        label[0] = 'v';
        quarry_draw_text(picture, quarry_vec2(4, y - 4), TEXT_SIZE, QUARRY_BLUE, label);
    }
    return true;
}

static bool hand_over(quarry_image *picture, const char *name, const char *caption,
                      quarry_job *job) {
    vec2s corner =
        quarry_vec2(quarry_text_width(caption, TEXT_SIZE) + 2 * TEXT_SIZE, 3 * TEXT_SIZE);
    quarry_fill_box(picture, glms_vec2_zero(), corner, QUARRY_PAPER);
    quarry_draw_text(picture, quarry_vec2(TEXT_SIZE, 2 * TEXT_SIZE), TEXT_SIZE, QUARRY_INK,
                     caption);
    bool ok = quarry_explain(job, name, picture);
    quarry_image_free(picture);
    return ok;
}

static void draw_silhouette(quarry_image *picture, const quarry_placement *placement) {
    const float step = 2.0f;
    for (int y = 0; y < picture->height; y += (int)step) {
        for (int x = 0; x < picture->width; x += (int)step) {
            vec2s place = quarry_vec2((float)x, (float)y);
            quarry_sight here = quarry_placement_sight(placement, place);
            if (here != quarry_placement_sight(placement, quarry_vec2(place.x + step, place.y)) ||
                here != quarry_placement_sight(placement, quarry_vec2(place.x, place.y + step)))
                quarry_draw_dot(picture, glms_vec2_adds(place, 0.5f * step), 1.0f, QUARRY_AMBER);
        }
    }
}

bool quarry_explain_alignment(const quarry_projection *projection, const quarry_gbuffer *gbuffer,
                              quarry_job *job) {
    const uint8_t plain_crease = 90;
    quarry_image picture;
    if (!draw_ground(&picture, projection, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(&picture); i++) {
        if (quarry_max(gbuffer->creases[0].values[i], gbuffer->creases[2].values[i]) > plain_crease)
            picture.pixels[i] = quarry_mix_colors(picture.pixels[i], QUARRY_GREEN, 0.5f);
    }
    draw_silhouette(&picture, &projection->placement);
    char caption[96];
    snprintf(caption, sizeof caption, "green: the mesh; amber: the picture; fit %.0f%%%s",
             100.0f * projection->fit, projection->placement.is_found ? "" : ", refused");
    return hand_over(&picture, "trace-alignment", caption, job);
}

bool quarry_explain_masks(const quarry_image *masks, const quarry_inlays *inlays,
                          const quarry_projection *projection, quarry_job *job) {
    const struct {
        const char *name, *caption;
        quarry_rgba color;
    } channels[] = {
        {"trace-inlays", "red: inlays; amber: rejected as shadow; blue: the mesh's hollows",
         QUARRY_RED},
        {"trace-veins", "green: veins", {0, 255, 64, 255}},
        {"trace-continuations", "blue: continuations and golden seams", {0, 64, 255, 255}},
    };
    for (size_t c = 0; c < QUARRY_COUNT(channels); c++) {
        quarry_image picture;
        if (!draw_ground(&picture, projection, job))
            return false;
        const uint8_t *levels = (const uint8_t *)masks->pixels + c;
        for (size_t i = 0; i < quarry_image_area(masks); i++) {
            quarry_rgba under =
                c == 0 && inlays->shadows.values[i] ? QUARRY_AMBER : picture.pixels[i];
            if (c == 0 && (inlays->hollows.values[i] & projection->visible.values[i]))
                under = quarry_mix_colors(under, QUARRY_BLUE, 0.25f);
            picture.pixels[i] = quarry_mix_colors(under, channels[c].color, levels[4 * i] / 255.0f);
        }
        if (!hand_over(&picture, channels[c].name, channels[c].caption, job))
            return false;
    }
    return true;
}
