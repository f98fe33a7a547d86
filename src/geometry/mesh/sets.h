/* Disjoint sets of the numbers below a count. Each set's root is its lowest member, so the result
 * does not depend on the order of the joins. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline void quarry_sets_reset(uint32_t *parents, size_t count) {
    for (size_t i = 0; i < count; i++)
        parents[i] = (uint32_t)i;
}

static inline uint32_t quarry_sets_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void quarry_sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = quarry_sets_root(parents, a);
    b = quarry_sets_root(parents, b);
    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

/* Replaces each member's parent by the number of its set, counted in order of the roots. Returns
 * how many sets there are. */
static inline size_t quarry_sets_number(uint32_t *parents, size_t count) {
    size_t sets = 0;
    for (size_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? (uint32_t)sets++ : parents[parents[i]];
    return sets;
}
