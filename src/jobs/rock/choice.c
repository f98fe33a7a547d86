#include "jobs/rock/choice.h"

#include "base/random.h"
#include "base/text.h"
#include "rock/sculpt/options.h"

#include <math.h>

#define MEMBER(name) offsetof(quarry_rock_choice, name)

/* A size from a range is a round number, so that it can be typed again. */
static const double SIZE_STEPS_PER_METRE = 1000.0;

const quarry_option quarry_rock_choice_options[] = {
    {"preset", QUARRY_OPTION_SET, MEMBER(presets), "boulder", .choices = QUARRY_PRESET_CHOICES,
     .fewest = 1, .value_name = "NAME,...",
     .help = "The kind of stone; seeds take turns among several."},
    {"size", QUARRY_OPTION_NUMBERS, MEMBER(sizes), .min = QUARRY_SMALLEST_ROCK,
     .max = QUARRY_LARGEST_ROCK, .count = 2, .fewest = 1, .value_name = "METRES[,METRES]",
     .help = "The rock's longest side, or the range that each seed picks it from."},
    {"count", QUARRY_OPTION_INTEGER, MEMBER(count), "1", 1, QUARRY_MOST_PACK_ROCKS,
     .value_name = "N", .help = "Make a pack of this many consecutive seeds, from --seed."},
    {"seeds", QUARRY_OPTION_TEXT, MEMBER(seeds), .value_name = "N,N,...",
     .help = "Make a pack of these seeds."},
    {"format", QUARRY_OPTION_CHOICE, MEMBER(format), .choices = "glb|obj|stl|ply",
     .value_name = "NAME", .help = "The format of a pack's files; GLB unless given."},
    {0},
};

static bool take_seeds(quarry_seed_list *list, const double *numbers, int count, quarry_job *job) {
    for (int i = 0; i < count; i++) {
        if (numbers[i] < 0.0 || numbers[i] > UINT32_MAX || numbers[i] != floor(numbers[i]))
            return quarry_fail(job, QUARRY_BAD_OPTION,
                               "--seeds takes whole numbers from 0 to %u, not %g", UINT32_MAX,
                               numbers[i]);
        bool is_new = true;
        for (int j = 0; is_new && j < list->count; j++)
            is_new = list->seeds[j] != (uint32_t)numbers[i];
        if (is_new)
            list->seeds[list->count++] = (uint32_t)numbers[i];
    }
    return true;
}

static bool parse_seeds(quarry_seed_list *list, const char *text, quarry_job *job) {
    double *numbers = quarry_alloc(QUARRY_MOST_PACK_ROCKS, sizeof *numbers, job);
    if (!numbers)
        return false;
    int count = quarry_parse_numbers(text, numbers, QUARRY_MOST_PACK_ROCKS);
    bool ok = count > 0
                  ? take_seeds(list, numbers, count, job)
                  : quarry_fail(job, QUARRY_BAD_OPTION,
                                "--seeds takes up to %d numbers parted by commas, as in 3,7,19",
                                QUARRY_MOST_PACK_ROCKS);
    quarry_free(numbers);
    return ok;
}

static bool check_choice(const quarry_rock_choice *choice, uint32_t first, quarry_job *job) {
    if (choice->sizes.count == 2 && choice->sizes.values[0] > choice->sizes.values[1])
        return quarry_fail(job, QUARRY_BAD_OPTION, "--size takes the smaller end of a range first");
    if (choice->seeds && choice->count > 1)
        return quarry_fail(job, QUARRY_BAD_OPTION, "give either --seeds or --count, not both");
    if (first > UINT32_MAX - (uint32_t)(choice->count - 1))
        return quarry_fail(job, QUARRY_BAD_OPTION, "--count runs past the last seed, %u",
                           UINT32_MAX);
    return true;
}

bool quarry_list_seeds(quarry_seed_list *list, const quarry_rock_choice *choice, uint32_t first,
                       quarry_job *job) {
    if (!check_choice(choice, first, job))
        return false;
    size_t room = choice->seeds ? QUARRY_MOST_PACK_ROCKS : (size_t)choice->count;
    list->seeds = quarry_alloc(room, sizeof *list->seeds, job);
    if (!list->seeds)
        return false;
    if (choice->seeds)
        return parse_seeds(list, choice->seeds, job);
    for (list->count = 0; list->count < choice->count; list->count++)
        list->seeds[list->count] = first + (uint32_t)list->count;
    return true;
}

void quarry_choose_rock(quarry_rock_def *rock, const quarry_rock_choice *choice, uint32_t seed) {
    rock->seed = seed;
    uint32_t presets = choice->presets;
    for (uint32_t turn = seed % (uint32_t)__builtin_popcount(presets); turn > 0; turn--)
        presets &= presets - 1;
    rock->preset = (quarry_preset)__builtin_ctz(presets);

    const float *sizes = choice->sizes.values;
    rock->metres = choice->sizes.count > 0 ? sizes[0] : NAN;
    if (choice->sizes.count == 2) {
        double metres = sizes[0] + (sizes[1] - sizes[0]) * quarry_hash_unit(quarry_hash(~seed));
        metres = round(metres * SIZE_STEPS_PER_METRE) / SIZE_STEPS_PER_METRE;
        rock->metres = fminf(fmaxf((float)metres, sizes[0]), sizes[1]);
    }
}
