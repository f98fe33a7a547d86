/* All of Quarry's own memory comes from here, so that tests can fail each allocation in turn. */
#pragma once

#include "base/job.h"

/* Zeroed memory for `count` items, never NULL for a count of 0. On failure: NULL, and the job has
 * failed. Worker threads pass a NULL job, and report the failure after they join. */
void *quarry_alloc(size_t count, size_t size, quarry_job *job);
void *quarry_duplicate(const void *items, size_t count, size_t size, quarry_job *job);
void quarry_free(void *memory);

/* Makes the array at `*array_address` hold `needed` items, growing by half at least. New room is
 * not zeroed. On failure the array stays as it was. */
bool quarry_reserve(void *array_address, size_t *capacity, size_t needed, size_t size,
                    quarry_job *job);

/* Allocations that are freed together, which gives a function one way out. Starts as {0}. */
typedef struct {
    void **blocks;
    size_t count, capacity;
} quarry_scratch;

void *quarry_scratch_alloc(quarry_scratch *scratch, size_t count, size_t size, quarry_job *job);
void quarry_scratch_free(quarry_scratch *scratch);

/* For tests: lets `allowed` more allocations succeed (negative: all), and counts those in use. */
void quarry_limit_allocations(long allowed);
long quarry_live_allocations(void);
