/* Stands in for libFuzzer in the ordinary tests: runs a target on each file of a folder, whole, cut
 * off at a spread of places, and with a seeded choice of bytes changed. */
#include "support.h"

#include "base/random.h"
#include "formats/common/limits.h"

#include <stdio.h>

enum {
    VARIANTS = 24
};

/* A copy of the exact size, so that the address sanitizer sees a read past its end. */
static void run_copy(const quarry_bytes *file, size_t size, quarry_random *damage) {
    uint8_t *copy = quarry_duplicate(file->data, size, 1, NULL);
    REQUIRE(copy != NULL);
    if (damage) {
        size_t place = quarry_random_below(damage, (uint32_t)size);
        copy[place] ^= 1 << quarry_random_below(damage, 8);
    }
    LLVMFuzzerTestOneInput(copy, size);
    quarry_free(copy);
}

static void replay(const char *path, quarry_job *job) {
    fprintf(stderr, "%s\n", path);
    quarry_bytes file;
    REQUIRE(quarry_file_read(&file, path, QUARRY_ANY_SIZE, job));
    run_copy(&file, file.size, NULL);
    quarry_random random = quarry_random_start(1, 0);
    for (size_t i = 0; i < VARIANTS; i++) {
        run_copy(&file, file.size * i / VARIANTS, NULL);
        run_copy(&file, file.size, &random);
    }
    quarry_bytes_free(&file);
}

int main(int count, char **words) {
    quarry_job job = quarry_default_job();
    quarry_listing listing;
    REQUIRE(count == 2 && quarry_list_folder(&listing, words[1], &job));
    REQUIRE(listing.count > 0);
    for (size_t i = 0; i < listing.count; i++) {
        char *path = quarry_path_join(words[1], listing.names[i], &job);
        replay(path, &job);
        quarry_free(path);
    }
    quarry_listing_release(&listing);
    return 0;
}
