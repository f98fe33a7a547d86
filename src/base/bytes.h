/* A growing run of bytes: a file's contents, read or about to be written. Starts as {0}. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint8_t *data; /* followed by a zero byte, so that text can be used as a string */
    size_t size, capacity;
} quarry_bytes;

/* Adds `size` zeroed bytes and returns the first, or NULL. */
uint8_t *quarry_bytes_extend(quarry_bytes *bytes, size_t size, quarry_job *job);
bool quarry_bytes_append(quarry_bytes *bytes, const void *data, size_t size, quarry_job *job);

/* Appends like printf, with a decimal point in any locale. */
bool quarry_bytes_print(quarry_bytes *bytes, quarry_job *job, const char *format, ...)
    QUARRY_PRINTF(3);

void quarry_bytes_free(quarry_bytes *bytes);
