/* Dresses a figure in stone, cracks and inlays, which makes it a statue's scene. */
#pragma once

#include "scene/scene.h"
#include "statue/figure/figure.h"
#include "statue/layout/layout.h"
#include "statue/stone/stone.h"

/* These fill a quarry_statue_def. `trace` shares the last. */
extern const quarry_option quarry_surface_options[];
extern const quarry_option quarry_camera_options[];
extern const quarry_option quarry_inlay_options[];

/* Refuses cracks that lack the picture to take them from. Call it before long work. */
bool quarry_surface_check(const quarry_statue_def *def, quarry_job *job);

enum {
    QUARRY_REPORTED_CRACK_POINTS = 24
};

/* The wounds and cracks that were made, as --wound and --crack-line would ask for them. */
typedef struct {
    struct {
        vec3s centre;
        float size;
    } wounds[QUARRY_MOST_WOUNDS];
    struct {
        vec3s points[QUARRY_REPORTED_CRACK_POINTS];
        int count;
    } cracks[QUARRY_MOST_CRACKS];
    int wound_count, crack_count;
    size_t pieces;
} quarry_surface_report;

/* `scan` and `masks` may be NULL. `scene` is {0} after a failure. */
bool quarry_statue_add_surface(quarry_scene *scene, quarry_surface_report *report,
                               const quarry_figure *figure, const quarry_statue_def *def,
                               const quarry_stone *scan, const quarry_image *masks,
                               quarry_job *job);
