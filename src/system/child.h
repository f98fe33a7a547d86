/* Another program, which is fed through its standard input. No shell takes part. */
#pragma once

#include "base/bytes.h"

typedef struct quarry_child quarry_child;

/* `words` ends with NULL, and the first is looked for on the PATH. Returns NULL with errno set. */
quarry_child *quarry_child_start(const char *const *words);

/* False once the program has stopped reading. */
bool quarry_child_write(quarry_child *child, quarry_span bytes);

/* Ends its input, waits for it and frees it. Returns whether it succeeded, and gives the start of
 * what it printed on standard error. */
bool quarry_child_finish(quarry_child *child, char *complaint, size_t size);

/* Ends the program at once, and frees it. `child` may be NULL. */
void quarry_child_stop(quarry_child *child);
