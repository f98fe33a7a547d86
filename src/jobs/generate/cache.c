#include "jobs/generate/cache.h"

#include "jobs/generate/interface.h"

#include <inttypes.h>
#include <string.h>

static int hash_text(const char *text, size_t size, void *hash) {
    *(uint64_t *)hash = quarry_digest(*(uint64_t *)hash, text, size);
    return 0;
}

/* Of what is sent, so that two spellings of one setting share a figure. */
static bool hash_settings(uint64_t *hash, const quarry_server *server,
                          const quarry_generate_def *def, quarry_job *job) {
    *hash = quarry_digest(QUARRY_EMPTY_DIGEST, server->url, strlen(server->url));
    json_t *settings =
        json_pack("[o, o]", quarry_generation_arguments(def), quarry_extraction_arguments(def));
    size_t format = JSON_COMPACT | JSON_REAL_PRECISION(6);
    bool ok = settings && json_dump_callback(settings, hash_text, hash, format) == 0;
    json_decref(settings);
    return ok || quarry_fail_memory(job);
}

char *quarry_cached_figure_path(const quarry_bytes *picture, const quarry_server *server,
                                const quarry_generate_def *def, quarry_job *job) {
    quarry_bytes path = {0};
    uint64_t settings = 0;
    bool ok = hash_settings(&settings, server, def, job) && quarry_cache_home(&path, job);
    if (ok && path.size == 0)
        ok = quarry_fail(job, QUARRY_IO_ERROR,
                         "there is no cache folder for the figure; set XDG_CACHE_HOME or HOME");
    if (ok && quarry_bytes_print(&path, job, "/quarry/figures/%016" PRIx64 "-%016" PRIx64 ".glb",
                                 quarry_digest(QUARRY_EMPTY_DIGEST, picture->data, picture->size),
                                 settings))
        return (char *)path.data;
    quarry_bytes_free(&path);
    return NULL;
}
