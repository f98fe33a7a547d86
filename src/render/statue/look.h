/* The uniforms of a statue's materials and light. */
#pragma once

#include "render/statue/uniforms.h"

/* `lightness` is the page's, from 0 to 1. */
void quarry_statue_set_look(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                            float lightness);
