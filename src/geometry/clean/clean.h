/* Any triangles in, a closed solid out. docs/clean.md describes the steps. */
#pragma once

#include "base/options.h"
#include "geometry/mesh/mesh.h"

#include <quarry/clean.h>

/* Defaults come from quarry_options_reset(quarry_clean_options, &def). */
extern const quarry_option quarry_clean_options[];

/* Leaves the mesh closed, manifold and facing outward once equal positions are welded. A mesh that
 * is so already, with nothing inside it, is not changed. Outer triangles keep their attributes;
 * patches take theirs from the rim. Colour maps matter only when remeshing, and only if decoded.
 *
 * `report` may be NULL. Fails with QUARRY_BAD_MESH if nothing in the mesh is solid. After any
 * failure the mesh is fit only for releasing. */
bool quarry_clean_mesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                       quarry_job *job);

/* The same, but calls `decode`, which may be NULL, to decode the textures should they be needed.
 * `report` is required. */
typedef bool quarry_texture_decoder(quarry_mesh *mesh, quarry_job *job);
bool quarry_clean_mesh_decoding(quarry_mesh *mesh, const quarry_clean_def *def,
                                quarry_texture_decoder *decode, quarry_clean_report *report,
                                quarry_job *job);

/* Fails with QUARRY_BAD_OPTION where cleaning would, so that this can be known before reading. */
bool quarry_check_clean_def(const quarry_clean_def *def, quarry_job *job);
