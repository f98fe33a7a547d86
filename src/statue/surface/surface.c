#include "statue/surface/surface.h"

#include "image/resize.h"
#include "statue/cracks/cells.h"
#include "statue/cracks/fracture.h"
#include "statue/pieces/pieces.h"
#include "statue/stone/synthetic.h"
#include "statue/surface/emitters.h"
#include "statue/surface/materials.h"

#include <string.h>

/* Larger tiles would add more to the download than to the picture. */
enum {
    STONE_SIZE = 1024,
    RELIEF_SIZE = 512,
    VEINS_SIZE = 1024,
};

#define WEB_SCALE 1.25f

static bool add_mesh(quarry_scene *scene, const quarry_figure *figure, quarry_job *job) {
    const quarry_mesh *from = &figure->mesh;
    quarry_scene_mesh *to =
        quarry_scene_add_mesh(scene, from->vertex_count, from->triangle_count, job);
    if (!to)
        return false;
    memcpy(to->positions, from->positions, from->vertex_count * sizeof *to->positions);
    memcpy(to->normals, from->normals, from->vertex_count * sizeof *to->normals);
    memcpy(to->shade, figure->shade, from->vertex_count * sizeof *to->shade);
    memcpy(to->indices, from->indices, 3 * from->triangle_count * sizeof *to->indices);
    return true;
}

static bool add_tile(quarry_scene *scene, const char *name, const quarry_image *tile, int size,
                     quarry_job *job) {
    quarry_scene_image *added = quarry_scene_add_image(scene, name, size, size, job);
    return added && quarry_image_resample(&added->image, tile, QUARRY_EDGES_WRAP, job);
}

static float mean_of(const quarry_float_image *field) {
    double sum = 0.0;
    for (size_t i = 0; i < quarry_float_image_area(field); i++)
        sum += field->values[i];
    return field->values ? (float)(sum / (double)quarry_float_image_area(field)) : 0.0f;
}

static bool add_stone(quarry_scene *scene, const quarry_stone *stone, quarry_stone_kind kind,
                      quarry_job *job) {
    quarry_image relief;
    if (!quarry_image_create(&relief, stone->normal.width, stone->normal.height, job))
        return false;
    float shift = quarry_stone_finish(kind) - mean_of(&stone->roughness);
    for (size_t i = 0; i < quarry_image_area(&relief); i++) {
        float roughness = stone->roughness.values ? stone->roughness.values[i] : 0.0f;
        relief.pixels[i] = stone->normal.pixels[i];
        relief.pixels[i].b = quarry_to_byte(roughness + shift);
    }
    bool ok = add_tile(scene, QUARRY_STONE_IMAGE, &stone->color, STONE_SIZE, job) &&
              add_tile(scene, QUARRY_RELIEF_IMAGE, &relief, RELIEF_SIZE, job);
    quarry_image_free(&relief);
    return ok;
}

static bool add_default_stone(quarry_scene *scene, const quarry_statue_def *def, quarry_job *job) {
    quarry_stone stone;
    bool ok = quarry_stone_synthesise(&stone, def->stone, STONE_SIZE, def->seed, job) &&
              add_stone(scene, &stone, def->stone, job) &&
              quarry_explain(job, "stone", &stone.color);
    quarry_stone_release(&stone);
    return ok;
}

static bool draw_veins(quarry_float_image *tile, quarry_cracks cracks, const quarry_stone *scan,
                       uint32_t seed, quarry_job *job) {
    if (cracks == QUARRY_CRACKS_SCAN) {
        if (mean_of(&scan->cracks) > 0.0f)
            return quarry_float_image_resample(tile, &scan->cracks, QUARRY_EDGES_WRAP, job);
        quarry_warn(job, "the scan shows no cracks; --cracks fractures makes some");
    } else if (cracks == QUARRY_CRACKS_CELLS) {
        quarry_draw_cells(tile, seed, job);
    } else {
        quarry_draw_web(tile, seed);
    }
    return true;
}

