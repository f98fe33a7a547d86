#include "jobs/generate/interface.h"

#include "jobs/generate/queue.h"

#include <stdio.h>
#include <string.h>

enum {
    STAGE_COUNT = 3
};

#define SAMPLER(stage)                                                                             \
    stage "_guidance_strength", stage "_guidance_rescale", stage "_sampling_steps",                \
        stage "_rescale_t"

/* Names that follow the first argument, whose own name differs between copies of the app. */
static const char *const no_names[] = {NULL};
static const char *const generation_names[] = {
    "seed", "resolution", SAMPLER("ss"), SAMPLER("shape_slat"), SAMPLER("tex_slat"), NULL};
static const char *const extraction_names[] = {"decimation_target", "texture_size", NULL};

static double of_stage(const quarry_numbers *numbers, int stage) {
    return numbers->values[numbers->count == STAGE_COUNT ? stage : 0];
}

json_t *quarry_generation_arguments(const quarry_generate_def *def) {
    static const char *const resolutions[] = {"512", "1024", "1536"};
    json_t *arguments = json_pack("[n, i, s]", def->seed, resolutions[def->resolution]);
    for (int stage = 0; arguments && stage < STAGE_COUNT; stage++) {
        json_t *sampler =
            json_pack("[f, f, i, f]", of_stage(&def->guidance, stage),
                      of_stage(&def->guidance_rescale, stage), (int)of_stage(&def->steps, stage),
                      of_stage(&def->time_rescale, stage));
        if (json_array_extend(arguments, sampler) != 0) {
            json_decref(arguments);
            arguments = NULL;
        }
        json_decref(sampler);
    }
    return arguments;
}

json_t *quarry_extraction_arguments(const quarry_generate_def *def) {
    return json_pack("[n, i, i]", def->faces, 1024 * ((int)def->texture + 1));
}

typedef struct {
    const char *name;
    const char *const *parameters;
    const json_t *arguments;
    bool starts_with_state; /* which the list of parameters leaves out */
} endpoint;

static bool fail_changed(const endpoint *expected, const char *how, quarry_job *job) {
    return quarry_fail(job, QUARRY_SERVER_ERROR,
                       "the server has changed, or is not TRELLIS.2: its %s %s. No quota was "
                       "spent; update Quarry, or name another copy of the app with --server",
                       expected->name, how);
}

static bool check_names(const quarry_gradio *app, const endpoint *expected, quarry_job *job) {
    char key[32], how[sizeof(quarry_quote) + 128];
    snprintf(key, sizeof key, "/%s", expected->name);
    const json_t *listed = json_object_get(json_object_get(app->info, "named_endpoints"), key);
    if (!listed || !quarry_gradio_endpoint(app, expected->name))
        return fail_changed(expected, "endpoint is missing", job);

    const json_t *parameters = json_object_get(listed, "parameters");
    size_t first = 1;
    if (expected->starts_with_state)
        first =
            strcmp(quarry_json_text(json_array_get(parameters, 0), "parameter_name"), "state") == 0;
    for (size_t i = 0;; i++) {
        const json_t *parameter = json_array_get(parameters, first + i);
        const char *wanted = expected->parameters[i];
        const char *found = quarry_json_text(parameter, "parameter_name");
        if (!wanted && !parameter)
            return true;
        if (wanted && strcmp(wanted, found) == 0)
            continue;
        snprintf(how, sizeof how, "has %s%s where %s is expected",
                 parameter ? "the parameter " : "no parameter",
                 quarry_server_quote(app->http.server, found).text, wanted ? wanted : "none");
        return fail_changed(expected, how, job);
    }
}

static const json_t *settings_of(const quarry_gradio *app, const json_t *component_id) {
    const json_t *components = json_object_get(app->config, "components");
    for (size_t i = 0; i < json_array_size(components); i++) {
        const json_t *component = json_array_get(components, i);
        if (json_equal(json_object_get(component, "id"), component_id))
            return json_object_get(component, "props");
    }
    return NULL;
}

/* A slider has a range, and a choice is a pair of a label and a value. */
static bool accepts(const json_t *settings, const json_t *value) {
    const json_t *least = json_object_get(settings, "minimum");
    const json_t *most = json_object_get(settings, "maximum");
    if (json_is_number(value) && json_is_number(least) && json_is_number(most)) {
        float number = (float)json_number_value(value);
        return number >= (float)json_number_value(least) &&
               number <= (float)json_number_value(most);
    }
    const json_t *choices = json_object_get(settings, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        if (json_equal(json_is_array(choice) ? json_array_get(choice, 1) : choice, value))
            return true;
    }
    return json_array_size(choices) == 0;
}

static bool check_values(const quarry_gradio *app, const endpoint *expected, quarry_job *job) {
    const json_t *inputs = json_object_get(quarry_gradio_endpoint(app, expected->name), "inputs");
    if (json_array_size(inputs) != json_array_size(expected->arguments))
        return true; /* it doesn't say which control takes which argument */
    for (size_t i = 1; i < json_array_size(inputs); i++) {
        const json_t *settings = settings_of(app, json_array_get(inputs, i));
        if (!accepts(settings, json_array_get(expected->arguments, i)))
            return quarry_fail(job, QUARRY_SERVER_ERROR,
                               "the server does not take this value for its %s. No quota was "
                               "spent; its page shows the values that it takes",
                               expected->parameters[i - 1]);
    }
    return true;
}

bool quarry_interface_check(const quarry_gradio *app, json_t *generation, json_t *extraction,
                            quarry_job *job) {
    const endpoint endpoints[] = {
        {"preprocess_image", no_names, NULL, false},
        {"image_to_3d", generation_names, generation, false},
        {"extract_glb", extraction_names, extraction, true},
    };
    for (size_t i = 0; i < QUARRY_COUNT(endpoints); i++)
        if (!check_names(app, &endpoints[i], job) || !check_values(app, &endpoints[i], job))
            return false;
    return true;
}
