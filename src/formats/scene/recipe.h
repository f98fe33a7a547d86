/* A recipe is a JSON object whose keys are a command's flags, with "version" beside them. */
#pragma once

#include "base/options.h"

enum {
    QUARRY_RECIPE_VERSION = 1,
    QUARRY_MOST_RECIPE_BYTES = 1 << 20,
};

/* Sets the options that the recipe names. A relative path is taken to lie in `folder`, which is
 * empty or ends in a slash. Texts that the definitions point to are kept in `texts`. */
bool quarry_recipe_apply(const quarry_option_group *groups, const void *json, size_t size,
                         const char *folder, quarry_scratch *texts, quarry_job *job);
bool quarry_recipe_read(const quarry_option_group *groups, const char *path, quarry_scratch *texts,
                        quarry_job *job);

/* The recipe of every option that has a value, with paths cut to their last name. Returns text for
 * quarry_free, such as a scene owns, or NULL. */
char *quarry_recipe_write(const quarry_option_group *groups, quarry_job *job);
