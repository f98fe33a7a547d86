/* What the fuzz targets share. */
#pragma once

#include "formats/mesh/mesh_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) fuzz_require((condition), #condition, __FILE__, __LINE__)
void fuzz_require(bool holds, const char *condition, const char *file, int line);

/* Around each input. The end requires a message with a failure, and that nothing has leaked. */
quarry_job fuzz_begin(void);
int fuzz_end(bool ok, const quarry_job *job);

/* Decodes a mesh, and holds it against all that the readers promise. */
bool fuzz_mesh(quarry_span file, const char *name, const char *folder, quarry_job *job);

/* An input that starts with a brace is JSON, a zero byte and binary data, which can be mutated
 * without keeping lengths right. This makes a GLB of it; any other input is copied. */
quarry_bytes fuzz_as_glb(quarry_span input);

/* Writes a file in the temporary folder. The path is valid until the next call. */
const char *fuzz_save(const char *name, quarry_span content);

/* A closed mesh, perhaps empty. The first byte chooses a scale and a lattice; each twelve after it
 * are a tetrahedron, which may be flat or inside out. */
quarry_mesh fuzz_tetrahedra(quarry_span input, quarry_job *job);
