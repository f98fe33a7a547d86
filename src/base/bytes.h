/* Runs of bytes, such as a file's contents. */
#pragma once

#include "base/memory.h"

#include <string.h>

/* Owns its bytes, and grows. Starts as {0}. */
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

/* Bytes that something else owns. */
typedef struct {
    const uint8_t *data;
    size_t size;
} quarry_span;

static inline quarry_span quarry_span_of(const quarry_bytes *bytes) {
    return (quarry_span){bytes->data, bytes->size};
}

static inline quarry_span quarry_span_of_text(const char *text) {
    return (quarry_span){(const uint8_t *)text, strlen(text)};
}

static inline bool quarry_span_starts_with(quarry_span span, const char *text) {
    return span.size >= strlen(text) && memcmp(span.data, text, strlen(text)) == 0;
}

/* Text without the byte-order mark that Windows editors put before UTF-8. */
static inline quarry_span quarry_span_without_bom(quarry_span text) {
    static const char mark[] = "\xef\xbb\xbf";
    if (!quarry_span_starts_with(text, mark))
        return text;
    return (quarry_span){text.data + strlen(mark), text.size - strlen(mark)};
}

/* Fowler, Noll and Vo's FNV-1a, which tells whether bytes have changed. */
#define QUARRY_EMPTY_DIGEST 0xcbf29ce484222325ULL
static inline uint64_t quarry_digest(uint64_t digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)data)[i]) * 0x100000001b3ULL;
    return digest;
}

/* Copies a value into space that is already there, and returns the place after it. */
static inline uint8_t *quarry_put(uint8_t *at, const void *value, size_t size) {
    memcpy(at, value, size);
    return at + size;
}
