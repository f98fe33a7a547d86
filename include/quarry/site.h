/* The page that is written around a scene. */
#ifndef QUARRY_SITE_H
#define QUARRY_SITE_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All are plain UTF-8 text. NULL gives words that suit the kind of scene, and no link. */
typedef struct quarry_site_def {
    const char *title; /* the headline */
    const char *alt;   /* describes the picture to those who can't see it */
    const char *home;  /* the address that the page links back to */
} quarry_site_def;

/* Full. */
QUARRY_API quarry_site_def quarry_default_site_def(void);

#ifdef __cplusplus
}
#endif
#endif
