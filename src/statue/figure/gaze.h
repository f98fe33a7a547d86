/* Stands a figure so that its chest reads and its face can meet the visitor. */
#pragma once

#include "scene/statue/stance.h"
#include "statue/anatomy/anatomy.h"

/* How far a head can turn before the stone round its neck tears, in radians. */
typedef struct {
    float left, right, down, up;
} quarry_neck_travel;

/* `shade` holds the head's weights. */
quarry_neck_travel quarry_measure_travel(const quarry_mesh *mesh, const quarry_rgba *shade,
                                         const quarry_anatomy *anatomy);

/* Sets the stance's angles. `turn` overrules the resting turn unless it is NaN. */
void quarry_aim_gaze(quarry_stance *stance, const quarry_anatomy *anatomy,
                     quarry_neck_travel travel, float turn);

/* Where the rig puts a point of that weight, before the resting turn. `angles` are yaw and pitch.
 */
vec3s quarry_turn_with_head(vec3s point, uint8_t weight, vec3s pivot, float face_angle,
                            vec2s angles);

/* The resting turn of a figure with no head: towards the side from which it looks widest, or 0 if
 * the front shows it well. */
float quarry_three_quarter_turn(const quarry_mesh *mesh);
