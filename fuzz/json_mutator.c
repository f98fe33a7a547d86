/* Changing bytes nearly always breaks JSON, and tests Jansson rather than Quarry. This changes one
 * value and keeps the syntax. What follows a zero byte is binary data, and is carried along. */
#include "base/job.h"
#include "base/random.h"

#include <jansson.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum {
    LONGEST_TEXT = 256,
    LONGEST_JSON = 1 << 16,
    PLAIN_MUTATIONS_IN = 4,
};

/* A member of an object, or with no key an item of an array. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} place;

typedef struct {
    quarry_random *random;
    uint32_t seen;
    place chosen;
} lottery;

static void enter(lottery *draw, place entry) {
    if (entry.parent && quarry_random_below(draw->random, ++draw->seen) == 0)
        draw->chosen = entry;
    for (size_t i = 0; i < json_array_size(entry.value); i++)
        enter(draw, (place){entry.value, json_array_get(entry.value, i), NULL, i});
    const char *key;
    json_t *member;
    json_object_foreach(entry.value, key, member) {
        enter(draw, (place){entry.value, member, key, 0});
    }
}

static place pick(json_t *root, quarry_random *random) {
    lottery draw = {.random = random};
    enter(&draw, (place){.value = root});
    return draw.chosen;
}

static json_t *nearby_value(const json_t *value, quarry_random *random) {
    static const double edges[] = {0,    1,    2,     3,     4,          5,    6,      -1,    0.5,
                                   5120, 5121, 5122,  5123,  5125,       5126, 65535,  1e-30, 1e15,
                                   1e38, 1e99, 1e300, 49999, 4294967295, 1e6,  0x1p32, 0x1p52};
    if (json_is_string(value)) {
        uint8_t text[LONGEST_TEXT] = {0};
        size_t size = strnlen(json_string_value(value), sizeof text);
        memcpy(text, json_string_value(value), size);
        return json_stringn((char *)text, LLVMFuzzerMutate(text, size, sizeof text));
    }
    double number = json_number_value(value) + quarry_random_below(random, 9) - 4;
    if (quarry_random_below(random, 2))
        number = edges[quarry_random_below(random, QUARRY_COUNT(edges))];
    bool is_whole = number > -0x1p60 && number < 0x1p60 && number == (double)(json_int_t)number;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static void mutate(json_t *root, quarry_random *random) {
    place target = pick(root, random);
    place donor = pick(root, random);
    if (!target.parent)
        return;
    uint32_t kind = quarry_random_below(random, 8);
    if (kind == 0 && target.key) {
        json_object_del(target.parent, target.key);
    } else if (kind == 0) {
        json_array_remove(target.parent, target.index);
    } else if (kind == 1 && target.key && donor.key) {
        json_object_set_new(target.parent, donor.key, json_deep_copy(donor.value));
    } else if (kind == 1) {
        json_array_append_new(target.parent, json_deep_copy(target.value));
    } else {
        json_t *value =
            kind == 2 ? json_deep_copy(donor.value) : nearby_value(target.value, random);
        if (target.key)
            json_object_set_new(target.parent, target.key, value);
        else
            json_array_set_new(target.parent, target.index, value);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    quarry_random random = quarry_random_start(seed, 0);
    size_t old_size = strnlen((const char *)data, size);
    json_t *root = quarry_random_below(&random, PLAIN_MUTATIONS_IN) > 0
                       ? json_loadb((const char *)data, old_size, 0, NULL)
                       : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, most);
    mutate(root, &random);
    static char text[LONGEST_JSON];
    size_t new_size = json_dumpb(root, text, sizeof text, JSON_COMPACT);
    json_decref(root);

    size_t tail = size - old_size;
    if (new_size > sizeof text || new_size + tail > most)
        return LLVMFuzzerMutate(data, size, most);
    memmove(data + new_size, data + old_size, tail);
    memcpy(data, text, new_size);
    return new_size + tail;
}
