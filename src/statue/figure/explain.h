/* The pictures that --explain draws of a figure. */
#pragma once

#include "statue/anatomy/anatomy.h"
#include "statue/figure/figure.h"

/* "pose": the uncut figure as it was stood up, with the head that was found and the cut. */
bool quarry_explain_pose(const quarry_figure *figure, const quarry_anatomy *anatomy,
                         float cut_height, quarry_job *job);

/* "landmarks": head weights and landmarks between axes, beside the width profile. "turns": the
 * head at the ends of its travel. "bake": ambient occlusion and thickness. */
bool quarry_explain_figure(const quarry_figure *figure, quarry_job *job);
