#include "support/check.h"

#include <string.h>

void check_ok(bool ok, const quarry_job *job, const char *file, int line) {
    if (ok)
        return;
    print_error("failed with status %d: %s\n", job->status, job->message);
    _fail(file, line);
}

void check_failure(bool ok, quarry_job *job, quarry_status status, const char *words,
                   const char *file, int line) {
    if (ok || job->status != status || !strstr(job->message, words)) {
        print_error("expected status %d with \"%s\", got %d: %s\n", status, words, job->status,
                    ok ? "success" : job->message);
        _fail(file, line);
    }
    quarry_recover(job);
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (value >= low && value <= high)
        return;
    print_error("%s is %g, not from %g to %g\n", what, value, low, high);
    _fail(file, line);
}

void assert_survives_no_memory(bool (*attempt)(void *context, quarry_job *job), void *context) {
    long before = quarry_live_allocations();
    for (long allowed = 0;; allowed++) {
        quarry_job job = quarry_default_job();
        quarry_limit_allocations(allowed);
        bool ok = attempt(context, &job);
        quarry_limit_allocations(-1);
        assert_int_equal(quarry_live_allocations(), before);
        if (ok) {
            assert_true(allowed > 0);
            return;
        }
        assert_int_equal(job.status, QUARRY_NO_MEMORY);
    }
}
