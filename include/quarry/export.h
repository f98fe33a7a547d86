/* Full. A statue becomes ordinary glTF, with baked maps, a skin and clips. */
#ifndef QUARRY_EXPORT_H
#define QUARRY_EXPORT_H

#include <quarry/job.h>
#include <quarry/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The members are the flags of `quarry export`, which the reference describes. */
typedef struct quarry_export_def {
    int texture;
    bool compress;
} quarry_export_def;

QUARRY_API quarry_export_def quarry_default_export_def(void);

/* Writes a GLB. Any scene but a statue is refused. */
QUARRY_API bool quarry_export(const quarry_scene *statue, const char *path,
                              const quarry_export_def *def, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
