/* Noise for C. The same source, noise.glsl, serves the shaders. */
#pragma once

#include "base/bilingual.h"

#include "base/noise.glsl"
