/* `quarry statue`. It is apart from statue.c because it may call a server, which libquarry never
 * does. */
#pragma once

#include "jobs/generate/options.h"
#include "jobs/statue/statue.h"

#include <quarry/site.h>

typedef struct {
    const char *figure; /* a mesh file or, with `generate`, a picture */
    const char *output; /* a scene file or a site's folder */
    const quarry_statue_def *def;
    const quarry_site_def *site;
    const quarry_generate_def *generate; /* NULL unless the user asked for an upload */
    const quarry_option_group *recipe;   /* the options to store in the scene */
} quarry_statue_request;

/* Everything that can be checked is, before the upload and the long work. */
bool quarry_statue_write(quarry_statue_report *report, const quarry_statue_request *request,
                         quarry_job *job);
