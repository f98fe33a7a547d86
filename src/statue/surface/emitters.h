/* The places on a statue that smoke and shards come from. */
#pragma once

#include "scene/statue.h"
#include "statue/figure/figure.h"

/* Stores the emitters in a scene that has its pictures: in its inlays, else on its strongest
 * cracks, and none if it has neither. */
bool quarry_add_emitters(quarry_scene *scene, const quarry_figure *figure,
                         const quarry_statue_look *look, quarry_job *job);
