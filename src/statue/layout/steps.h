/* The steps of a layout. */
#pragma once

#include "statue/layout/layout.h"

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
/* All but the way to the floor, which takes longer. */
quarry_wounding quarry_wound_near(const quarry_wound *wound, vec3s point);
vec3s quarry_wound_floor(const quarry_wound *wound, vec3s point, vec3s normal, bool is_break);

/* What a wound would change in a picture, as areas. */
typedef struct {
    float core, white; /* of its floor and walls */
    float bitten;      /* out of the figure's outline */
    float soundness;   /* from 0, if it spoils the face or cuts through a hand, to 1 */
} quarry_showing;

quarry_showing quarry_wound_showing(const quarry_survey *survey, const quarry_wound *wound,
                                    vec3s to_eye);

/* `side` is 1 if the wind blows to the right, else -1. `extra` adds to the number for that wear.
 * Returns false if the figure is too thin for wounds there. */
bool quarry_choose_origins(quarry_layout *layout, const quarry_survey *survey, uint32_t seed,
                           float wear, float side, int extra, int threads);
void quarry_grow_cracks(quarry_layout *layout, const quarry_survey *survey, uint32_t seed,
                        float wear, bool is_mended);

/* Lays a crack over the surface through these points. */
void quarry_add_crack_through(quarry_layout *layout, const quarry_survey *survey,
                              const vec3s *points, int count);

bool quarry_layout_trace(quarry_layout *layout, const quarry_survey *survey, quarry_image *masks,
                         quarry_job *job);
float quarry_traced_inside(const quarry_layout *layout, const quarry_survey *survey, vec3s point,
                           vec3s normal);
