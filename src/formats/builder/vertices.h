/* A builder's corners become vertices: one for each point that is used, in the points' order, and
 * then one for each further set of attributes that a point has. */
#pragma once

#include "formats/builder/builder.h"

/* The value that a corner has in a channel, or NULL. */
static inline const void *quarry_builder_value(const quarry_builder *builder,
                                               quarry_channel_kind kind, size_t corner) {
    const quarry_channel *channel = &builder->channels[kind];
    const quarry_channel *indexed = channel->corners ? channel : &builder->channels[QUARRY_POINTS];
    if (corner >= indexed->corner_count || indexed->corners[corner] >= channel->count)
        return NULL;
    return (const uint8_t *)channel->values + indexed->corners[corner] * quarry_channel_sizes[kind];
}

/* Fills the mesh's indices and counts. Returns a corner of each vertex, for quarry_free, or NULL.
 */
uint32_t *quarry_builder_number_vertices(const quarry_builder *builder, quarry_mesh *mesh,
                                         quarry_job *job);
