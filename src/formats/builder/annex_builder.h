/* How readers fill a mesh's annex. Unless the builder `keeps_annex`, all but the credit is passed
 * over, and a reader need not look for it. */
#pragma once

#include "formats/annex/credit.h"
#include "formats/annex/remainder.h"
#include "formats/builder/builder.h"

/* It is made when first asked for. NULL on failure. */
quarry_annex *quarry_builder_annex(quarry_builder *builder, quarry_job *job);

/* Faces from now on belong to this group of this object. Either name may be empty. `object` tells
 * apart objects of one name. */
bool quarry_builder_use_part(quarry_builder *builder, size_t object, quarry_span object_name,
                             quarry_span group_name, quarry_job *job);

/* Once for a file. Free `comments` either way. */
bool quarry_builder_take_comments(quarry_builder *builder, quarry_bytes *comments, quarry_job *job);

/* The points need not exist yet. */
bool quarry_builder_add_line(quarry_builder *builder, uint32_t from, uint32_t to, quarry_job *job);

/* Gives the lines from `first` to before `end` a colour, in sRGB, and the material that has it or
 * QUARRY_NO_INDEX. */
bool quarry_builder_dress_lines(quarry_builder *builder, size_t first, size_t end, vec4s color,
                                uint32_t material, quarry_job *job);

static inline size_t quarry_builder_lines(const quarry_builder *builder) {
    return quarry_annex_of(&builder->appearance)->line_count;
}

/* The place among the properties of the one that is described, which is added if it is new. -1 on
 * failure. */
int quarry_builder_property(quarry_builder *builder, quarry_span name, quarry_property like,
                            quarry_job *job);

/* The values of the last `count` points or triangles, or NULL. Those that get none are zero. */
double *quarry_builder_last_values(quarry_builder *builder, int index, size_t count,
                                   quarry_job *job);

/* Takes the reference. Its textures are numbered as the builder's. */
bool quarry_builder_add_remainder(quarry_builder *builder, quarry_material *material,
                                  json_t *remainder, quarry_job *job);

/* For quarry_builder_finish. `corners` has a corner of each vertex. */
bool quarry_builder_finish_annex(quarry_builder *builder, quarry_mesh *mesh,
                                 const uint32_t *corners, quarry_point origin, quarry_job *job);

/* A part of that, while properties still belong to points: the lines, and a PLY's numbers. */
bool quarry_builder_finish_lines(quarry_builder *builder, quarry_mesh *mesh,
                                 const uint32_t *corners, quarry_point origin, quarry_job *job);
