/* Many figures come with empty sockets, as their eyeballs were parts of their own. In stone these
 * read as the holes of a mask. */
#pragma once

#include "statue/anatomy/anatomy.h"

/* Closes each socket that lies open between its lids with a blank eye, as one surface with the
 * rest. Carved eyes, drilled pupils and a skull's orbits stay. Needs a welded mesh with positions
 * alone, which is fit only for releasing after a failure. */
bool quarry_fill_eye_sockets(quarry_mesh *mesh, const quarry_anatomy *anatomy, quarry_job *job);
