/* C libraries round these functions differently, and one bit is enough to break a statue into other
 * pieces. Rounded from double precision, they agree in glibc and in WebAssembly's musl. They stand
 * in for the C library's own within Quarry, and are not exported. expf, logf and powf need no such
 * care: both libraries have Arm's. */
#include <math.h>

#define FROM_DOUBLE(name)                                                                          \
    __attribute__((visibility("hidden"))) float name##f(float x) {                                 \
        return (float)name((double)x);                                                             \
    }

FROM_DOUBLE(sin)
FROM_DOUBLE(cos)
FROM_DOUBLE(tan)
FROM_DOUBLE(asin)
FROM_DOUBLE(acos)
FROM_DOUBLE(atan)
FROM_DOUBLE(tanh)
FROM_DOUBLE(cbrt)

__attribute__((visibility("hidden"))) float atan2f(float y, float x) {
    return (float)atan2((double)y, (double)x);
}

__attribute__((visibility("hidden"))) float hypotf(float x, float y) {
    return (float)sqrt((double)x * x + (double)y * y);
}

/* GCC joins a sinf and a cosf into this. */
__attribute__((visibility("hidden"))) void sincosf(float x, float *sine, float *cosine) {
    double exact[2];
    sincos((double)x, &exact[0], &exact[1]);
    *sine = (float)exact[0];
    *cosine = (float)exact[1];
}
