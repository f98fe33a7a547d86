/* The options that `statue`, `render` and a page's CSS share. Each is a number of the scene by the
 * same name: --key-color, and --quarry-key-color in CSS, set "look.key_color" or "view.key_color".
 */
#pragma once

#include "base/options.h"
#include "scene/statue/look.h"

#include <quarry/look.h>

/* Fills a quarry_look_def. */
extern const quarry_option quarry_look_options[];

/* Stores those of the table's options that are not "auto", in the layer of that prefix. */
bool quarry_look_store(quarry_scene *scene, const char *layer, const quarry_option *table,
                       const void *def, quarry_job *job);
