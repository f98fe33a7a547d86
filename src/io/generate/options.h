/* The tables of a quarry_generate_def, apart so that a command can take some and leave others. */
#pragma once

#include "base/options.h"

#include <quarry/generate.h>

/* The seed as --seed, and as --figure-seed for a command that has a seed of its own. */
extern const quarry_option quarry_generate_seed_options[];
extern const quarry_option quarry_figure_seed_options[];

/* The rest of what decides the model. */
extern const quarry_option quarry_generate_options[];

/* Never for a recipe: a file from someone else must not choose where a picture or a token goes. */
extern const quarry_option quarry_server_options[];

void quarry_generate_def_reset(quarry_generate_def *def);
bool quarry_generate_def_check(const quarry_generate_def *def, quarry_job *job);
