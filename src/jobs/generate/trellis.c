#include "jobs/generate/trellis.h"

#include "formats/codecs/image_file.h"
#include "jobs/generate/interface.h"

#include <stdio.h>
#include <string.h>

enum {
    DOWNLOAD_ATTEMPTS = 5,
    MOST_GLB_BYTES = 512 << 20,
    GLB_HEADER_BYTES = 20, /* with that of the first chunk */
};

/* Of the timeout. Pauses double from there, and end long before the app deletes the file. */
static const double first_pause_share = 1.0 / 120.0;

static bool check_glb(const quarry_bytes *glb, quarry_job *job) {
    const uint8_t *bytes = glb->data;
    if (glb->size < GLB_HEADER_BYTES || memcmp(bytes, "glTF\2\0\0\0", 8) != 0 ||
        memcmp(bytes + 16, "JSON", 4) != 0)
        return quarry_fail(job, QUARRY_SERVER_ERROR, "the download is not a GLB file");
    uint32_t declared = bytes[8] | bytes[9] << 8 | bytes[10] << 16 | (uint32_t)bytes[11] << 24;
    if (declared != glb->size)
        return quarry_fail(job, QUARRY_SERVER_ERROR,
                           "the download is not a whole GLB file: it has %zu bytes of %u",
                           glb->size, declared);
    return true;
}

static bool fetch_glb(quarry_bytes *glb, bool *may_pass, quarry_http *http, const char *url,
                      quarry_job *job) {
    quarry_request request = {url, .most_bytes = MOST_GLB_BYTES, .progress.stage = "downloading"};
    bool arrived = quarry_http_send(http, &request, job);
    if (arrived && check_glb(&request.body, job)) {
        *glb = request.body;
        return true;
    }
    quarry_bytes_free(&request.body);
    bool is_busy = request.status == 408 || request.status == 429 || request.status >= 500;
    *may_pass = job->status == QUARRY_SERVER_ERROR && (arrived || request.broke_off || is_busy);
    if (request.status == 403)
        quarry_fail(job, QUARRY_SERVER_ERROR, "the server no longer has the file (HTTP 403)");
    return false;
}

/* Downloads cost no quota, so they alone are tried again. */
static bool download(quarry_bytes *glb, quarry_http *http, const char *url, quarry_job *job) {
    double pause = http->timeout * first_pause_share;
    for (int attempt = 1;; attempt++, pause *= 2.0) {
        bool may_pass = false;
        if (fetch_glb(glb, &may_pass, http, url, job))
            return true;
        if (!may_pass)
            return quarry_blame(job, "the download failed");
        if (attempt == DOWNLOAD_ATTEMPTS)
            return quarry_fail(
                job, job->status,
                "the download failed %d times: %s. For ten minutes the file is at %s", attempt,
                job->message, quarry_server_quote(http->server, url).text);
        quarry_warn(job, "The download failed, and is tried again: %s.", job->message);
        quarry_recover(job);
        if (!quarry_http_pause("downloading", pause, job))
            return false;
    }
}

static bool start_session(quarry_gradio *app, quarry_job *job) {
    if (!quarry_gradio_endpoint(app, "start_session"))
        return true;
    json_t *nothing = json_array();
    json_t *results = quarry_gradio_call(app, "start_session", nothing, "starting a session", job);
    json_decref(nothing);
    json_decref(results);
    return results != NULL;
}

/* Returns the cropped picture, as a file on the server. */
static json_t *prepare_picture(quarry_gradio *app, const quarry_bytes *picture, quarry_job *job) {
    /* The file's own name is nothing that the server needs to know. */
    char name[32];
    snprintf(name, sizeof name, "picture%s", quarry_picture_extension(picture));
    json_t *uploaded = quarry_gradio_upload(app, picture, name, job);
    if (!uploaded)
        return NULL;

    json_t *arguments = json_pack("[o]", uploaded);
    json_t *results =
        quarry_gradio_call(app, "preprocess_image", arguments, "preparing the picture", job);
    json_t *prepared = json_array_get(results, 0);
    if (results && !json_is_object(prepared))
        quarry_fail(job, QUARRY_SERVER_ERROR,
                    "the server returned no prepared picture; its interface may have changed");
    prepared = json_is_object(prepared) ? json_incref(prepared) : NULL;
    json_decref(arguments);
    json_decref(results);
    return prepared;
}

static bool generate(quarry_gradio *app, const quarry_bytes *picture, json_t *arguments,
                     quarry_job *job) {
    json_t *prepared = start_session(app, job) ? prepare_picture(app, picture, job) : NULL;
    if (!prepared)
        return false;
    json_array_set_new(arguments, 0, prepared);
    json_t *results = quarry_gradio_call(app, "image_to_3d", arguments, "generating", job);
    json_decref(results);
    return results != NULL;
}

static bool extract(quarry_bytes *glb, quarry_gradio *app, json_t *arguments, quarry_job *job) {
    json_t *results = quarry_gradio_call(app, "extract_glb", arguments, "extracting the mesh", job);
    quarry_bytes url = {0};
    bool ok = results && quarry_gradio_file_url(&url, app, json_array_get(results, 0), job) &&
              download(glb, &app->http, (const char *)url.data, job);
    quarry_bytes_free(&url);
    json_decref(results);
    return ok;
}

bool quarry_trellis_generate(quarry_bytes *glb, const quarry_bytes *picture,
                             const quarry_server *server, const quarry_generate_def *def,
                             quarry_job *job) {
    quarry_gradio app = {.http = {server, def->timeout, def->max_wait, NULL}};
    json_t *generation = quarry_generation_arguments(def);
    json_t *extraction = quarry_extraction_arguments(def);
    bool is_generated = ((generation && extraction) || quarry_fail_memory(job)) &&
                        quarry_gradio_open(&app, def->resume, job) &&
                        quarry_interface_check(&app, generation, extraction, job) &&
                        (def->resume || generate(&app, picture, generation, job));
    bool ok = is_generated && extract(glb, &app, extraction, job);
    if (is_generated && !ok && !def->resume)
        quarry_fail(job, job->status,
                    "%s. The server may still hold the model: add --resume %s to extract it "
                    "without generating again",
                    job->message, app.session);
    if (!ok && job->status == QUARRY_SERVER_ERROR)
        quarry_blame(job, server->url);
    json_decref(generation);
    json_decref(extraction);
    quarry_gradio_close(&app);
    return ok;
}
