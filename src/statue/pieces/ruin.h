/* What the steps of breaking a statue share. */
#pragma once

#include "geometry/fracture/fracture.h"
#include "scene/statue/pieces.h"
#include "statue/layout/layout.h"

typedef enum {
    RUIN_STONE,
    RUIN_FLAKE, /* missing from a wound */
    RUIN_FLOOR, /* under a wound, in the core */
    RUIN_FACE,
    RUIN_SPARED,
    RUIN_PLINTH,
} ruin_role;

enum {
    MOST_SITES = 8000
};

/* Groups that are not a centre's. */
enum {
    FACE_GROUP = MOST_SITES,
    PLINTH_GROUP,
    SPARED_GROUP,
    RUBBLE_GROUP = SPARED_GROUP + QUARRY_MOST_SPARED,
    FLAKE_GROUP,
};

typedef struct {
    vec3s *places;
    uint32_t *groups;
    uint8_t *roles;
    size_t count;
} ruin_sites;

enum {
    RUIN_HULL_POINTS = 26
};

typedef struct {
    ruin_role role;
    bool is_gone;
    bool
        hangs; /* it is a flake that floats by its wound, so far from its place and so far turned */
    vec3s hanging_offset;
    float hanging_turn;
    uint16_t number; /* in the scene */
    vec3s outward;   /* the mean normal of its skin, or zero */
    float radius, head;
    vec3s hull[RUIN_HULL_POINTS]; /* from its centre */

    float leaves, erosion;
    vec3s axis;
    vec4s path[QUARRY_PATH_POINTS];
} ruin_piece;

typedef struct {
    float distance, half_width;
    uint32_t beyond; /* the piece */
} ruin_crack;

typedef struct {
    const quarry_survey *survey;
    const quarry_layout *layout;
    const quarry_statue_def *def;
    quarry_fracture_def cut;
    ruin_sites sites;
    quarry_fracture fracture; /* its mesh's colours are the figure's shade */
    ruin_piece *pieces;
    ruin_crack *cracks; /* the nearest to each of the fracture's vertices on the skin */
} quarry_ruin;

/* The steps, in order. */
bool quarry_ruin_place_sites(quarry_ruin *ruin, int piece_count, quarry_job *job);
void quarry_ruin_hang_flakes(quarry_ruin *ruin);
bool quarry_ruin_plan_paths(quarry_ruin *ruin, quarry_job *job);
bool quarry_ruin_open_cracks(quarry_ruin *ruin, quarry_job *job);
bool quarry_ruin_add_meshes(const quarry_ruin *ruin, quarry_scene *scene, quarry_job *job);

/* The group that keeps a place in one piece, or 0. */
uint32_t quarry_ruin_whole_group(const quarry_ruin *ruin, vec3s place, float margin);

/* The places that pieces gather round. `count` is lowered if there is room for fewer. */
bool quarry_ruin_choose_centres(const quarry_ruin *ruin, vec3s *centres, size_t *count,
                                quarry_random *random, quarry_job *job);

/* How far the ruin has to spread to reach a point: it sweeps across the figure from the leading
 * wound, takes the side of the skull on its way, and only nibbles at the other wounds. */
float quarry_ruin_remoteness(const quarry_ruin *ruin, vec3s point);
