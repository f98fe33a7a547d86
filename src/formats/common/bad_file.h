/* Errors that every format shares. */
#pragma once

#include "base/bytes.h"

/* Fails if these bytes came in place of the file: a Git LFS pointer, or a web page. */
bool quarry_check_not_stand_in(quarry_span file, quarry_job *job);

bool quarry_check_not_utf16(quarry_span text, quarry_job *job);

/* Fails with QUARRY_BAD_FILE, and adds the way out to the sentence. */
bool quarry_fail_damaged(quarry_job *job, const char *format, ...) QUARRY_PRINTF(2);
