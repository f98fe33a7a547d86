/* New UVs for any mesh: charts of low stretch that never overlap, packed into a square map. Only
 * exactly rounded arithmetic is used, so every processor gives the same bytes. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    int size;         /* of the map, in texels */
    int largest_size; /* the size doubles up to this while gutters crowd the charts out */
    int padding;      /* texels round each chart that no other chart's padding enters */
    /* NULL, or a positive number for each triangle: 2 gives it twice the texels each way. */
    const float *importance;
    uint32_t *charts; /* NULL, or receives a number for each triangle's chart, below their count */
} quarry_unwrap_def;

typedef struct {
    int size;
    size_t chart_count;
    float texels_per_unit; /* of length, at importance 1; after repacking, of the old UVs */
    float coverage;        /* the share of the map that triangles cover */
} quarry_unwrapped;

/* A map of exactly this size, whose padding lasts through the first few mipmaps. */
quarry_unwrap_def quarry_default_unwrap_def(int size);

/* Makes or replaces the UVs, none of them mirrored, and splits vertices at the seams. Triangles
 * keep their order and other attributes; tangents are dropped. The mesh may be open, unwelded or
 * non-manifold. Fails with QUARRY_TOO_LARGE if the map has no room for the charts' padding, and
 * then leaves the mesh as it was. `result` may be NULL. */
bool quarry_unwrap(quarry_mesh *mesh, const quarry_unwrap_def *def, quarry_unwrapped *result,
                   quarry_job *job);

/* Packs an unwrapped mesh's charts anew. The mesh holds `layers` LODs that share their UVs, and
 * `def->charts` names each triangle's chart. A coarse LOD's seams cut corners, so each chart gets
 * room for all its outlines. */
bool quarry_repack(quarry_mesh *mesh, int layers, const quarry_unwrap_def *def,
                   quarry_unwrapped *result, quarry_job *job);
