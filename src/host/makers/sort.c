/* A merge sort, as glibc has. musl's smoothsort is slower, and leaves equal items in another order,
 * after which the two builds would make different meshes. */
#include <stdlib.h>
#include <string.h>

typedef int comparison(const void *, const void *);

void __real_qsort(void *items, size_t count, size_t size, comparison *compare);

/* Inlined, so that each size copies its items without a call. */
static inline __attribute__((always_inline)) void merge(char *into, const char *left,
                                                        const char *middle, const char *end,
                                                        size_t size, comparison *compare) {
    const char *right = middle;
    for (; left < middle && right < end; into += size) {
        const char **first = compare(left, right) <= 0 ? &left : &right;
        memcpy(into, *first, size);
        *first += size;
    }
    memcpy(into, left, (size_t)(middle - left));
    memcpy(into + (middle - left), right, (size_t)(end - right));
}

/* Both arrays hold the same items at first, and `into` ends sorted. */
static void sort(char *into, char *spare, size_t count, size_t size, comparison *compare) {
    if (count < 2)
        return;
    size_t half = count / 2;
    sort(spare, into, half, size, compare);
    sort(spare + half * size, into + half * size, count - half, size, compare);
    const char *middle = spare + half * size, *end = spare + count * size;
    if (size == 4)
        merge(into, spare, middle, end, 4, compare);
    else if (size == 8)
        merge(into, spare, middle, end, 8, compare);
    else
        merge(into, spare, middle, end, size, compare);
}

void __wrap_qsort(void *items, size_t count, size_t size, comparison *compare) {
    char *spare = count > 1 ? malloc(count * size) : NULL;
    if (spare)
        sort(items, memcpy(spare, items, count * size), count, size, compare);
    else
        __real_qsort(items, count, size, compare);
    free(spare);
}
