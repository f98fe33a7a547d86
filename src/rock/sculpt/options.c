#include "rock/sculpt/options.h"

#include "rock/sculpt/icosphere.h"
#include "rock/sculpt/shape.h"

#define MEMBER(name) offsetof(quarry_rock_def, name)

static const float MOST_SLENDERNESS = 40.0f;

const quarry_option quarry_rock_kind_options[] = {
    {"preset", QUARRY_OPTION_CHOICE, MEMBER(preset), "boulder", .choices = QUARRY_PRESET_CHOICES,
     .value_name = "NAME", .help = "The kind of stone."},
    {"size", QUARRY_OPTION_NUMBER, MEMBER(metres), .min = QUARRY_SMALLEST_ROCK,
     .max = QUARRY_LARGEST_ROCK, .value_name = "METRES", .help = "The rock's longest side."},
    {0},
};

const quarry_option quarry_rock_paint_options[] = {
    {"seed", QUARRY_OPTION_SEED, MEMBER(seed), "1", .value_name = "N", .help = "Which rock."},
    {"extent", QUARRY_OPTION_NUMBERS, MEMBER(extent), .min = QUARRY_SMALLEST_ROCK,
     .max = QUARRY_LARGEST_ROCK, .count = 3, .value_name = "X,Y,Z",
     .help = "The rock's width, height and depth in metres, in place of --size."},
    {"cuts", QUARRY_OPTION_INTEGER, MEMBER(cuts), .max = QUARRY_MOST_CUTS, .value_name = "N",
     .help = "How many broad faces are broken off."},
    {"roughness", QUARRY_OPTION_NUMBER, MEMBER(roughness), "1", .max = 2.0, .value_name = "FACTOR",
     .help = "Scales the preset's lumps, cracks, chips and grain."},
    {"colors", QUARRY_OPTION_COLOR, MEMBER(colors), .count = 3, .value_name = "COLOUR,...",
     .help = "The stone's own colour; or its light and dark ones, and then that of its stains."},
    {"moss", QUARRY_OPTION_NUMBER, MEMBER(moss), .max = 1.0, .value_name = "AMOUNT",
     .help = "Moss on the upward faces."},
    {"moss-color", QUARRY_OPTION_COLOR, MEMBER(moss_color), .value_name = "COLOUR",
     .help = "The moss's colour."},
    {"dust", QUARRY_OPTION_NUMBER, MEMBER(dust), .max = 1.0, .value_name = "AMOUNT",
     .help = "Dust near the ground."},
    {"dust-color", QUARRY_OPTION_COLOR, MEMBER(dust_color), .value_name = "COLOUR",
     .help = "The dust's colour."},
    {"lichen", QUARRY_OPTION_NUMBER, MEMBER(lichen), .max = 1.0, .value_name = "AMOUNT",
     .help = "Crusts of lichen."},
    {"lichen-color", QUARRY_OPTION_COLOR, MEMBER(lichen_color), .value_name = "COLOUR",
     .help = "The colour of all the lichen."},
    {"snow", QUARRY_OPTION_NUMBER, MEMBER(snow), "0", .max = 1.0, .value_name = "AMOUNT",
     .help = "Snow on the upward faces."},
    {"snow-color", QUARRY_OPTION_COLOR, MEMBER(snow_color), .value_name = "COLOUR",
     .help = "The snow's colour."},
    {"wet", QUARRY_OPTION_NUMBER, MEMBER(wet), "0", .max = 1.0, .value_name = "AMOUNT",
     .help = "How far up the stone is wet: dark and glossy."},
    {"wet-color", QUARRY_OPTION_COLOR, MEMBER(wet_color), .value_name = "COLOUR",
     .help = "Multiplies the colour of wet stone."},
    {"texture-set-size", QUARRY_OPTION_NUMBER, MEMBER(texture_set_size), "2", 0.05, 100,
     .value_name = "METRES", .help = "The width of one repeat of --texture-set."},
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

bool quarry_check_rock_extent(const quarry_rock_def *def, quarry_job *job) {
    const float *sides = def->extent.values;
    if (def->extent.count == 0)
        return true;
    if (!isnan(def->metres))
        return quarry_fail(job, QUARRY_BAD_OPTION, "give either --size or --extent, not both");
    if (max(sides[0], max(sides[1], sides[2])) >
        MOST_SLENDERNESS * min(sides[0], min(sides[1], sides[2])))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--extent's longest side may be %g times its shortest at most; make a "
                           "longer rock in parts",
                           MOST_SLENDERNESS);
    return true;
}

static bool is_picture(const quarry_picture *picture) {
    return picture->rgba && picture->width > 0 && picture->height > 0;
}

static bool check_scan(const quarry_rock_scan *scan, quarry_job *job) {
    if (!scan || (is_picture(&scan->color) && (!scan->normal.rgba || is_picture(&scan->normal)) &&
                  (!scan->roughness.rgba || is_picture(&scan->roughness))))
        return true;
    return quarry_fail(job, QUARRY_BAD_OPTION, "the texture set has no colour, or an empty map");
}

bool quarry_check_rock_def(const quarry_rock_def *def, quarry_job *job) {
    return quarry_options_check(quarry_rock_kind_options, def, job) &&
           quarry_options_check(quarry_rock_paint_options, def, job) &&
           quarry_options_check(quarry_rock_mesh_options, def, job) &&
           quarry_check_rock_extent(def, job) && check_scan(def->texture_set, job);
}
