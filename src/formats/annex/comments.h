/* The comments of a PLY's header, and those that open an OBJ, may give units, offsets or terms of
 * use. An annex keeps them, each ended by a zero byte. */
#pragma once

#include "formats/annex/credit.h"

/* Appends `start` and the comment, unless it tells of the user's machine or describes the old file.
 * With an `asset`, a comment that gives credit goes there instead. */
bool quarry_note_comment(quarry_bytes *comments, json_t **asset, const char *start,
                         quarry_span said, quarry_job *job);

/* Takes what tells of the user's machine out of a glTF's extras. */
void quarry_drop_private_extras(json_t *extras);
