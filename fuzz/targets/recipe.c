#include "support.h"

#include "api/statue.h"
#include "io/recipe.h"

/* A recipe that was accepted is written as one that is accepted too. */
static bool apply_twice(const quarry_option_group *groups, quarry_span text, quarry_job *job) {
    for (const quarry_option_group *group = groups; group->table; group++)
        quarry_options_reset(group->table, group->def);
    quarry_scratch texts = {0};
    bool ok = quarry_recipe_apply(groups, text.data, text.size, "recipes/", &texts, job);
    char *written = ok ? quarry_recipe_write(groups, job) : NULL;
    REQUIRE(!ok ||
            (written && quarry_recipe_apply(groups, written, strlen(written), "", &texts, job)));
    quarry_free(written);
    quarry_scratch_free(&texts);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_statue_def statue = {.size = sizeof statue};
    const quarry_option_group groups[] = {QUARRY_STATUE_GROUPS(&statue), {0}};
    quarry_job job = fuzz_begin();
    return fuzz_end(apply_twice(groups, (quarry_span){data, size}, &job), &job);
}
