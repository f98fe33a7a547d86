#include "statue/surface/surface.h"

#define MEMBER(name) offsetof(quarry_statue_def, name)

const quarry_option quarry_surface_options[] = {
    {"seed", QUARRY_OPTION_SEED, MEMBER(seed), "1", .value_name = "N",
     .help = "Another number gives another stone and another composition of cracks."},
    {"cracks", QUARRY_OPTION_CHOICE, MEMBER(cracks), .choices = "traced|fractures|scan|cells|none",
     .value_name = "KIND",
     .help = "How the stone is cracked: traced with --concept or --masks, and else fractures."},
    {"stone", QUARRY_OPTION_CHOICE, MEMBER(stone), "white",
     .choices = "white|black|green|bronze|sandstone", .value_name = "KIND",
     .help = "What the statue is made of."},
    {"stone-color", QUARRY_OPTION_COLOR, MEMBER(stone_color), .value_name = "COLOUR",
     .help = "Tint the stone with this colour; white marble's own is '#f2ede4'."},
    {"inlay-color", QUARRY_OPTION_COLOR, MEMBER(inlay_color), .value_name = "COLOUR",
     .help = "Give the inlays this colour rather than their kind's own."},
    {"particles", QUARRY_OPTION_SET, MEMBER(particles), "smoke,shards",
     .choices = "drift|bursts|smoke|shards", .value_name = "LIST",
     .help = "What the statue sheds. The dust behind it always stays."},
    {0},
};

const quarry_option quarry_camera_options[] = {
    {"orbit", QUARRY_OPTION_NUMBER, MEMBER(orbit), .min = -180, .max = 180, .value_name = "DEGREES",
     .help = "Rest the camera this far round the statue, to the right."},
    {"zoom", QUARRY_OPTION_NUMBER, MEMBER(zoom), .min = 0.1, .max = 50, .value_name = "TIMES",
     .help = "Magnify the statue in its frame."},
    {"center", QUARRY_OPTION_NUMBERS, MEMBER(center), .min = -4, .max = 4, .count = 2,
     .value_name = "X,Y", .help = "Bring this point to the middle; the edges lie at -1 and 1."},
    {0},
};

const quarry_option quarry_inlay_options[] = {
    {"inlay", QUARRY_OPTION_CHOICE, MEMBER(inlay), "obsidian",
     .choices = "obsidian|gold|kintsugi|ember", .value_name = "KIND",
     .help = "What fills the gaps, and what tracing looks for."},
    {0},
};

bool quarry_surface_check(const quarry_statue_def *def, quarry_job *job) {
    bool has_masks = def->concept_art || def->masks;
    if (def->cracks == QUARRY_CRACKS_TRACED && !has_masks)
        return quarry_fail(job, QUARRY_BAD_OPTION, "--cracks traced needs --concept or --masks");
    if (def->cracks != QUARRY_CRACKS_TRACED && def->cracks != QUARRY_CRACKS_AUTO && has_masks)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--concept and --masks give traced cracks; leave out --cracks");
    if (def->cracks == QUARRY_CRACKS_SCAN && !def->marble)
        return quarry_fail(job, QUARRY_BAD_OPTION, "--cracks scan needs a scan: --marble FOLDER");
    return quarry_layout_check(def, job);
}
