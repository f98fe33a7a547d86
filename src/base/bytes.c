#include "base/bytes.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

uint8_t *quarry_bytes_extend(quarry_bytes *bytes, size_t size, quarry_job *job) {
    if (size >= SIZE_MAX - bytes->size) {
        quarry_fail_memory(job);
        return NULL;
    }
    if (!quarry_reserve(&bytes->data, &bytes->capacity, bytes->size + size + 1, 1, job))
        return NULL;
    uint8_t *added = bytes->data + bytes->size;
    memset(added, 0, size + 1);
    bytes->size += size;
    return added;
}

bool quarry_bytes_append(quarry_bytes *bytes, const void *data, size_t size, quarry_job *job) {
    uint8_t *added = quarry_bytes_extend(bytes, size, job);
    if (added && size > 0)
        memcpy(added, data, size);
    return added != NULL;
}

bool quarry_bytes_print(quarry_bytes *bytes, quarry_job *job, const char *format, ...) {
    locale_t callers_locale = uselocale(quarry_c_locale());
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    char *added = (char *)quarry_bytes_extend(bytes, length, job);
    if (added && length < sizeof line) {
        memcpy(added, line, length + 1);
    } else if (added) {
        va_start(arguments, format);
        vsnprintf(added, length + 1, format, arguments);
        va_end(arguments);
    }
    uselocale(callers_locale);
    return added != NULL;
}

void quarry_bytes_free(quarry_bytes *bytes) {
    quarry_free(bytes->data);
    *bytes = (quarry_bytes){0};
}
