/* The files that go beside a mesh's own, such as an MTL and maps. */
#pragma once

#include "formats/builder/mesh_format.h"

#include <limits.h>

typedef char quarry_file_name[NAME_MAX + 1];

typedef struct {
    const quarry_mesh_target *target;
    char *folder;
    char stem[NAME_MAX / 2];
    quarry_bytes taken; /* the names so far, each between line endings */
} quarry_companions;

/* Release them either way. */
bool quarry_companions_start(quarry_companions *files, const quarry_mesh_target *target,
                             quarry_job *job);
void quarry_companions_release(quarry_companions *files);

/* Stages a file, and fills `name`: the mesh's own, `part`, a number if need be, and `extension`. */
bool quarry_stage_companion(quarry_companions *files, quarry_file_name name, const char *part,
                            const char *extension, const quarry_bytes *content, quarry_job *job);

/* The same for a picture, which is freed. */
bool quarry_stage_picture(quarry_companions *files, quarry_file_name name, const char *part,
                          quarry_bytes *encoded, quarry_job *job);

/* Blanks, line endings and comment marks would end a name early in one reader or another. */
void quarry_make_one_word(char *text);
