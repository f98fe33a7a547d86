#include "jobs/generate/generate.h"

#include "base/text.h"
#include "jobs/generate/cache.h"
#include "jobs/generate/picture.h"
#include "jobs/generate/trellis.h"
#include "system/file.h"

typedef struct {
    const char *picture_path;
    const quarry_generate_def *def;
    quarry_server server;
    quarry_bytes picture, glb;
} generation;

static bool prepare(generation *work, quarry_job *job) {
    return quarry_generate_def_check(work->def, job) &&
           quarry_server_locate(&work->server, work->def->server, job) &&
           quarry_picture_for_upload(&work->picture, work->picture_path, job);
}

static bool ask_server(generation *work, quarry_job *job) {
    quarry_server *server = &work->server;
    if (!quarry_server_find_token(server, work->def->send_token, job))
        return false;
    if (server->is_hugging_face && !server->token[0])
        quarry_warn(job, "You are not signed in, and a shared Space may refuse for lack of quota. "
                         "Set HF_TOKEN to use your account's.");
    if (!work->def->resume)
        quarry_note(job, "Sending %s to %s%s.", work->picture_path, server->url,
                    server->token[0] ? ", with your Hugging Face token" : "");
    if (!work->def->resume)
        quarry_note(job, "A hosted app may pass the picture on to another service.");
    if (server->token[0])
        quarry_note(job, "If the token is a paid account's, this can spend its credit.");
    return quarry_trellis_generate(&work->glb, &work->picture, server, work->def, job);
}

static void release(generation *work) {
    quarry_bytes_free(&work->picture);
    quarry_bytes_free(&work->glb);
}

/* The copy in the cache serves a later statue, and saves the figure if the output's disk is full.
 * Failing to make it is no failure. */
static bool save(const generation *work, const char *output, quarry_job *job) {
    bool ok = quarry_file_write(output, work->glb.data, work->glb.size, job);
    quarry_job aside = quarry_default_job();
    /* Nothing shows that a resumed session was of this picture. */
    char *copy = work->def->resume
                     ? NULL
                     : quarry_cached_figure_path(&work->picture, &work->server, work->def, &aside);
    if (copy && quarry_file_write(copy, work->glb.data, work->glb.size, &aside) && !ok)
        quarry_fail(job, job->status, "%s. The figure is safe in %s", job->message, copy);
    quarry_free(copy);
    return ok;
}

static bool check_output(const char *output, const char *picture, quarry_job *job) {
    if (!quarry_ends_with(output, ".glb"))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: the server makes a GLB, so the name must end in .glb; `quarry "
                           "convert` makes other formats from it",
                           output);
    return quarry_check_not_input(output, picture, job) && quarry_check_output_file(output, job);
}

bool quarry_generate(const char *picture, const char *output, const quarry_generate_def *def,
                     quarry_job *job) {
    generation work = {.picture_path = picture, .def = def};
    bool ok = check_output(output, picture, job) && prepare(&work, job) && ask_server(&work, job) &&
              save(&work, output, job);
    release(&work);
    return ok;
}

static bool fill_cache(generation *work, const char *path, quarry_job *job) {
    if (quarry_is_file(path)) {
        quarry_note(job, "Using the figure generated earlier, %s. Nothing is uploaded.", path);
        return true;
    }
    /* The cache is Quarry's alone, and needs no record of whose its files are. */
    struct quarry_file_log *log = job->file_log;
    job->file_log = NULL;
    bool ok = quarry_check_output_file(path, job) && ask_server(work, job) &&
              quarry_file_write(path, work->glb.data, work->glb.size, job);
    job->file_log = log;
    if (!ok)
        return false;
    quarry_note(job, "The generated figure is kept in %s.", path);
    return true;
}

char *quarry_generate_cached(const char *picture, const quarry_generate_def *def, quarry_job *job) {
    generation work = {.picture_path = picture, .def = def};
    char *path = NULL;
    if (prepare(&work, job))
        path = quarry_cached_figure_path(&work.picture, &work.server, def, job);
    if (path && !fill_cache(&work, path, job)) {
        quarry_free(path);
        path = NULL;
    }
    release(&work);
    return path;
}
