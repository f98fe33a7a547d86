/* A hollow, torn or nested mesh becomes a closed solid that keeps its texture. */
#ifndef QUARRY_CLEAN_H
#define QUARRY_CLEAN_H

#include <quarry/axis.h>
#include <quarry/job.h>
#include <quarry/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_clean_method {
    QUARRY_CLEAN_CUT,  /* a graph cut over the shares of rays that escape */
    QUARRY_CLEAN_RAYS, /* a triangle stays if one of 48 rays escapes */
} quarry_clean_method;

/* The members are the flags of `quarry clean`, which the reference describes. */
typedef struct quarry_clean_def {
    quarry_clean_method method;
    quarry_axis up; /* QUARRY_AXIS_AUTO is Y for a mesh in memory */
    bool keep_floaters;
    bool hollow;
    bool solid;
    bool remesh;
    bool vertex_colors;
    int depth;
    quarry_text_list fair;
    int triangles; /* -1 keeps them all */
    float print;   /* a height in millimetres; NaN keeps the input's coordinates */
} quarry_clean_def;

/* What was done. Areas and volumes are in the input's units. */
typedef struct quarry_clean_report {
    size_t triangles_before, triangles_after;
    size_t degenerate_triangles; /* dropped: collapsed, repeated or not finite */
    size_t inner_triangles;      /* dropped: not part of the outside */
    size_t flipped_triangles;
    size_t floaters, floater_triangles; /* dropped */
    size_t stitched_edges;
    size_t holes, patch_triangles;
    size_t thickened_sheets;
    size_t united_crossings; /* pairs of triangles that crossed, and were joined along the line */
    size_t voids;            /* filled */
    size_t parts;
    double area_before, inner_area, floater_area, patch_area;
    double volume_before, volume_after;
    double thin_share; /* of the surface, on walls too thin to print; 0 without `print` */
    bool capped;       /* an open underside was closed */
    bool remeshed;
    /* The check of the result. */
    double lost_share;   /* of the input's visible surface */
    double hidden_share; /* of the result's surface, which is still an inner wall */
    size_t crossings;    /* pairs of the result's triangles */
    bool passed;
    char fault[256]; /* what is wrong and where, unless it passed */
} quarry_clean_report;

/* Full. */
QUARRY_API quarry_clean_def quarry_default_clean_def(void);

/* Full. Returns the solid, and leaves `mesh` as it is. `report` may be NULL. If no method
 * passes the check this returns the best result, with a warning; with `print` it fails. */
QUARRY_API quarry_mesh *quarry_clean(const quarry_mesh *mesh, const quarry_clean_def *def,
                                     quarry_clean_report *report, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
