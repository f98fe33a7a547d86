/* write_figure OUT.obj WORD...: saves a synthetic figure for the tests that are scripts. */
#include "formats/mesh/mesh_file.h"
#include "support/figures.h"

#include <stdio.h>
#include <string.h>

static bool has_word(char **words, const char *word) {
    for (; *words; words++)
        if (strcmp(*words, word) == 0)
            return true;
    return false;
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    char **words = arguments + 2;
    test_figure_def def = {
        .beard = has_word(words, "beard"),
        .crown = has_word(words, "crown"),
        .long_hair = has_word(words, "hair"),
        .robe = has_word(words, "robe"),
        .faceless = has_word(words, "faceless"),
    };
    static const char *const kinds[] = {"whole", "bust", "socle", "head"};
    for (size_t kind = 0; kind < QUARRY_COUNT(kinds); kind++)
        if (has_word(words, kinds[kind]))
            def.kind = (test_figure_kind)kind;
    if (has_word(words, "t-pose"))
        def.arm_lift = 65.0f;
    if (has_word(words, "hands-up"))
        def.arm_lift = 135.0f;
    if (has_word(words, "fine"))
        def.cell = 0.005f;

    quarry_job job = quarry_default_job();
    quarry_mesh mesh = test_figure(def);
    bool ok = quarry_mesh_write(&mesh, arguments[1], &job);
    if (!ok)
        fprintf(stderr, "%s\n", job.message);
    quarry_mesh_release(&mesh);
    return ok ? 0 : 1;
}
