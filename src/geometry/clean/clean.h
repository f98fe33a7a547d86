/* Any triangles in, a closed solid out. docs/clean.md describes the steps. */
#pragma once

#include "base/options.h"
#include "geometry/mesh/mesh.h"

#include <quarry/clean.h>

/* Defaults come from quarry_options_reset(quarry_clean_options, &def). */
extern const quarry_option quarry_clean_options[];

/* Leaves the mesh closed, manifold and facing outward once equal positions are welded. A sound mesh
 * is not changed. Outer triangles keep their attributes unless the surface is rebuilt.
 *
 * If no method passes the check, this leaves the best result, and the report says so; with `print`
 * it fails. Fails with QUARRY_BAD_MESH if nothing in the mesh is solid. After any failure the mesh
 * is fit only for releasing. `decode`, which may be NULL, is called should textures need baking.
 * With `print`, a `placement` that is not NULL gets the move onto the plate. */
typedef bool quarry_texture_decoder(quarry_mesh *mesh, quarry_job *job);
bool quarry_clean_mesh_decoding(quarry_mesh *mesh, const quarry_clean_def *def,
                                quarry_texture_decoder *decode, mat4s *placement,
                                quarry_clean_report *report, quarry_job *job);

/* For a figure with Y up that is only to be looked at: fills every hollow, leaves a sound figure as
 * it is even if it crosses itself, and goes on with the best result, warning if that fails the
 * check. */
bool quarry_clean_figure(quarry_mesh *mesh, quarry_job *job);

/* Adds the report of one part of a model to that of the others. */
void quarry_add_report(quarry_clean_report *sum, const quarry_clean_report *part);

/* Warns if the result did not pass its check. */
void quarry_warn_of_fault(const quarry_clean_report *report, quarry_job *job);

/* Fails with QUARRY_BAD_OPTION where cleaning would, so that this can be known before reading. */
bool quarry_check_clean_def(const quarry_clean_def *def, quarry_job *job);
