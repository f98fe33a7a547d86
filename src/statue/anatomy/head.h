/* Which of a solid's lobes is its head, for one way up. */
#pragma once

#include "statue/anatomy/face.h"
#include "statue/anatomy/lobes.h"

typedef struct {
    quarry_lobe lobe; /* the likeliest, even if it is no head; {0} in a shape with none */
    quarry_face face;
    /* From 0 to 1: how much its relief is a face's, and its outline a head's on shoulders. */
    float by_face, by_outline;
} quarry_head;

bool quarry_find_head(quarry_head *head, const quarry_volume *volume, const quarry_mesh *mesh,
                      vec3s up, quarry_job *job);

/* Looks for a face on a lobe, and weighs it. */
bool quarry_weigh_head(quarry_head *head, const quarry_lobe *lobe, const quarry_mesh *mesh,
                       vec3s up, quarry_job *job);

bool quarry_head_has_face(const quarry_head *head);

/* Whether there is enough of both signs together. */
bool quarry_is_head(const quarry_head *head);

/* From 0 to 1: how clearly the lobe's shoulders show which way the chest lies. */
float quarry_shoulder_clarity(const quarry_lobe *lobe);
