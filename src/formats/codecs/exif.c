/* EXIF is a TIFF file without a picture. libexif would read it, but is under the LGPL. */
#include "formats/codecs/exif.h"

enum {
    PREFIX_SIZE = 6,
    ORIENTATION_TAG = 0x0112,
    SHORT_TYPE = 3,
};

uint32_t quarry_tiff_number(quarry_span tiff, uint64_t offset, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size && offset + size <= tiff.size; i++)
        value = value << 8 | tiff.data[offset + (tiff.data[0] == 'M' ? i : size - 1 - i)];
    return value;
}

int quarry_exif_orientation(quarry_span block) {
    if (block.size >= PREFIX_SIZE && quarry_span_starts_with(block, "Exif"))
        block = (quarry_span){block.data + PREFIX_SIZE, block.size - PREFIX_SIZE};
    if (!quarry_span_starts_with(block, "II") && !quarry_span_starts_with(block, "MM"))
        return 0;
    uint64_t directory = quarry_tiff_number(block, 4, 4);
    uint32_t entry_count = quarry_tiff_number(block, directory, 2);
    for (uint32_t i = 0; i < entry_count; i++) {
        uint64_t entry = directory + 2 + (uint64_t)i * QUARRY_TIFF_ENTRY_SIZE;
        if (quarry_tiff_number(block, entry, 2) != ORIENTATION_TAG ||
            quarry_tiff_number(block, entry + 2, 2) != SHORT_TYPE)
            continue;
        uint32_t orientation = quarry_tiff_number(block, entry + 8, 2);
        return orientation <= 8 ? (int)orientation : 0;
    }
    return 0;
}
