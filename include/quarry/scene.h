/* Full. What is drawn: a statue, a meadow or a plain mesh. */
#ifndef QUARRY_SCENE_H
#define QUARRY_SCENE_H

#include <quarry/rock.h>
#include <quarry/site.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct quarry_scene quarry_scene;

/* Reads what `quarry render` does: a scene file, a site's folder or a mesh file. */
QUARRY_API quarry_scene *quarry_scene_load(const char *path, quarry_job *job);

/* A mesh with its own textures, to render. */
QUARRY_API quarry_scene *quarry_mesh_scene(const quarry_mesh *mesh, quarry_job *job);

/* A rock among grass and pebbles. */
QUARRY_API quarry_scene *quarry_rock_meadow(const quarry_rock_def *def, quarry_job *job);

/* Writes a statue or a meadow: as one file if `path` ends in .glb, and otherwise as a site in that
 * folder, which takes its words from `site`. */
QUARRY_API bool quarry_scene_save(const quarry_scene *scene, const char *path,
                                  const quarry_site_def *site, quarry_job *job);

QUARRY_API void quarry_scene_free(quarry_scene *scene);

#ifdef __cplusplus
}
#endif
#endif
