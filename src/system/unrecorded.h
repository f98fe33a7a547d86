/* Quarry 0.1 kept no record of its files, and a copied folder may lose its hidden one. */
#pragma once

#include "system/ownership.h"

/* Judges a file by the marks that Quarry leaves in it and by the files around it, and gives the
 * set of an MTL or a map. When in doubt, the file is foreign. */
quarry_file_owner quarry_recognise_unrecorded(char set[QUARRY_NAME_SIZE], const char *path,
                                              const quarry_bytes *bytes);
