/* Concept art of a synthetic bust, painted with cracks whose true masks are known. */
#pragma once

#include "statue/trace/trace.h"

typedef enum {
    TEST_BACKDROP_DARK,
    TEST_BACKDROP_GRADED, /* pale, and in places as bright as the stone */
    TEST_BACKDROP_GLOW,
    TEST_BACKDROP_CLEAR,
} test_backdrop;

/* {0} is a clean picture of obsidian inlays on a dark backdrop. */
typedef struct {
    test_backdrop backdrop;
    bool gold, no_inlays;
    bool shadows; /* black ones that the mesh does not explain, one across the inlay */
    bool seams;   /* the veins are bright gold, and the stone is warmer in the shade */
    int size;     /* of the square picture, without its border; 0 means 900 */
    int border;   /* pixels of white padding */
    float noise;  /* the most that is added to or taken from a channel of 0 to 255 */
    float wobble; /* pixels of the masks by which the figure is bent out of shape */
    vec3s tint;   /* taken away from white */
} test_concept_def;

typedef struct {
    quarry_figure figure;
    quarry_image truth;         /* inlays in red, veins in green */
    quarry_float_image shading; /* below 0 beside the figure */
} test_studio;

/* Where the masks lie in a picture with no border: left, top, right and bottom. */
extern const quarry_numbers TEST_CONCEPT_BOX;

/* In pixels of the masks. */
#define TEST_EYE quarry_vec2(455, 218)
#define TEST_GLINT quarry_vec2(420, 800)
#define TEST_LEADING_VEIN_ROW 800  /* runs right from the inlay's tip at x = 500 */
#define TEST_SKIRTING_VEIN_ROW 845 /* runs along under the inlay, from x = 300 to 560 */

test_studio test_studio_create(void);
void test_studio_release(test_studio *studio);

/* Free it with quarry_image_free. */
quarry_image test_concept(const test_studio *studio, test_concept_def def);

typedef struct {
    float inlay_iou;
    float vein_recall; /* the share of true veins within 3 pixels of a traced line */
    float false_veins; /* the share of traced lines over 5 pixels from anything true */
} test_mask_score;

test_mask_score test_score_masks(const quarry_image *masks, const quarry_image *truth);
