/* A scene becomes a picture, with no display. */
#ifndef QUARRY_RENDER_H
#define QUARRY_RENDER_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_theme {
    QUARRY_THEME_DARK,
    QUARRY_THEME_LIGHT,
} quarry_theme;

/* The members are the flags of `quarry render`, which the reference describes. */
typedef struct quarry_render_def {
    size_t size;
    int width, height;
    float time;
    quarry_numbers pointer;
    float orbit;
    quarry_theme theme;
    quarry_numbers background;
} quarry_render_def;

#ifdef __cplusplus
}
#endif
#endif
