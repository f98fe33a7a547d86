/* Synthetic people: closed meshes in metres, with +Y up, facing +Z, their soles at y = 0 (a bust
 * keeps the heights that it has on the whole body). */
#pragma once

#include "geometry/mesh/mesh.h"

typedef enum {
    TEST_FIGURE_WHOLE,
    TEST_FIGURE_BUST, /* cut flat below the chest */
    TEST_FIGURE_BUST_ON_SOCLE,
    TEST_FIGURE_HEAD,   /* cut flat through the neck */
    TEST_FIGURE_ANIMAL, /* on four legs, with its head towards +Z */
} test_figure_kind;

/* {0} is a whole figure in an A-pose. */
typedef struct {
    test_figure_kind kind;
    float arm_lift; /* degrees beyond the A-pose: 65 is a T-pose, and 135 raises the hands high */
    bool beard, crown, long_hair, robe;
    bool faceless;      /* as under a helmet */
    bool empty_sockets; /* needs a cell of 3 mm or less */
    float head_turn;    /* degrees to the viewer's right */
    float head_lift;    /* degrees upwards */
    float head_growth;  /* 1 doubles the head, as a cartoon's is */
    bool seated, headless, hand_on_cheek;
    float cell; /* the size of a triangle; 0 means 14 mm */
} test_figure_def;

/* Where the landmarks really are. */
#define TEST_FIGURE_TOP 1.75f
#define TEST_FIGURE_EYES 1.635f
#define TEST_FIGURE_CHIN 1.52f
#define TEST_FIGURE_BEARD_TIP 1.46f
#define TEST_FIGURE_COLLARBONES 1.44f
#define TEST_FIGURE_CHEST 1.29f
#define TEST_FIGURE_NECK_RADIUS 0.056f

/* Release the result with quarry_mesh_release. */
quarry_mesh test_figure(test_figure_def def);
