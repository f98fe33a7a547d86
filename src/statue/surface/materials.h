/* The numbers that go with each kind of stone and of inlay. */
#pragma once

#include "scene/statue/look.h"

#include <quarry/statue.h>

/* The look of the definition's stone and inlay, with its own colours in place of theirs. */
quarry_statue_look quarry_material_look(const quarry_statue_def *def);

/* The mean roughness of that stone's skin, whatever the finish of a scan that stands in for it. */
float quarry_stone_finish(quarry_stone_kind kind);
