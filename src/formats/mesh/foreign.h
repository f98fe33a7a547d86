#pragma once

#include "base/bytes.h"

/* Fails, with the way out, if the name or the first bytes show something that is not a mesh that
 * Quarry reads. */
bool quarry_check_not_foreign(quarry_span file, const char *name, quarry_job *job);
