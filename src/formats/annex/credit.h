/* Who made a model, which licences such as CC BY want on all that is made of it. A credit is JSON
 * text with the members of a glTF's asset: `copyright`, and in `extras` the author, license, source
 * and title that Sketchfab writes. It is for quarry_free, and NULL where there is none. */
#pragma once

#include "formats/common/json.h"

bool quarry_credit_of_asset(char **credit, const json_t *asset, quarry_job *job);
bool quarry_credit_asset(json_t *asset, const char *credit, quarry_job *job);

/* Leaves of an asset's extras what a credit does not hold. */
void quarry_take_credit_from_extras(json_t *extras);

/* Adds a comment such as "author: A. Sculptor" or "Copyright 2020 A. Sculptor" to the asset that
 * `*asset` holds or will hold, and passes over any other. */
bool quarry_note_credit_comment(json_t **asset, quarry_span comment, quarry_job *job);

/* Whether that would take the comment, or leave it out as a path of the user's machine. */
bool quarry_is_credit_comment(const json_t *asset, quarry_span comment);

/* Appends such comments, each on a line that begins with `mark`. */
bool quarry_append_credit_comments(quarry_bytes *file, const char *mark, const char *credit,
                                   quarry_job *job);

/* From text that need not end in a zero byte. */
bool quarry_credit_from_text(char **credit, quarry_span text, quarry_job *job);
bool quarry_copy_credit(char **copy, const char *credit, quarry_job *job);
