#include "jobs/generate/options.h"

#include <math.h>

#define MEMBER(name) offsetof(quarry_generate_def, name)
#define SEED_RANGE .fallback = "0", .max = INT32_MAX, .value_name = "N"
#define FOR_EACH_STAGE .count = 3, .fewest = 1, .value_name = "N[,N,N]"

const quarry_option quarry_generate_seed_options[] = {
    {"seed", QUARRY_OPTION_INTEGER, MEMBER(seed), SEED_RANGE,
     .help = "Another seed gives another figure from the same picture."},
    {0},
};

const quarry_option quarry_figure_seed_options[] = {
    {"figure-seed", QUARRY_OPTION_INTEGER, MEMBER(seed), SEED_RANGE,
     .help = "Another seed generates another figure from the same picture."},
    {0},
};

const quarry_option quarry_generate_options[] = {
    {"resolution", QUARRY_OPTION_CHOICE, MEMBER(resolution), "1024", .choices = "512|1024|1536",
     .help = "Voxels across the generated figure."},
    {"faces", QUARRY_OPTION_INTEGER, MEMBER(faces), "500000", 100000, 1000000, .value_name = "N",
     .help = "Triangles in the generated figure, its inner wall included."},
    {"texture", QUARRY_OPTION_CHOICE, MEMBER(texture), "2048", .choices = "1024|2048|3072|4096",
     .help = "Pixels across the generated figure's textures."},
    {"steps", QUARRY_OPTION_NUMBERS, MEMBER(steps), "12", 1, 50, FOR_EACH_STAGE,
     .help = "Sampling steps, for all stages or for structure, shape and texture."},
    {"guidance", QUARRY_OPTION_NUMBERS, MEMBER(guidance), "7.5,7.5,1", 1, 10, FOR_EACH_STAGE,
     .help = "How closely each stage follows the picture."},
    {"guidance-rescale", QUARRY_OPTION_NUMBERS, MEMBER(guidance_rescale), "0.7,0.5,0", 0, 1,
     FOR_EACH_STAGE, .help = "How far each stage tempers strong guidance."},
    {"time-rescale", QUARRY_OPTION_NUMBERS, MEMBER(time_rescale), "5,3,3", 1, 6, FOR_EACH_STAGE,
     .help = "The warp of each stage's schedule: TRELLIS.2's rescale_t."},
    {0},
};

const quarry_option quarry_server_options[] = {
    {"server", QUARRY_OPTION_TEXT, MEMBER(server), "microsoft/TRELLIS.2",
     .value_name = "URL|OWNER/NAME", .help = "The TRELLIS.2 app, or its Space on Hugging Face."},
    {"send-token", QUARRY_OPTION_FLAG, MEMBER(send_token),
     .help = "Send your Hugging Face token although the server is not Hugging Face's."},
    {"timeout", QUARRY_OPTION_NUMBER, MEMBER(timeout), "60", 0.1, 3600, .value_name = "SECONDS",
     .help = "Give up on a server that is silent for this long."},
    {"max-wait", QUARRY_OPTION_NUMBER, MEMBER(max_wait), "3600", 0.1, 86400,
     .value_name = "SECONDS", .help = "Give up on a step that takes this long, queue included."},
    {"resume", QUARRY_OPTION_TEXT, MEMBER(resume), .value_name = "SESSION",
     .help = "Extract the model of a run that failed after generating it."},
    {0},
};

static const quarry_option *const tables[] = {quarry_generate_seed_options, quarry_generate_options,
                                              quarry_server_options};

static bool check_stages(const quarry_generate_def *def, quarry_job *job) {
    for (const quarry_option *option = quarry_generate_options; option->name; option++) {
        if (option->type != QUARRY_OPTION_NUMBERS)
            continue;
        const quarry_numbers *numbers = (const void *)((const char *)def + option->offset);
        if (numbers->count != 1 && numbers->count != 3)
            return quarry_fail(job, QUARRY_BAD_OPTION,
                               "--%s takes one number, or three: structure, shape and texture",
                               option->name);
    }
    for (int i = 0; i < def->steps.count; i++)
        if (def->steps.values[i] != floorf(def->steps.values[i]))
            return quarry_fail(job, QUARRY_BAD_OPTION, "--steps takes whole numbers");
    return true;
}

bool quarry_generate_def_check(const quarry_generate_def *def, quarry_job *job) {
    for (size_t i = 0; i < QUARRY_COUNT(tables); i++)
        if (!quarry_options_check(tables[i], def, job))
            return false;
    return check_stages(def, job);
}
