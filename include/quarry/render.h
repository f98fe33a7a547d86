/* A scene becomes a picture, with no display. */
#ifndef QUARRY_RENDER_H
#define QUARRY_RENDER_H

#include <quarry/job.h>
#include <quarry/look.h>
#include <quarry/picture.h>
#include <quarry/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_theme {
    QUARRY_THEME_DARK,
    QUARRY_THEME_LIGHT,
} quarry_theme;

/* The members are the flags of `quarry render`, which the reference describes. */
typedef struct quarry_render_def {
    int width, height;
    float time;
    quarry_numbers pointer;
    float orbit;
    quarry_numbers damage;
    quarry_theme theme;
    quarry_numbers background;

    /* For a statue, in place of the scene's own. */
    quarry_look_def look;
    quarry_numbers stone_color, inlay_color;
    uint32_t particles; /* bits of quarry_particles; all 32 of them leave the scene's */
} quarry_render_def;

/* Full. */
QUARRY_API quarry_render_def quarry_default_render_def(void);

/* Full. Draws in an EGL context of its own, so call it on a thread that has no current one. */
QUARRY_API quarry_picture *quarry_render(const quarry_scene *scene, const quarry_render_def *def,
                                         quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
