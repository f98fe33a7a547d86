/* Measures a cleaned mesh against its input, with rays that know nothing of how it was made. */
#pragma once

#include "geometry/clean/parts.h"
#include "geometry/repair/repair.h"

/* The input as it looks from outside. Starts as {0}. */
typedef struct {
    quarry_rays *rays; /* of the input, in the frame of its repair */
    double centre[3], size;
    vec3s up;
    struct quarry_sight *sights;
    size_t sight_count;
    uint32_t *part_of; /* by triangle of `rays`, as quarry_label_parts */
} quarry_reference;

typedef struct {
    double share;
    vec3s place; /* where much of it lies */
} quarry_finding;

/* A model that `stands` is never seen from below. */
bool quarry_reference_create(quarry_reference *reference, const quarry_repair *repair, bool stands,
                             quarry_job *job);
void quarry_reference_release(quarry_reference *reference);

/* Whether the input's surface at these two places was of one part. */
bool quarry_were_joined(const quarry_reference *reference, vec3s first, vec3s second);

/* Shares of what could be seen. Floaters don't count, nor do inner walls that showed through holes.
 */
typedef struct {
    quarry_finding moved; /* farther from the result than the tolerance */
    quarry_finding gone;  /* by far, and not just to a rounded edge */
} quarry_loss;

/* `rays` holds the result, and `tolerance` is a share of the model. */
bool quarry_find_loss(quarry_loss *loss, const quarry_reference *reference, const quarry_rays *rays,
                      float tolerance, const quarry_boxes *floaters, quarry_job *job);

/* Whether a closed mesh shows the backs of its faces, as where a thin wall passes through itself.
 */
bool quarry_shows_backs(const quarry_mesh *mesh, const quarry_rays *rays, float size);

/* The share of the surface that is an inner wall: dark, and close behind a wall that is in view.
 * With `allows_cloth`, not where it lies on something solid. */
bool quarry_find_hidden(quarry_finding *hidden, const quarry_mesh *mesh, const quarry_rays *rays,
                        float size, bool allows_cloth, quarry_job *job);