static bool add_veins(quarry_scene *scene, quarry_cracks cracks, const quarry_stone *scan,
                      uint32_t seed, quarry_job *job) {
    quarry_float_image tile;
    quarry_scene_image *added = NULL;
    if (quarry_float_image_create(&tile, VEINS_SIZE, VEINS_SIZE, job) &&
        draw_veins(&tile, cracks, scan, seed, job))
        added = quarry_scene_add_image(scene, QUARRY_VEINS_IMAGE, VEINS_SIZE, VEINS_SIZE, job);
    if (added) {
        /* A scan shows its cracks in its colour already, and they need only deepening. */
        float strength = cracks == QUARRY_CRACKS_SCAN ? 0.85f : 1.0f;
        added->exact = true;
        for (size_t i = 0; i < quarry_float_image_area(&tile); i++) {
            uint8_t level = quarry_float_image_byte(strength * tile.values[i]);
            added->image.pixels[i] = (quarry_rgba){level, level, level, UINT8_MAX};
        }
    }
    quarry_float_image_free(&tile);
    return added && quarry_explain(job, "veins", &added->image);
}

static bool add_masks(quarry_scene *scene, const quarry_image *masks, quarry_job *job) {
    quarry_scene_image *added =
        quarry_scene_add_image(scene, QUARRY_MASKS_IMAGE, masks->width, masks->height, job);
    if (!added)
        return false;
    added->exact = true;
    memcpy(added->image.pixels, masks->pixels, quarry_image_area(masks) * sizeof *masks->pixels);
    return true;
}

static void report_layout(quarry_surface_report *report, const quarry_layout *layout) {
    report->wound_count = layout->wound_count;
    for (int i = 0; i < layout->wound_count; i++) {
        report->wounds[i].centre = layout->wounds[i].centre;
        report->wounds[i].size = layout->wounds[i].size;
    }
    for (const quarry_crack *crack = layout->cracks; crack < layout->cracks + layout->crack_count;
         crack++) {
        int count = quarry_min(2 + crack->shown / 4, QUARRY_REPORTED_CRACK_POINTS);
        for (int k = 0; k < count && crack->shown > 1; k++)
            report->cracks[report->crack_count].points[k] =
                crack->points[k * (crack->shown - 1) / (count - 1)].place;
        report->cracks[report->crack_count].count = count;
        report->crack_count += crack->shown > 1;
    }
}

/* A figure that can't be cut is shown whole, with any masks painted on. */
static bool add_body(quarry_scene *scene, quarry_surface_report *report,
                     const quarry_survey *survey, const quarry_layout *layout,
                     const quarry_statue_def *def, const quarry_image *masks, quarry_job *job) {
    if (def->pieces == 0 && layout->wound_count + layout->crack_count == 0 && !masks)
        return add_mesh(scene, survey->figure, job);
    if (quarry_add_pieces(scene, survey, layout, def, job)) {
        report_layout(report, layout);
        report->pieces = quarry_statue_pieces_of(scene).count;
        return true;
    }
    if (job->status != QUARRY_BAD_MESH)
        return false;
    quarry_warn(job, "the statue has no wounds and will not break: %s", job->message);
    quarry_recover(job);
    return add_mesh(scene, survey->figure, job) && (!masks || add_masks(scene, masks, job));
}

