/* What Emscripten's C library leaves to JavaScript, and the libraries need. */
#include <sys/time.h>
#include <time.h>

/* setjmp's code returns a second value through these. Later Emscriptens have their own. */
static _Thread_local int second_result;

__attribute__((weak)) int getTempRet0(void) {
    return second_result;
}

__attribute__((weak)) void setTempRet0(int value) {
    second_result = value;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    TIMESPEC_TO_TIMEVAL(now, &exact);
    return 0;
}

time_t time(time_t *copy) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return copy ? (*copy = now.tv_sec) : now.tv_sec;
}

/* Qhull times its stages with this, and libzip converts its members' dates with the rest.
 * Quarry reads neither. */
clock_t clock(void) {
    return (clock_t)-1;
}

time_t __wrap_mktime(struct tm *date) {
    (void)date;
    return 0;
}

struct tm *__wrap_localtime_r(const time_t *restrict moment, struct tm *restrict date) {
    (void)moment;
    *date = (struct tm){.tm_year = 80, .tm_mday = 1};
    return date;
}

struct tm *__wrap_localtime(const time_t *moment) {
    static _Thread_local struct tm date;
    return __wrap_localtime_r(moment, &date);
}
