/* Turns a figure into a light statue with gold in its cracks.
 * usage: statue FIGURE SITE/|SCENE.glb */
#include <quarry/quarry.h>

#include <stdio.h>

int main(int count, char **words) {
    if (count != 3)
        return 2;
    quarry_statue_def def = quarry_default_statue_def();
    def.inlay = QUARRY_INLAY_GOLD;
    def.triangles = 12000;
    quarry_site_def site = quarry_default_site_def();
    site.title = "Mended with gold";

    quarry_job job = quarry_default_job();
    quarry_mesh *figure = quarry_mesh_load(words[1], &job);
    quarry_scene *scene = figure ? quarry_statue(figure, &def, &job) : NULL;
    if (!scene || !quarry_scene_save(scene, words[2], &site, &job))
        fprintf(stderr, "%s\n", job.message);
    quarry_scene_free(scene);
    quarry_mesh_free(figure);
    return job.status != QUARRY_OK;
}