static bool add_broken_figure(quarry_scene *scene, quarry_surface_report *report,
                              const quarry_figure *figure, const quarry_statue_def *def,
                              quarry_cracks cracks, const quarry_image *masks, quarry_job *job) {
    bool is_fractured = cracks == QUARRY_CRACKS_FRACTURES;
    quarry_layout_request request = {def, is_fractured && def->inlay != QUARRY_INLAY_KINTSUGI,
                                     is_fractured,
                                     masks ? &scene->images[scene->image_count - 1].image : NULL};
    quarry_survey survey;
    quarry_layout *layout = NULL;
    bool ok = quarry_survey_make(&survey, figure, job) &&
              (layout = quarry_layout_make(&survey, request, job)) &&
              (!job->explain || quarry_layout_explain(layout, &survey, job)) &&
              add_body(scene, report, &survey, layout, def, masks, job);
    if (ok) {
        quarry_statue_data data = {.wind = layout->wind,
                                   .wounded_side = quarry_layout_wounded_side(layout, &survey),
                                   .damage = report->pieces ? def->damage : 0.0f,
                                   .mesh_count = (float)scene->mesh_count};
        bool sheds = layout->wound_count + layout->crack_count > 0 ||
                     (cracks != QUARRY_CRACKS_NONE && !is_fractured);
        ok = quarry_scene_put(scene, quarry_statue_bindings, &data, job) &&
             (!sheds || quarry_add_emitters(scene, &survey, layout, job));
    }
    quarry_layout_free(layout);
    quarry_survey_release(&survey);
    return ok;
}

static bool add_stance(quarry_scene *scene, const quarry_figure *figure, quarry_job *job) {
    quarry_framing framing = quarry_framing_of(scene);
    framing.aspect = figure->aspect;
    return quarry_stance_write(scene, &figure->stance, job) &&
           quarry_framing_store(scene, &framing, job);
}

static quarry_statue_look look_of(const quarry_figure *figure, const quarry_statue_def *def,
                                  quarry_cracks cracks) {
    quarry_statue_look look = quarry_material_look(def);
    /* With no glass in the statue, its dark shards are chips of the stone's grey. */
    if (def->inlay == QUARRY_INLAY_OBSIDIAN && def->inlay_color.count == 0 &&
        (cracks == QUARRY_CRACKS_SCAN || cracks == QUARRY_CRACKS_CELLS))
        look.inlay_color = quarry_vec3(0.4f, 0.4f, 0.42f);
    look.fade_height = figure->fade_height;

    /* A scan's cracks must lie on the stone that they came from. */
    if (cracks != QUARRY_CRACKS_SCAN) {
        look.vein_scale = WEB_SCALE;
        look.sharp_veins = 1.0f;
    }
    /* Traced veins have the front to themselves. */
    look.front_veins = cracks == QUARRY_CRACKS_TRACED ? 0.0f : 1.0f;
    return look;
}

bool quarry_statue_add_surface(quarry_scene *scene, quarry_surface_report *report,
                               const quarry_figure *figure, const quarry_statue_def *def,
                               const quarry_stone *scan, const quarry_image *masks,
                               quarry_job *job) {
    *scene = (quarry_scene){.kind = QUARRY_SCENE_STATUE};
    *report = (quarry_surface_report){0};
    quarry_cracks cracks = def->cracks;
    if (cracks == QUARRY_CRACKS_AUTO)
        cracks = masks ? QUARRY_CRACKS_TRACED : QUARRY_CRACKS_FRACTURES;
    quarry_statue_look look = look_of(figure, def, cracks);

    bool ok =
        quarry_progress(job, "Making the stone", 0.0f) &&
        (scan ? add_stone(scene, scan, def->stone, job) : add_default_stone(scene, def, job)) &&
        quarry_progress(job, "Cracking the stone", 0.0f);
    if (ok && cracks != QUARRY_CRACKS_NONE && cracks != QUARRY_CRACKS_FRACTURES)
        ok = add_veins(scene, cracks, scan, def->seed, job);
    if (ok && cracks == QUARRY_CRACKS_TRACED)
        ok = add_masks(scene, masks, job);
    ok = ok && add_broken_figure(scene, report, figure, def, cracks, masks, job) &&
         quarry_statue_data_write(scene, &figure->landmarks, &look, job) &&
         add_stance(scene, figure, job);
    if (!ok)
        quarry_scene_release(scene);
    return ok;
}
