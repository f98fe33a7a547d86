/* Times fairing of the vertices nearest to a mesh's first, and writes the result.
 * usage: fair MESH FREE_VERTICES OUT */
#include "geometry/fair/fair.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/mesh/edit.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RUNS = 5
};

static int compare(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0.0) - (difference < 0.0);
}

static bool choose_region(quarry_fair_region *region, const quarry_mesh *mesh, size_t count,
                          quarry_job *job) {
    if (count == 0 || count >= mesh->vertex_count)
        return quarry_fail(job, QUARRY_BAD_OPTION, "some vertices must be free and some pinned");
    double *distances = quarry_alloc(mesh->vertex_count, sizeof *distances, job);
    if (!distances)
        return false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        distances[vertex] = glms_vec3_distance(mesh->positions[vertex], mesh->positions[0]);
    qsort(distances, mesh->vertex_count, sizeof *distances, compare);
    *region =
        (quarry_fair_region){mesh->positions[0], (distances[count - 1] + distances[count]) / 2};
    quarry_free(distances);
    return true;
}

int main(int count, char **words) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = {0};
    quarry_mesh faired = {0};
    quarry_fair_region region = {0};
    bool ok = (count == 4 || quarry_fail_with(&job, QUARRY_BAD_OPTION, "three arguments")) &&
              quarry_mesh_read(&mesh, words[1], &job) &&
              choose_region(&region, &mesh, strtoul(words[2], NULL, 10), &job);
    double times[RUNS];
    for (int run = 0; ok && run < RUNS; run++) {
        quarry_mesh_release(&faired);
        ok = quarry_mesh_copy(&faired, &mesh, &job);
        double start = omp_get_wtime();
        ok = ok && quarry_fair(&faired, &region, 1, NULL, &job);
        times[run] = (omp_get_wtime() - start) * 1000.0;
    }
    ok = ok && quarry_mesh_write(&faired, words[3], &job);
    if (ok) {
        qsort(times, RUNS, sizeof *times, compare);
        printf("{\"ms\": %.1f, \"region\": \"%.9g,%.9g,%.9g,%.9g\"}\n", times[RUNS / 2],
               region.centre.x, region.centre.y, region.centre.z, region.radius);
    } else {
        fprintf(stderr, "fair: %s\n", job.message);
    }
    quarry_mesh_release(&faired);
    quarry_mesh_release(&mesh);
    return !ok;
}
