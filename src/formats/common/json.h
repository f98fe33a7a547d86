/* JSON as other programs write it. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

/* For a caller that must read a stream, and needs no integers. */
#define QUARRY_LENIENT_JSON (JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL)

/* Like json_loadb, but takes a byte-order mark, \u0000 in a string, and integers of any size, which
 * are doubles as in JavaScript. Every whole number that a double holds exactly is an integer. */
json_t *quarry_json_parse(quarry_span text, size_t flags, json_error_t *error);

/* Takes the reference to `value`. A NULL object or value is reported as a lack of memory. */
bool quarry_json_put(json_t *object, const char *key, json_t *value, quarry_job *job);

/* Merges `members` into the object, at any depth, and takes the reference. A NULL object is made.
 */
bool quarry_json_merge(json_t **object, json_t *members, quarry_job *job);

/* Compact text, for quarry_free, or NULL. */
char *quarry_json_dump(const json_t *value, quarry_job *job);

/* Returns false to fail the walk. It may delete the member, but no other. */
typedef bool quarry_member_fn(void *user, json_t *object, const char *key, json_t *value);

/* Visits each member of every object in `tree`, inner ones first, but none named "extras". */
bool quarry_json_walk(json_t *tree, quarry_member_fn *visit, void *user);
