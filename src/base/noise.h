/* Noise for C. The same source, noise.glsl, serves the shaders. */
#pragma once

#include "base/c_glsl.h"

#include "base/noise.glsl"
