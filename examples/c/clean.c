/* Makes a hollow mesh solid, and gives up after a minute.
 * usage: clean MESH OUT */
#include <quarry/quarry.h>

#include <stdio.h>
#include <time.h>

static bool keep_going(void *deadline, const char *stage, float done) {
    if (stage)
        fprintf(stderr, "%s: %.0f%%\n", stage, 100.0 * done);
    return time(NULL) < *(const time_t *)deadline;
}

int main(int count, char **words) {
    if (count != 3)
        return 2;
    time_t deadline = time(NULL) + 60;
    quarry_job job = quarry_default_job();
    job.progress = keep_going;
    job.user = &deadline;

    quarry_clean_def def = quarry_default_clean_def();
    def.triangles = 20000;
    quarry_clean_report report = {0};

    quarry_mesh *mesh = quarry_mesh_load(words[1], &job);
    quarry_mesh *solid = mesh ? quarry_clean(mesh, &def, &report, &job) : NULL;
    if (solid && quarry_mesh_save(solid, words[2], &job))
        printf("Removed %zu inner triangles\n", report.inner_triangles);
    else
        fprintf(stderr, "%s\n", job.message);
    quarry_mesh_free(solid);
    quarry_mesh_free(mesh);
    return job.status != QUARRY_OK;
}
