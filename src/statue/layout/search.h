/* Finds the best place for one wound. */
#pragma once

#include "statue/layout/steps.h"

typedef enum {
    WOUND_ON_OUTLINE, /* a shoulder, or the rim of a bust */
    WOUND_ON_SKULL,
    WOUND_THROUGH_LIMB,
    WOUND_PEELING, /* a wide spall that wraps round the outline */
    WOUND_ON_PLANE,
} wound_role;

typedef struct {
    wound_role kind;
    float side; /* 1 for the viewer's right, else -1 */
    float size; /* at most */
    bool sheds; /* a trail of flakes */
    float drop; /* from 0, at the shoulders, to 1 at the base */
} wound_wish;

typedef struct {
    quarry_layout *layout;
    const quarry_survey *survey;
    quarry_random random;
    int threads;
    float shown; /* the area of core so far */
} wound_chooser;

typedef struct {
    quarry_wound wound;
    float merit; /* an area; 0 if it won't do */
    float core;  /* the area of that which it shows */
} wound_choice;

wound_choice quarry_search_wound(wound_chooser *choose, wound_wish wanted);
