/* Guo and Hall, "Parallel thinning with two-subiteration algorithms", 1989, over a list of the
 * set's pixels. */
#include "image/skeleton.h"

#include "base/maths.h"

#include <string.h>

static bool is_removable(const uint8_t *pixel, ptrdiff_t width, bool second_pass) {
    bool north = pixel[-width], north_east = pixel[1 - width], east = pixel[1];
    bool south_east = pixel[width + 1], south = pixel[width], south_west = pixel[width - 1];
    bool west = pixel[-1], north_west = pixel[-width - 1];

    int crossings = (!north && (north_east || east)) + (!east && (south_east || south)) +
                    (!south && (south_west || west)) + (!west && (north_west || north));
    int pairs =
        (north_west || north) + (north_east || east) + (south_east || south) + (south_west || west);
    int other_pairs =
        (north || north_east) + (east || south_east) + (south || south_west) + (west || north_west);
    int neighbours = pairs < other_pairs ? pairs : other_pairs;
    bool is_sheltered = second_pass ? (south || south_west || !north_west) && west
                                    : (north || north_east || !south_east) && east;
    return crossings == 1 && neighbours >= 2 && neighbours <= 3 && !is_sheltered;
}

static void clear_border(quarry_byte_image *set) {
    size_t width = set->width, area = quarry_byte_image_area(set);
    memset(set->values, 0, width);
    memset(set->values + area - width, 0, width);
    for (size_t start = 0; start < area; start += width)
        set->values[start] = set->values[start + width - 1] = 0;
}

/* Moves the pixels that go to the end of the list, clears them, and returns how many stay. */
static size_t peel(quarry_byte_image *set, uint32_t *pixels, size_t count, bool second_pass) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = pixels[i];
        if (!is_removable(set->values + pixel, set->width, second_pass)) {
            pixels[i] = pixels[kept];
            pixels[kept++] = pixel;
        }
    }
    for (size_t i = kept; i < count; i++)
        set->values[pixels[i]] = 0;
    return kept;
}

bool quarry_thin(quarry_byte_image *set, quarry_job *job) {
    clear_border(set);
    size_t count;
    uint32_t *pixels = quarry_byte_image_list(set, &count, job);
    if (!pixels)
        return false;
    for (size_t before = count + 1; count < before;) {
        before = count;
        count = peel(set, pixels, count, false);
        count = peel(set, pixels, count, true);
    }
    quarry_free(pixels);
    return true;
}

bool quarry_skeletonize_tile(quarry_byte_image *set, int margin, quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_byte_image wide;
    bool ok = quarry_scratch_byte_image(&scratch, &wide, set->width + 2 * margin,
                                        set->height + 2 * margin, job);
    for (int y = 0; ok && y < wide.height; y++) {
        const uint8_t *row =
            set->values + (size_t)quarry_wrap(y - margin, set->height) * set->width;
        for (int x = 0; x < wide.width; x++)
            wide.values[(size_t)y * wide.width + x] = row[quarry_wrap(x - margin, set->width)];
    }
    ok = ok && quarry_thin(&wide, job);
    for (size_t y = 0; ok && y < (size_t)set->height; y++)
        memcpy(set->values + y * set->width, wide.values + (y + margin) * wide.width + margin,
               set->width);
    quarry_scratch_free(&scratch);
    return ok;
}
