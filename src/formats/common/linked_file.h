/* Files that a model names: buffers, materials and textures. The model is a stranger's, so only its
 * own folder and the job's allowed folder can be reached, and never the network. */
#pragma once

#include "formats/common/bad_file.h"
#include "formats/common/limits.h"

/* `name` may be spelt as on the author's machine: with backslashes, in another letter case or
 * Unicode form, or with a folder that only they have. A NULL `folder` allows nothing. */
bool quarry_linked_file_read(quarry_bytes *bytes, const char *folder, quarry_span name,
                             quarry_size_limit limit, quarry_job *job);

/* The same for a glTF URI, which holds base64 data or an escaped name. */
bool quarry_uri_read(quarry_bytes *bytes, const char *folder, const char *uri,
                     quarry_size_limit limit, quarry_job *job);

/* Turns the job's failure to read `what` into a warning, unless the cause was memory, a limit, or a
 * picture that is sound but can't be passed on. */
bool quarry_go_on_without(const char *what, quarry_job *job);
