#pragma once

#include "statue/tracing/backdrop.h"

/* The part of the backdrop's picture that lies within any border of plain padding. */
quarry_frame quarry_find_frame(const quarry_backdrop *picture);
