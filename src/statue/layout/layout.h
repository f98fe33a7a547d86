/* Where a statue is wounded and cracked, before it is broken. */
#pragma once

#include "image/sample.h"
#include "statue/layout/survey.h"

enum {
    QUARRY_MOST_WOUNDS = 32,
    QUARRY_MOST_CRACKS = 32,
    QUARRY_MOST_CRACK_POINTS = 160,
    QUARRY_MOST_SPARED = 32,
    QUARRY_MOST_RIFTS = 6,
    QUARRY_RIFT_POINTS = 64,
    QUARRY_WOUND_CORNERS = 8,
    QUARRY_BREAK_FACES = 4,
};

/* The cylinder round a limb within which a wound cuts through it. */
typedef struct {
    vec3s middle, axis;
    float radius; /* 0 if it does not */
} quarry_gap;

typedef struct {
    vec3s centre, normal;
    vec3s along;                         /* the way that its cracks leave it */
    float size;                          /* the radius of a disc of its area */
    float depth;                         /* of its spall */
    float bite;                          /* of its break, under the centre; 0 if it has none */
    vec4s faces[QUARRY_BREAK_FACES];     /* a break's planes, from the centre */
    vec2s corners[QUARRY_WOUND_CORNERS]; /* a spall's, anticlockwise, with x on `along` */
    bool is_rim;                         /* its break cuts right through a corner of a bust */
    quarry_gap gap;                      /* its stumps are the first two faces, from its middle */
} quarry_wound;

static inline bool quarry_severs_limb(const quarry_wound *wound) {
    return wound->gap.radius > 0.0f;
}

typedef struct {
    vec3s place, normal;
    float half_width; /* at rest; below zero where the crack has yet to run */
} quarry_crack_point;

typedef struct {
    quarry_crack_point points[QUARRY_MOST_CRACK_POINTS];
    int count;
    int shown; /* how many of them show at rest */
} quarry_crack;

/* The part of a crack that gapes. */
typedef struct {
    vec4s discs[QUARRY_RIFT_POINTS]; /* centres and radii, each joined to the next */
    vec3s normals[QUARRY_RIFT_POINTS];
    int count;
} quarry_rift;

typedef struct {
    quarry_wound wounds[QUARRY_MOST_WOUNDS];
    int wound_count;
    quarry_crack cracks[QUARRY_MOST_CRACKS];
    int crack_count;
    quarry_rift rifts[QUARRY_MOST_RIFTS];
    int rift_count;
    quarry_capsule spared[QUARRY_MOST_SPARED];
    int spared_count;

    /* The ruin spreads from these. Without wounds, they are where wounds would
     * have been. */
    quarry_wound origins[QUARRY_MOST_WOUNDS];
    int origin_count;
    uint32_t seed;  /* of this figure */
    int lead;       /* the origin from which it sweeps across the figure */
    bool is_split;  /* a wide rift from the base outranks the wounds */
    vec3s temple;   /* where the skull gives way first, if there is a head */
    vec3s shoulder; /* downwind */
    vec3s wind;     /* a unit direction */
    float lee;      /* 1 if it blows to the viewer's right, else -1 */

    /* From front masks, and over the same square. The distance into the inlays that are wounds, in
     * units; then short stretches of the traced lines, each a pair of points. */
    quarry_float_image traced;
    quarry_crack_point *stretches;
    size_t stretch_count;
} quarry_layout;

typedef struct {
    const quarry_statue_def *def;
    bool has_wounds, has_cracks; /* of its own choosing; those that `def` places are always made */
    quarry_image *masks;         /* or NULL. Inlays that become wounds are erased from it */
} quarry_layout_request;

/* Returns NULL on failure. */
quarry_layout *quarry_layout_make(const quarry_survey *survey, quarry_layout_request request,
                                  quarry_job *job);
void quarry_layout_free(quarry_layout *layout);

typedef struct {
    float inside;   /* the distance into the nearest wound; below zero outside */
    float depth;    /* of that wound */
    float crust;    /* of white stone over the core, at its rim */
    float spalled;  /* the distance into its spall alone */
    vec3s to_floor; /* from the point */
    bool is_traced, is_break, is_rift;
} quarry_wounding;

/* For a point on or near the surface. */
quarry_wounding quarry_layout_wounding(const quarry_layout *layout, const quarry_survey *survey,
                                       vec3s point, vec3s normal);

/* Whether a point at any depth is in the stone that a break takes off. */
bool quarry_layout_in_break(const quarry_layout *layout, vec3s point);

/* The normal of the core at a point of a wound's floor, as if that were one smooth dome. A traced
 * wound's is `normal`, the skin's. */
vec3s quarry_layout_core_normal(const quarry_layout *layout, vec3s point, vec3s normal);

/* The distance to the nearest spared place; below zero inside one. */
float quarry_layout_spared(const quarry_layout *layout, vec3s point);

/* From -1 to 1: how far the wounds of a turning head gather on the viewer's left or right. */
float quarry_layout_wounded_side(const quarry_layout *layout, const quarry_survey *survey);

/* Draws the layout on the figure, from the front and the back. */
bool quarry_layout_explain(const quarry_layout *layout, const quarry_survey *survey,
                           quarry_job *job);

/* Fills a quarry_statue_def. */
extern const quarry_option quarry_layout_options[];

/* Refuses a --wound, --crack-line or --spare that can't be read. Call it before long work. */
bool quarry_layout_check(const quarry_statue_def *def, quarry_job *job);
