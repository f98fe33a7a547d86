#include "rock/sculpt/options.h"

#include "rock/sculpt/icosphere.h"
#include "rock/sculpt/shape.h"

#define MEMBER(name) offsetof(quarry_rock_def, name)

const quarry_option quarry_rock_kind_options[] = {
    {"preset", QUARRY_OPTION_CHOICE, MEMBER(preset), "boulder", .choices = QUARRY_PRESET_CHOICES,
     .value_name = "NAME", .help = "The kind of stone."},
    {"size", QUARRY_OPTION_NUMBER, MEMBER(metres), .min = QUARRY_SMALLEST_ROCK,
     .max = QUARRY_LARGEST_ROCK, .value_name = "METRES", .help = "The rock's longest side."},
    {0},
};

const quarry_option quarry_rock_paint_options[] = {
    {"seed", QUARRY_OPTION_SEED, MEMBER(seed), "1", .value_name = "N", .help = "Which rock."},
    {"cuts", QUARRY_OPTION_INTEGER, MEMBER(cuts), .max = QUARRY_MOST_CUTS, .value_name = "N",
     .help = "How many broad faces are broken off."},
    {"roughness", QUARRY_OPTION_NUMBER, MEMBER(roughness), "1", .max = 2.0, .value_name = "FACTOR",
     .help = "Scales the preset's lumps, cracks, chips and grain."},
    {"moss", QUARRY_OPTION_NUMBER, MEMBER(moss), .max = 1.0, .value_name = "AMOUNT",
     .help = "Moss on the upward faces."},
    {"dust", QUARRY_OPTION_NUMBER, MEMBER(dust), .max = 1.0, .value_name = "AMOUNT",
     .help = "Dust near the ground."},
    {0},
};

const quarry_option quarry_rock_mesh_options[] = {
    {"detail", QUARRY_OPTION_INTEGER, MEMBER(detail), "5", .min = 1, .max = QUARRY_FINEST_LEVEL,
     .value_name = "LEVEL", .help = "The sculpt's fineness: 20,480 triangles at level 5.",
     .why = "triangles quadruple with each level, and level 9 has 5,242,880"},
    {"any-side", QUARRY_OPTION_FLAG, MEMBER(any_side), "false",
     .help = "A rock to turn any way up: a full underside, a centred pivot, no moss or dust."},
    {0},
};

bool quarry_check_rock_def(const quarry_rock_def *def, quarry_job *job) {
    return quarry_options_check(quarry_rock_kind_options, def, job) &&
           quarry_options_check(quarry_rock_paint_options, def, job) &&
           quarry_options_check(quarry_rock_mesh_options, def, job);
}
