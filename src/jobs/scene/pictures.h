/* Renders a scene to a picture, a numbered sequence of them, or a film. */
#pragma once

#include "jobs/scene/take.h"

typedef struct {
    quarry_moves moves;
    float zoom;
    quarry_numbers centre;
    float seconds; /* NaN unless the length is given this way */
    int frames;    /* -1 unless it is given this way */
    float frame_rate;
    bool loop;
    int quality;
} quarry_pictures_def;

extern const quarry_option quarry_pictures_options[];

typedef enum {
    QUARRY_ONE_PICTURE,
    QUARRY_SEQUENCE,
    QUARRY_FILM,
} quarry_pictures_kind;

quarry_pictures_kind quarry_pictures_kind_of(const char *path, const quarry_pictures_def *def);
int quarry_frame_count(const quarry_pictures_def *def);

/* The file of a frame, counted from 0: shot.png gives shot-0001.png first. For quarry_free. */
char *quarry_frame_path(const char *path, const quarry_pictures_def *def, int frame,
                        quarry_job *job);

/* The files appear together or not at all. The zoom and the centre are left in the scene. */
bool quarry_pictures_write(quarry_scene *scene, const quarry_render_def *render,
                           const quarry_pictures_def *def, const char *path, quarry_job *job);
