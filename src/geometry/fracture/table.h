/* Numbers that are found by keys of four numbers. A table starts as {0}. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint32_t parts[4];
} quarry_key;

typedef struct {
    struct quarry_table_entry *entries;
    size_t count, capacity;
} quarry_table;

/* Sets `*value` to the key's number. A new key is given the number that `*value` holds. */
bool quarry_table_add(quarry_table *table, quarry_key key, uint32_t *value, quarry_job *job);

/* UINT32_MAX if the key is not there. */
uint32_t quarry_table_find(const quarry_table *table, quarry_key key);

void quarry_table_release(quarry_table *table);
