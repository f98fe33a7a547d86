#include "system/unrecorded.h"

#include "base/text.h"
#include "system/file.h"

#include <stdio.h>
#include <sys/stat.h>

#define TEXT_MARK "Written by Quarry"

enum {
    MARK_WITHIN_BYTES = 160,
    /* Files of one run, or of one copy, are this close in time. A later one has been edited. */
    SAME_RUN_SECONDS = 60,
    MOST_MTL_BYTES = 16 << 20,
    PNG_FIRST_CHUNK_AT = 33,
    PNG_CHUNK_BYTES = 8192,
    ZLIB_FAST_LEVEL = 1, /* in the top bits of the stream's second byte */
};

typedef char path_text[FILENAME_MAX];

static bool has_mark(const quarry_bytes *bytes, const char *mark) {
    size_t size = bytes->size < MARK_WITHIN_BYTES ? bytes->size : MARK_WITHIN_BYTES;
    return size > 0 && memmem(bytes->data, size, mark, strlen(mark));
}

/* `path` up to `end`, and then `ending`. */
static void splice(path_text out, const char *path, const char *end, const char *ending) {
    snprintf(out, sizeof(path_text), "%.*s%s", (int)(end - path), path, ending);
}

/* Judges a marked file by one that Quarry always writes along with it. */
static quarry_file_owner judge_by(const char *path, const char *end, const char *ending) {
    path_text anchor;
    splice(anchor, path, end, ending);
    struct stat own, other;
    if (stat(path, &own) != 0 || stat(anchor, &other) != 0)
        return QUARRY_FILE_FOREIGN;
    return own.st_mtime <= other.st_mtime + SAME_RUN_SECONDS ? QUARRY_FILE_OURS
                                                             : QUARRY_FILE_EDITED;
}

/* Quarry's encoder leaves no ancillary chunk, libpng's chunk size, and a zlib level that editors
 * don't use. */
static bool is_own_png(const quarry_bytes *png) {
    static const char start[] = "IDAT", end[] = "IEND\xae\x42\x60\x82";
    if (png->size < PNG_FIRST_CHUNK_AT + 6 + sizeof start + sizeof end)
        return false;
    const uint8_t *chunk = png->data + PNG_FIRST_CHUNK_AT;
    return chunk[0] == 0 && chunk[1] == 0 && (chunk[2] << 8 | chunk[3]) <= PNG_CHUNK_BYTES &&
           memcmp(chunk + 4, start, strlen(start)) == 0 && chunk[9] >> 6 == ZLIB_FAST_LEVEL &&
           memcmp(png->data + png->size - strlen(end), end, strlen(end)) == 0;
}

