/* The part of OpenMP's interface that openmp.c provides. */
#pragma once

int omp_get_max_threads(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_in_parallel(void);
