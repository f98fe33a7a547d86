/* What the public calls share. */
#pragma once

#include "base/memory.h"

/* Starts a public call: clears the last outcome, and fails if the thing `name` is NULL. */
bool quarry_begin(const void *needed, const char *name, quarry_job *job);

/* Returns `made` if `ok`, and otherwise frees that block alone and returns NULL. */
void *quarry_keep_if(bool ok, void *made);