static bool is_own_mesh(const char *path, const quarry_bytes *bytes) {
    if (!quarry_ends_with(path, ".glb"))
        return has_mark(bytes, TEXT_MARK);
    if (!has_mark(bytes, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Quarry "))
        return false;
    uint32_t declared_size;
    memcpy(&declared_size, bytes->data + 8, sizeof declared_size);
    return declared_size == bytes->size;
}

/* Whether every material has the lines that Quarry writes, in their order, and no others. */
static bool has_own_mtl_lines(const char *text) {
    static const char *const keys[] = {"\n", "newmtl ", "Kd ", "Ke ", "d ", "Ns ", "Pr ", "Pm "};
    static const char *const map_keys[] = {"map_Kd ", "map_d ",  "map_Ke ", "map_Bump ",
                                           "norm ",   "map_ao ", "map_Pr ", "map_Pm "};
    for (text = strchr(text, '\n'); text && text[1];) {
        for (size_t i = 0; i < QUARRY_COUNT(keys); i++, text = strchr(text + 1, '\n')) {
            if (!text || strncmp(text + 1, keys[i], strlen(keys[i])) != 0)
                return false;
        }
        for (size_t i = 0; text && i < QUARRY_COUNT(map_keys); i++) {
            if (strncmp(text + 1, map_keys[i], strlen(map_keys[i])) == 0)
                text = strchr(text + 1, '\n');
        }
    }
    return text != NULL;
}

/* Where the stem ends in the name of a map that a marked MTL of that stem lists, or NULL. */
static const char *find_map_stem(const char *path) {
    const char *name = quarry_path_name(path);
    path_text line, library;
    snprintf(line, sizeof line, " %s\n", name);
    for (const char *joint = strchr(name, '_'); joint; joint = strchr(joint + 1, '_')) {
        splice(library, path, joint, ".mtl");
        quarry_job aside = quarry_default_job();
        quarry_bytes text;
        bool lists = quarry_file_peek(&text, library, MOST_MTL_BYTES, &aside) &&
                     has_mark(&text, TEXT_MARK) && strstr((const char *)text.data, line);
        quarry_bytes_free(&text);
        if (lists)
            return joint;
    }
    return NULL;
}

static quarry_file_owner judge_beside_obj(char set[QUARRY_NAME_SIZE], const char *path,
                                          const char *stem_end) {
    const char *name = quarry_path_name(path);
    snprintf(set, QUARRY_NAME_SIZE, "%.*s.obj", (int)(stem_end - name), name);
    return judge_by(path, stem_end, ".obj");
}

static quarry_file_owner judge_mesh(const char *path, const quarry_bytes *bytes) {
    const char *name = quarry_path_name(path), *level = strrchr(name, '_');
    if (strcmp(name, "scene.glb") == 0 && has_mark(bytes, "\"extras\":{\"quarry\""))
        return QUARRY_FILE_OURS;
    if (level && strncmp(level, "_LOD", strlen("_LOD")) == 0 &&
        has_mark(bytes, "\"materials\":[{\"name\":"))
        return judge_by(path, level, quarry_path_extension(path));
    quarry_file_owner in_pack = judge_by(path, name, "manifest.json");
    return in_pack != QUARRY_FILE_FOREIGN ? in_pack : judge_by(path, name, "contact-sheet.png");
}

/* The digest of a page of Quarry 0.1 with its title and description left out, or 0 if these are
 * not the same wherever they occur. */
static uint64_t digest_of_template(const char *page) {
    static const struct {
        const char *before, *after;
        int text; /* 0 for the title, 1 for the description, 2 for that as source code */
    } slots[] = {
        {"<title>", "<", 0},  {"\"description\" content=\"", "\"", 1},
        {" alt=\"", "\"", 1}, {" alt=\"", "\"", 1},
        {"<h1>", "<", 0},     {" alt=\"", "\"", 2},
    };
    uint64_t digest = QUARRY_EMPTY_DIGEST, texts[3] = {0};
    for (size_t i = 0; i < QUARRY_COUNT(slots); i++) {
        const char *start = strstr(page, slots[i].before);
        if (!start)
            return 0;
        start += strlen(slots[i].before);
        digest = quarry_digest(digest, page, (size_t)(start - page));
        page = start + strcspn(start, slots[i].after);
        uint64_t text = quarry_digest(QUARRY_EMPTY_DIGEST, start, (size_t)(page - start));
        if (texts[slots[i].text] && texts[slots[i].text] != text)
            return 0;
        texts[slots[i].text] = text;
    }
    return quarry_digest(digest, page, strlen(page));
}

static quarry_file_owner judge_page(const quarry_bytes *page) {
    static const uint64_t statue_template = 0x50ea8407c4ccf738ULL,
                          meadow_template = 0xdba6bd0832cb0943ULL;
    if (!has_mark(page, "data-quarry-page"))
        return QUARRY_FILE_FOREIGN;
    uint64_t digest = digest_of_template((const char *)page->data);
    return digest == statue_template || digest == meadow_template ? QUARRY_FILE_OURS
                                                                  : QUARRY_FILE_EDITED;
}

quarry_file_owner quarry_recognise_unrecorded(char set[QUARRY_NAME_SIZE], const char *path,
                                              const quarry_bytes *bytes) {
    const char *name = quarry_path_name(path), *extension = quarry_path_extension(path);
    set[0] = '\0';
    if (strcmp(name, "index.html") == 0)
        return judge_page(bytes);
    if (strcmp(name, "poster.webp") == 0)
        return judge_by(path, name, "quarry.wasm");
    if (has_mark(bytes, "/*! Quarry") ||
        (strcmp(extension, ".wasm") == 0 && strncmp(name, "quarry", strlen("quarry")) == 0))
        return judge_by(path, name, "scene.glb");
    if (strcmp(name, "manifest.json") == 0)
        return has_mark(bytes, "{\n  \"version\": 1,\n  \"recipe\": {\n    \"version\": ")
                   ? judge_by(path, name, "contact-sheet.png")
                   : QUARRY_FILE_FOREIGN;
    if (strcmp(extension, ".mtl") == 0 && has_mark(bytes, TEXT_MARK)) {
        quarry_file_owner owner = judge_beside_obj(set, path, extension);
        return owner == QUARRY_FILE_OURS && !has_own_mtl_lines((const char *)bytes->data)
                   ? QUARRY_FILE_EDITED
                   : owner;
    }
    if (is_own_mesh(path, bytes))
        return judge_mesh(path, bytes);
    const char *stem_end = find_map_stem(path);
    if (stem_end)
        return judge_beside_obj(set, path, stem_end);
    return is_own_png(bytes) ? QUARRY_FILE_OURS : QUARRY_FILE_FOREIGN;
}
