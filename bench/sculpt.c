/* Times the sculpt, from a seed to a mesh with normals and cavity, and prints the median in
 * milliseconds. Usage: sculpt LEVEL RUNS THREADS */
#include "rock/sculpt/sculpt.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_RUNS = 1001
};

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    int runs = quarry_clamp(atoi(argv[2]), 1, MOST_RUNS);
    quarry_job job = quarry_default_job();
    job.threads = atoi(argv[3]);
    quarry_rock_def def = quarry_default_rock_def();
    double times[MOST_RUNS];
    for (int run = 0; run < runs; run++, def.seed++) {
        double start = now_ms();
        quarry_rock_shape shape = quarry_plan_rock(&def);
        quarry_mesh mesh;
        if (!quarry_sculpt_rock(&mesh, &shape, atoi(argv[1]), &job))
            return 1;
        times[run] = now_ms() - start;
        quarry_mesh_release(&mesh);
    }
    qsort(times, runs, sizeof *times, by_time);
    printf("%.3f\n", times[runs / 2]);
    return 0;
}
