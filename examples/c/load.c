/* Reads a mesh, looks at its arrays and saves it in another format.
 * usage: load MESH OUT */
#include <quarry/quarry.h>

#include <stdio.h>

int main(int count, char **words) {
    if (count != 3)
        return 2;
    quarry_job job = quarry_default_job();
    quarry_mesh *mesh = quarry_mesh_load(words[1], &job);
    if (mesh && quarry_mesh_save(mesh, words[2], &job)) {
        quarry_mesh_view view = quarry_mesh_get_view(mesh);
        printf("Quarry %s read %zu triangles, %s UVs\n", quarry_version(), view.triangle_count,
               view.uvs ? "with" : "without");
    } else {
        fprintf(stderr, "%s\n", job.message);
    }
    quarry_mesh_free(mesh);
    return job.status != QUARRY_OK;
}
