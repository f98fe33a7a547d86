/* Quarry's C API. docs/library.md describes it, and examples/c has a program for each job.
 *
 * - A call that can fail takes a job last, and returns false or NULL with the reason in the job.
 * - Start each definition from its quarry_default_*_def(), or pass NULL for the defaults.
 * - What a call returns belongs to the caller unless it is const. The *_free calls accept NULL.
 * - libquarry has everything. libquarry-rock, for games, leaves out what is marked "Full". */
#ifndef QUARRY_QUARRY_H
#define QUARRY_QUARRY_H

#include <quarry/asset.h>
#include <quarry/clean.h>
#include <quarry/export.h>
#include <quarry/mesh.h>
#include <quarry/picture.h>
#include <quarry/render.h>
#include <quarry/rock.h>
#include <quarry/scene.h>
#include <quarry/shatter.h>
#include <quarry/statue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* That of the library that is running, such as "0.1.0". */
QUARRY_API const char *quarry_version(void);

#ifdef __cplusplus
}
#endif
#endif
