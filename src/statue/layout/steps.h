/* The steps of a layout. */
#pragma once

#include "statue/layout/layout.h"

static inline float between(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

/* What one --wound, --spare or --crack-line says. */
typedef struct {
    vec3s points[QUARRY_MOST_CRACK_POINTS];
    int count;
    float size;
} quarry_direction;

typedef enum {
    QUARRY_DIRECT_WOUND,
    QUARRY_DIRECT_SPARE,
    QUARRY_DIRECT_CRACK,
} quarry_direction_kind;

/* Whether the list is the word "none" alone. */
bool quarry_means_none(const quarry_text_list *list);

/* With no survey, names stand for the origin. */
bool quarry_parse_direction(quarry_direction *direction, quarry_direction_kind kind,
                            const char *text, const quarry_survey *survey, quarry_job *job);

/* The layout's next origin. Its outline follows from the seed and from those before it. */
quarry_wound quarry_wound_at(const quarry_layout *layout, const quarry_survey *survey, vec3s place,
                             float size, uint32_t seed);
vec3s quarry_wound_tip(const quarry_wound *wound, const quarry_survey *survey, vec3s way);
/* All but the way to the floor, which takes longer. */
quarry_wounding quarry_wound_near(const quarry_wound *wound, vec3s point);
vec3s quarry_wound_floor(const quarry_wound *wound, vec3s point, vec3s normal, bool is_break);

/* Makes the wound a gap, if it is large enough for that and lies on a free limb. */
bool quarry_cut_gap(quarry_wound *wound, const quarry_survey *survey, float thickness,
                    quarry_random *random);
float quarry_inside_gap(const quarry_wound *wound, vec3s point);
vec3s quarry_stump_under(const quarry_wound *wound, vec3s point);
vec3s quarry_stump_normal(const quarry_wound *wound, vec3s point);

/* What a wound would change in a picture, as areas. */
typedef struct {
    float core, white; /* of its floor and walls */
    float bitten;      /* out of the figure's outline */
    float wrapped;     /* the share of it that lies round the outline */
    float soundness;   /* from 0, if it spoils the face or cuts through a hand, to 1 */
} quarry_showing;

quarry_showing quarry_wound_showing(const quarry_survey *survey, const quarry_wound *wound,
                                    vec3s to_eye);

/* The share of its flakes' trail that would stand against the page, if that rose at this angle.
 * Before the figure flakes read as blemishes, and outside the frame they are lost. */
float quarry_open_air(const quarry_survey *survey, const quarry_wound *wound, float rise);

/* `side` is 1 if the wind blows to the right, else -1. `extra` adds to the number for that wear.
 * Returns false if the figure is too thin for wounds there. */
bool quarry_choose_origins(quarry_layout *layout, const quarry_survey *survey, float wear,
                           float side, int extra, int threads);
/* The first that is above the eyes and in view, or NULL. */
const quarry_wound *quarry_origin_in_skull(const quarry_layout *layout,
                                           const quarry_survey *survey);
void quarry_lay_faults(quarry_layout *layout, const quarry_survey *survey, float half_width,
                       bool may_add_wound);
void quarry_grow_cracks(quarry_layout *layout, const quarry_survey *survey, float wear,
                        bool is_mended, bool may_add_wound);

/* As quarry_survey_clearance, but a crack may run on down into the fade. */
float quarry_crack_clearance(const quarry_survey *survey, vec3s place);
/* Where a crack from a wound to a target starts. */
vec3s quarry_rim_towards(const quarry_layout *layout, const quarry_survey *survey,
                         const quarry_wound *wound, vec3s target);
/* Sets its widths. With a tip, it narrows to nothing over the last `tip_steps` that show. */
void quarry_taper_crack(quarry_crack *crack, float half_width, float tip_steps, bool has_tip);

/* The part of a crack that could gape. It ends at another rift, out of view, and where the stone
 * is too thin to have a core. */
typedef struct {
    int count;   /* of points */
    float merit; /* 0 if it is too short */
} quarry_stretch;

quarry_stretch quarry_rift_stretch(const quarry_layout *layout, const quarry_survey *survey,
                                   const quarry_crack *crack);
/* Call it for each side, once the wounds and cracks are laid. */
void quarry_open_rifts(quarry_layout *layout, const quarry_survey *survey, float wear);
quarry_wounding quarry_rift_near(const quarry_layout *layout, const quarry_survey *survey,
                                 vec3s point);

/* Lays a crack over the surface through these points. */
void quarry_add_crack_through(quarry_layout *layout, const quarry_survey *survey,
                              const vec3s *points, int count);

bool quarry_layout_trace(quarry_layout *layout, const quarry_survey *survey, quarry_image *masks,
                         quarry_job *job);
float quarry_traced_inside(const quarry_layout *layout, const quarry_survey *survey, vec3s point,
                           vec3s normal);
