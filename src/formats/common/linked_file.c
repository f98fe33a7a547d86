#include "formats/common/linked_file.h"

#include "base/text.h"

#include <b64/cdecode.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <utf8proc.h>

static bool is_allowed(const char *path, const char *folder, const quarry_job *job) {
    return quarry_path_is_inside(path, folder) ||
           (job->allowed_folder && quarry_path_is_inside(path, job->allowed_folder));
}

/* Windows ignores letter case, and macOS may store an accent apart from its letter. A name that is
 * not UTF-8 is folded as ASCII. */
static bool is_same_name(const char *a, const char *b) {
    utf8proc_int32_t folded[2][4 * NAME_MAX];
    utf8proc_ssize_t lengths[2];
    for (int i = 0; i < 2; i++)
        lengths[i] =
            utf8proc_decompose((const uint8_t *)(i ? b : a), 0, folded[i], QUARRY_COUNT(folded[i]),
                               UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    if (lengths[0] < 0 || (size_t)lengths[0] > QUARRY_COUNT(folded[0]))
        return strcasecmp(a, b) == 0;
    return lengths[0] == lengths[1] &&
           memcmp(folded[0], folded[1], (size_t)lengths[0] * sizeof **folded) == 0;
}

/* The path of what `folder` holds under `name` in any spelling, or else of `name` itself. */
static char *join_in_any_case(const char *folder, const char *name, quarry_job *job) {
    char *path = quarry_path_join(folder, name, job);
    if (!path || access(path, F_OK) == 0 || !quarry_is_folder(folder))
        return path;
    quarry_free(path);
    quarry_listing listing;
    if (!quarry_list_folder(&listing, folder, job))
        return NULL;
    for (size_t i = 0; i < listing.count; i++) {
        if (is_same_name(listing.names[i], name))
            name = listing.names[i];
    }
    path = quarry_path_join(folder, name, job);
    quarry_listing_release(&listing);
    return path;
}

/* Follows `name` part by part, which takes it apart. If it leads nowhere, its last part may still
 * lie beside the model. */
static char *search(const char *folder, char *name, quarry_job *job) {
    const char *last_part = quarry_path_name(name);
    char *path = quarry_path_join("", folder, job);
    for (char *part; path && (part = strsep(&name, "/")) && is_allowed(path, folder, job);) {
        char *deeper = join_in_any_case(path, part, job);
        quarry_free(path);
        path = deeper;
    }
    if (!path || quarry_is_file(path))
        return path;
    quarry_free(path);
    return join_in_any_case(folder, last_part, job);
}

static bool check_found(const char *path, const char *stated, const char *folder, quarry_job *job) {
    if (!quarry_is_file(path))
        return quarry_fail(job, QUARRY_IO_ERROR, "%s is missing; put it beside the model", stated);
    return is_allowed(path, folder, job) ||
           quarry_fail(job, QUARRY_IO_ERROR,
                       "%s lies outside the model's folder; move it there, or name its folder with "
                       "--allow-folder",
                       stated);
}

static bool read_named(quarry_bytes *bytes, const char *folder, char *name, quarry_size_limit limit,
                       quarry_job *job) {
    if (strstr(name, "://") && strncasecmp(name, "file:", strlen("file:")) != 0)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "%.200s is a network address, which Quarry never follows; download the "
                           "file and refer to it by name",
                           name);
    if (!folder)
        return quarry_fail(job, QUARRY_BAD_FILE, "%.200s is a separate file; embed it", name);
    for (char *backslash = name; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';

    char *stated = quarry_path_join(folder, name, job);
    if (!stated)
        return false;
    bool as_stated = quarry_is_file(stated) || strlen(name) >= PATH_MAX;
    char *path = as_stated ? quarry_path_join("", stated, job) : search(folder, name, job);
    bool ok =
        path && check_found(path, stated, folder, job) && quarry_file_read(bytes, path, limit, job);
    quarry_free(path);
    quarry_free(stated);
    return ok;
}

bool quarry_linked_file_read(quarry_bytes *bytes, const char *folder, quarry_span name,
                             quarry_size_limit limit, quarry_job *job) {
    *bytes = (quarry_bytes){0};
    quarry_bytes copy = {0};
    bool ok = quarry_bytes_append(&copy, name.data, name.size, job) &&
              read_named(bytes, folder, (char *)copy.data, limit, job);
    quarry_bytes_free(&copy);
    return ok;
}

#define BASE64_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n"

static bool decode_data(quarry_bytes *bytes, const char *uri, quarry_job *job) {
    static const char mark[] = ";base64,";
    const char *text = strstr(uri, mark);
    if (!text)
        return quarry_fail(job, QUARRY_BAD_FILE, "a data URI is not in base64; export it again");
    text += strlen(mark);
    size_t length = strlen(text);
    /* libb64 would pass over what it does not know. */
    if (strspn(text, BASE64_CHARACTERS) < length)
        return quarry_fail(job, QUARRY_BAD_FILE, "a data URI is damaged; export it again");
    if (!quarry_bytes_extend(bytes, length / 4 * 3 + 3, job))
        return false;
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes->size = (size_t)base64_decode_block(text, (int)length, (char *)bytes->data, &state);
    bytes->data[bytes->size] = 0;
    return true;
}

bool quarry_uri_read(quarry_bytes *bytes, const char *folder, const char *uri,
                     quarry_size_limit limit, quarry_job *job) {
    *bytes = (quarry_bytes){0};
    if (strncasecmp(uri, "data:", strlen("data:")) == 0)
        return decode_data(bytes, uri, job);
    char *name = quarry_duplicate(uri, strlen(uri) + 1, 1, job);
    if (!name)
        return false;
    quarry_percent_decode(name);
    bool ok = read_named(bytes, folder, name, limit, job);
    quarry_free(name);
    return ok;
}

bool quarry_go_on_without(const char *what, quarry_job *job) {
    if (job->status == QUARRY_NO_MEMORY || job->status == QUARRY_TOO_LARGE ||
        job->status == QUARRY_CANCELLED || job->status == QUARRY_BAD_IMAGE)
        return false;
    quarry_warn(job, "going on without %s: %s", what, job->message);
    quarry_recover(job);
    return true;
}
