/* JSON as other programs write it. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

/* For a caller that must read a stream, and needs no integers. */
#define QUARRY_LENIENT_JSON (JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL)

/* Like json_loadb, but takes a byte-order mark, \u0000 in a string, and integers of any size, which
 * are doubles as in JavaScript. Every whole number that a double holds exactly is an integer. */
json_t *quarry_json_parse(quarry_span text, size_t flags, json_error_t *error);
