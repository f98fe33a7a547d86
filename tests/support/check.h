/* cmocka, and the assertions that many tests share. */
#pragma once

#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Starts a test, which has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* A call that takes `job` must succeed; if not, its message is shown. */
#define assert_ok(call, job) check_ok((call), (job), __FILE__, __LINE__)
/* It must fail with this status, and a message that holds `words`. The job is then usable again. */
#define assert_fails(call, job, status, words)                                                     \
    check_failure((call), (job), (status), (words), __FILE__, __LINE__)
#define assert_between(value, low, high)                                                           \
    check_between((value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, slack)                                                        \
    assert_between(value, (expected) - (slack), (expected) + (slack))

void check_ok(bool ok, const quarry_job *job, const char *file, int line);
void check_failure(bool ok, quarry_job *job, quarry_status status, const char *words,
                   const char *file, int line);
void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);

/* Runs `attempt` with each allocation failing in turn, until it succeeds. It must free all that it
 * made either way, and fail with QUARRY_NO_MEMORY alone. */
void assert_survives_no_memory(bool (*attempt)(void *context, quarry_job *job), void *context);
