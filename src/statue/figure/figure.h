/* The figure that a statue is made of: posed, closed, smooth and measured. */
#pragma once

#include "base/options.h"
#include "geometry/mesh/hints.h"
#include "scene/statue/stance.h"

#include <quarry/statue.h>

typedef struct {
    quarry_mesh mesh;   /* in the statue's frame: welded, with normals and nothing else */
    quarry_rgba *shade; /* for each vertex, as scene/statue/landmarks.h describes */
    quarry_landmarks landmarks;
    bool is_cut;           /* cut from a taller figure, rather than standing on a base of its own */
    float cut;             /* the share of that figure's height that was removed */
    quarry_axis up, front; /* in the file's frame, as given or found */
    float chest_angle, face_angle; /* radians from the front, towards +X in the statue's frame */
    vec3s eyes;                    /* the point between them, on the bridge of the nose */
    float span; /* between the pupils; 0 if there is no head. A rigid figure may have one. */

    /* A draft has none of these. */
    quarry_stance stance;
    float aspect;      /* of the frame */
    float fade_height; /* the figure fades out below this; 0 shows it whole */
} quarry_figure;

/* Both fill a quarry_statue_def. The first holds all that decides the statue's frame and
 * landmarks, which `trace` shares. */
extern const quarry_option quarry_pose_options[];
extern const quarry_option quarry_figure_options[];

/* Refuses what the tables can't, such as a --cut that is no fraction. Call it before long work. */
bool quarry_figure_check(const quarry_statue_def *def, quarry_job *job);

/* Makes the figure from any triangles, and leaves them as they are. `figure` is {0} after a
 * failure. */
bool quarry_figure_make(quarry_figure *figure, const quarry_mesh *source,
                        const quarry_statue_def *def, quarry_job *job);

typedef enum {
    QUARRY_FIGURE_FINAL,
    /* A quick figure in the same frame, for work that needs only its shape: its `shade` holds a
     * rough ambient occlusion alone, and its triangles follow no budget. */
    QUARRY_FIGURE_DRAFT,
} quarry_figure_quality;

/* The same, with what the file said of the figure. `hints` may be NULL. */
bool quarry_figure_make_as(quarry_figure *figure, quarry_figure_quality quality,
                           const quarry_mesh *source, const quarry_figure_hints *hints,
                           const quarry_statue_def *def, quarry_job *job);

/* Frees what the figure owns, and leaves it as {0}. */
void quarry_figure_release(quarry_figure *figure);

/* The front masks cover v = y from 0 to 1, and x from -span / 2 to span / 2, where the span is
 * their width over their height. This is the width in pixels that covers the figure: square, or
 * wider. */
static inline int quarry_mask_width(const quarry_figure *figure, int height) {
    quarry_box box = quarry_mesh_bounds(&figure->mesh);
    float span = 2.0f * glm_max(-box.min.x, box.max.x);
    return span <= 1.0f ? height : 2 * (int)ceilf(0.5f * span * (float)height);
}
