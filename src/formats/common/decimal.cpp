#include "formats/common/decimal.h"

#include <fast_float/fast_float.h>

const uint8_t *quarry_read_double(const uint8_t *start, const uint8_t *end, double *value) {
    const char *first = reinterpret_cast<const char *>(start + (start < end && *start == '+'));
    const char *last = reinterpret_cast<const char *>(end);
    auto read = fast_float::from_chars(first, last, *value);
    // Blanks part the numbers of mesh formats, so a comma before a digit is a decimal one.
    if (last - read.ptr > 1 && read.ptr[0] == ',' && read.ptr[1] >= '0' && read.ptr[1] <= '9') {
        const fast_float::parse_options comma(fast_float::chars_format::general, ',');
        read = fast_float::from_chars_advanced(first, last, *value, comma);
    }
    return read.ec == std::errc::invalid_argument ? nullptr
                                                  : reinterpret_cast<const uint8_t *>(read.ptr);
}
