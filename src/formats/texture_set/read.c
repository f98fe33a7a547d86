#include "formats/texture_set/read.h"

#include "formats/codecs/image_file.h"
#include "formats/texture_set/names.h"
#include "system/archive.h"
#include "system/path.h"

#include <string.h>

typedef struct {
    const quarry_archive_file *file; /* NULL if the scan has no such map */
    quarry_map_name name;
} choice;

static bool is_better(const choice *next, const choice *best) {
    if (!best->file)
        return true;
    if (next->name.is_readable != best->name.is_readable)
        return next->name.is_readable;
    if (next->name.rank != best->name.rank)
        return next->name.rank > best->name.rank;
    return next->file->size > best->file->size;
}

/* With no `material`, any will do. */
static choice choose(const quarry_archive *archive, quarry_texture_set_map map,
                     const char *material) {
    choice best = {0};
    for (size_t i = 0; i < archive->count; i++) {
        choice next = {&archive->files[i], quarry_map_name_parse(archive->files[i].path)};
        bool belongs = !material || strcmp(material, next.name.material) == 0;
        if (next.name.map == map && belongs && is_better(&next, &best))
            best = next;
    }
    return best;
}

static bool check_one_material(const quarry_archive *archive, const choice *color, const char *path,
                               quarry_job *job) {
    if (!color->file)
        return quarry_fail(job, QUARRY_BAD_IMAGE,
                           "%s: there is no colour map: it needs a PNG, JPEG or WebP with Color, "
                           "diff or albedo in its name",
                           path);
    for (size_t i = 0; i < archive->count; i++) {
        const char *other = archive->files[i].path;
        quarry_map_name name = quarry_map_name_parse(other);
        /* A preview such as "colour_marble.png" has no material before the word. */
        bool is_rival = name.map == QUARRY_SET_COLOR && name.material[0] != '\0' &&
                        strcmp(name.material, color->name.material) != 0;
        if (is_rival)
            return quarry_fail(job, QUARRY_BAD_IMAGE,
                               "%s: there is more than one scan (%s and %s): give the folder or "
                               "zip of one",
                               path, quarry_path_name(color->file->path), quarry_path_name(other));
    }
    return true;
}

static bool decode_field(quarry_float_image *field, const quarry_map_name *name,
                         const quarry_bytes *bytes, quarry_job *job) {
    if (!quarry_float_image_decode(field, name->channel, bytes->data, bytes->size, job))
        return false;
    for (size_t i = 0; name->is_inverted && i < quarry_float_image_area(field); i++)
        field->values[i] = 1.0f - field->values[i];
    return true;
}

static bool decode_map(quarry_texture_set *maps, const quarry_map_name *name,
                       const quarry_bytes *bytes, quarry_job *job) {
    switch (name->map) {
    case QUARRY_SET_COLOR:
        return quarry_image_decode(&maps->color, bytes->data, bytes->size, job);
    case QUARRY_SET_NORMAL:
        maps->normals = name->normals;
        return quarry_image_decode(&maps->normal, bytes->data, bytes->size, job);
    case QUARRY_SET_HEIGHT:
        return decode_field(&maps->height, name, bytes, job);
    case QUARRY_SET_ROUGHNESS:
        return decode_field(&maps->roughness, name, bytes, job);
    default:
        return decode_field(&maps->cracks, name, bytes, job);
    }
}

static bool read_map(quarry_texture_set *maps, const quarry_archive *archive, const choice *chosen,
                     quarry_job *job) {
    if (!chosen->file)
        return true;
    const char *path = chosen->file->path;
    if (!chosen->name.is_readable && chosen->name.map != QUARRY_SET_COLOR) {
        quarry_warn(job, "%s is left out: download that map as PNG or JPEG to have it used", path);
        return true;
    }
    quarry_bytes bytes = {0};
    bool ok =
        quarry_progress(job, "Reading the scan", (float)chosen->name.map / QUARRY_SET_OTHER) &&
        quarry_archive_read(&bytes, archive, chosen->file,
                            (quarry_size_limit){QUARRY_MOST_MAP_BYTES, "a scan's map"}, job) &&
        (decode_map(maps, &chosen->name, &bytes, job) || quarry_blame(job, path));
    quarry_bytes_free(&bytes);
    return ok;
}

static bool read_maps(quarry_texture_set *maps, const quarry_archive *archive, const char *path,
                      quarry_job *job) {
    choice color = choose(archive, QUARRY_SET_COLOR, NULL);
    bool ok = check_one_material(archive, &color, path, job);
    for (quarry_texture_set_map map = 0; ok && map < QUARRY_SET_OTHER; map++) {
        choice chosen = choose(archive, map, color.name.material);
        ok = read_map(maps, archive, &chosen, job);
    }
    return ok;
}

bool quarry_texture_set_read(quarry_texture_set *maps, const char *path, quarry_job *job) {
    *maps = (quarry_texture_set){.normals = QUARRY_NORMALS_AUTO};
    if (quarry_is_readable_picture_name(path) && !quarry_is_folder(path))
        return quarry_image_read(&maps->color, path, job);

    quarry_archive archive = {0};
    bool ok = quarry_archive_open(&archive, path, job) && read_maps(maps, &archive, path, job);
    quarry_archive_release(&archive);
    if (!ok)
        quarry_texture_set_release(maps);
    return ok;
}
