/* A folder that any static host can serve: a page, a scene, its poster and the web runtime. */
#pragma once

#include "system/file.h"

/* One file of the runtime. "index.html" is a template, with {{names}} where the words go. */
typedef struct {
    const char *kind; /* of the scenes that need it */
    const char *name;
    quarry_span bytes;
} quarry_site_file;

typedef struct {
    const quarry_site_file *runtime; /* ends with an entry of no name */
    const char *kind;
    quarry_span scene, poster;
    const char *title, *alt, *lead; /* plain UTF-8 text */
    const char *home;               /* an address, or NULL */
} quarry_site;

/* The files appear together or not at all, and others in the folder stay. */
bool quarry_site_write(const quarry_site *site, const char *folder, quarry_job *job);
