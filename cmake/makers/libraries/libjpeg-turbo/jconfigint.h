/* What libjpeg-turbo's build would find of the compiler. */
#pragma once

#define BUILD "quarry"
#define FALLTHROUGH __attribute__((fallthrough));
#define HAVE_BUILTIN_CTZL
#define INLINE inline __attribute__((always_inline))
#define PACKAGE_NAME "libjpeg-turbo"
#define SIZEOF_SIZE_T 4
#define THREAD_LOCAL _Thread_local
#define VERSION "2"
