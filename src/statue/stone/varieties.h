/* What each kind of stone looks like at one texel. */
#pragma once

#include "statue/stone/layers.h"

#include <quarry/statue.h>

quarry_stone_paint quarry_paint_stone(quarry_stone_kind kind, const quarry_stone_texel *texel);
