#include "support.h"

#include "formats/scene/recipe.h"
#include "jobs/statue/statue.h"

static bool apply(const quarry_option_group *groups, quarry_span text, quarry_scratch *texts,
                  quarry_job *job) {
    for (const quarry_option_group *group = groups; group->table; group++)
        quarry_options_reset(group->table, group->def);
    return quarry_recipe_apply(groups, text.data, text.size, "recipes/", texts, job);
}

/* A recipe that was accepted is written as one that is accepted too. */
static bool apply_twice(const quarry_option_group *groups, quarry_span text, quarry_job *job) {
    quarry_scratch texts = {0};
    bool ok = apply(groups, text, &texts, job);
    char *written = ok ? quarry_recipe_write(groups, job) : NULL;
    REQUIRE(!ok || (written && apply(groups, quarry_span_of_text(written), &texts, job)));
    quarry_free(written);
    quarry_scratch_free(&texts);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_statue_def statue = {0};
    const quarry_option_group groups[] = {QUARRY_STATUE_GROUPS(&statue), {0}};
    quarry_job job = fuzz_begin();
    return fuzz_end(apply_twice(groups, (quarry_span){data, size}, &job), &job);
}
