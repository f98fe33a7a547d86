#include "geometry/fracture/table.h"

#include "base/random.h"

#include <string.h>

typedef struct quarry_table_entry {
    quarry_key key;
    uint32_t value_plus_one; /* 0 in an empty entry */
} entry;

static entry *entry_for(const quarry_table *table, quarry_key key) {
    const uint32_t *parts = key.parts;
    size_t at = quarry_hash(parts[0] * 0x9e3779b1u + parts[1] * 0x85ebca77u +
                            parts[2] * 0xc2b2ae3du + parts[3] * 0x27d4eb2fu);
    for (;; at++) {
        entry *here = &table->entries[at & (table->capacity - 1)];
        if (here->value_plus_one == 0 || memcmp(&here->key, &key, sizeof key) == 0)
            return here;
    }
}

static bool grow(quarry_table *table, quarry_job *job) {
    quarry_table larger = {.count = table->count,
                           .capacity = table->capacity ? 4 * table->capacity : 1024};
    larger.entries = quarry_alloc(larger.capacity, sizeof(entry), job);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].value_plus_one)
            *entry_for(&larger, table->entries[i].key) = table->entries[i];
    quarry_free(table->entries);
    *table = larger;
    return true;
}

bool quarry_table_add(quarry_table *table, quarry_key key, uint32_t *value, quarry_job *job) {
    if (2 * table->count >= table->capacity && !grow(table, job))
        return false;
    entry *found = entry_for(table, key);
    if (found->value_plus_one == 0) {
        *found = (entry){key, *value + 1};
        table->count++;
    }
    *value = found->value_plus_one - 1;
    return true;
}

uint32_t quarry_table_find(const quarry_table *table, quarry_key key) {
    return table->capacity ? entry_for(table, key)->value_plus_one - 1 : UINT32_MAX;
}

void quarry_table_release(quarry_table *table) {
    quarry_free(table->entries);
    *table = (quarry_table){0};
}
