/* Draws a scene or a mesh, with the pointer held to the left.
 * usage: render SCENE OUT.png */
#include <quarry/quarry.h>

#include <stdio.h>

int main(int count, char **words) {
    if (count != 3)
        return 2;
    quarry_render_def def = quarry_default_render_def();
    def.width = def.height = 256;
    def.time = 2.0f;
    def.pointer = (quarry_numbers){2, {-0.5f, 0.25f}};

    quarry_job job = quarry_default_job();
    quarry_scene *scene = quarry_scene_load(words[1], &job);
    quarry_picture *picture = scene ? quarry_render(scene, &def, &job) : NULL;
    if (!picture || !quarry_picture_save(picture, words[2], &job))
        fprintf(stderr, "%s\n", job.message);
    quarry_picture_free(picture);
    quarry_scene_free(scene);
    return job.status != QUARRY_OK;
}
