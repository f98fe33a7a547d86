/* Wavefront's OBJ. Groups and objects go into one mesh, as its parts. */
#include "formats/annex/comments.h"
#include "formats/annex/fine_color.h"
#include "formats/builder/annex_builder.h"
#include "formats/common/text_reader.h"
#include "formats/obj/mtl_read.h"
#include "formats/obj/obj.h"

enum {
    /* A corner is point/uv/normal, which is also the order of a builder's first channels. */
    CORNER_PARTS = 3,
    MOST_VERTEX_NUMBERS = 7,
    SUSPICIOUS_UNUSED_POINTS = 8,
};

typedef struct {
    uint32_t parts[CORNER_PARTS];
} line_end;

typedef struct {
    quarry_text text;
    quarry_builder *builder;
    quarry_obj_materials materials;
    uint32_t corners[CORNER_PARTS][QUARRY_MOST_POLYGON_CORNERS];
    bool skips_object, skips_group;
    quarry_span object_name;
    size_t object_count;
    quarry_triangle_runs line_materials; /* by line, not by triangle */
    quarry_bytes line_ends;              /* a line_end for each */
} obj_reader;

static bool read_point(obj_reader *reader, quarry_job *job) {
    double numbers[MOST_VERTEX_NUMBERS];
    int count = quarry_text_numbers(&reader->text, numbers, MOST_VERTEX_NUMBERS);
    if (count < 3)
        return quarry_text_fail(&reader->text, "a number of a vertex", job);
    quarry_point *point = quarry_builder_add(reader->builder, QUARRY_POINTS, 1, job);
    if (!point)
        return false;
    memcpy(point->xyz, numbers, sizeof point->xyz);
    return count < 6 ||
           quarry_builder_set_last(reader->builder, QUARRY_COLORS, numbers + 3, count - 3, job);
}

static bool read_uv(obj_reader *reader, quarry_job *job) {
    double numbers[2] = {0};
    if (quarry_text_numbers(&reader->text, numbers, 2) < 2 && quarry_text_has_word(&reader->text))
        return quarry_text_fail(&reader->text, "a number of a UV", job);
    vec2s *uv = quarry_builder_add(reader->builder, QUARRY_UVS, 1, job);
    if (uv)
        *uv = quarry_vec2((float)numbers[0], (float)(1 - numbers[1]));
    return uv != NULL;
}

static bool read_normal(obj_reader *reader, quarry_job *job) {
    double numbers[3];
    if (quarry_text_numbers(&reader->text, numbers, 3) < 3)
        return quarry_text_fail(&reader->text, "a number of a normal", job);
    vec3s *normal = quarry_builder_add(reader->builder, QUARRY_NORMALS, 1, job);
    if (normal)
        *normal = quarry_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    return normal != NULL;
}

static bool accept_slash(quarry_text *text) {
    bool found = text->at < text->end && *text->at == '/';
    text->at += found;
    return found;
}

/* Indices count from 1, or back from the latest value. Some exporters write 0 for "none". */
static bool read_corner(obj_reader *reader, size_t corner, bool *present) {
    quarry_text *text = &reader->text;
    for (int part = 0; part < CORNER_PARTS; part++) {
        int64_t stated = 0;
        if (part == QUARRY_POINTS || accept_slash(text))
            quarry_text_digits(text, &stated);
        int64_t count = (int64_t)reader->builder->channels[part].count;
        int64_t index = stated < 0 ? count + stated : stated - 1;
        bool absent = part != QUARRY_POINTS && index < 0;
        if (!absent && (index < 0 || index >= QUARRY_NO_INDEX))
            return false;
        reader->corners[part][corner] = absent ? QUARRY_NO_INDEX : (uint32_t)index;
        present[part] |= !absent;
    }
    return quarry_text_ends_word(text);
}

static bool read_face(obj_reader *reader, quarry_job *job) {
    bool present[CORNER_PARTS] = {false};
    size_t count = 0;
    for (; quarry_text_has_word(&reader->text); count++) {
        quarry_text start = reader->text;
        if (!quarry_check_corner_count((double)count + 1, job))
            return false;
        if (!read_corner(reader, count, present))
            return quarry_text_fail(&start, "the number of a vertex, from 1,", job);
    }
    quarry_text ahead = reader->text;
    if (count < 3 && !quarry_text_find_line(&ahead))
        return quarry_text_fail(&reader->text, "a face's third corner", job);

    bool ok = quarry_builder_add_face(reader->builder, reader->corners[QUARRY_POINTS], count, job);
    for (int part = QUARRY_UVS; ok && part < CORNER_PARTS; part++) {
        if (present[part])
            ok = quarry_builder_set_corners(reader->builder, part, reader->corners[part], count,
                                            job);
    }
    return ok;
}

static bool add_line(obj_reader *reader, line_end from, line_end to, quarry_job *job) {
    return quarry_builder_add_line(reader->builder, from.parts[QUARRY_POINTS],
                                   to.parts[QUARRY_POINTS], job) &&
           quarry_bytes_append(&reader->line_ends, (line_end[]){from, to}, 2 * sizeof to, job);
}

static bool read_lines(obj_reader *reader, bool are_points, quarry_job *job) {
    bool ok = true, present[CORNER_PARTS] = {false};
    line_end last = {0};
    for (size_t i = 0; ok && reader->builder->keeps_annex && quarry_text_has_word(&reader->text);
         i++) {
        quarry_text start = reader->text;
        if (!read_corner(reader, 0, present))
            return quarry_text_fail(&start, "the number of a vertex, from 1,", job);
        line_end end;
        for (int part = 0; part < CORNER_PARTS; part++)
            end.parts[part] = reader->corners[part][0];
        ok = (!are_points && i == 0) || add_line(reader, are_points ? end : last, end, job);
        last = end;
    }
    return ok;
}

/* Gives the ends of lines the values of a `kind` that they name, in the lines' `own` channel. */
static bool take_line_values(const obj_reader *reader, quarry_channel_kind kind,
                             quarry_channel_kind own, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    const quarry_channel *stated = &builder->channels[kind];
    const line_end *ends = (const line_end *)reader->line_ends.data;
    size_t count = reader->line_ends.size / sizeof *ends, size = quarry_channel_sizes[own];
    uint8_t *values = NULL;
    for (size_t i = 0; i < count; i++) {
        if (ends[i].parts[kind] >= stated->count)
            continue;
        if (!values && !(values = quarry_builder_add(builder, own, count, job)))
            return false;
        memcpy(values + i * size, (uint8_t *)stated->values + ends[i].parts[kind] * size, size);
        builder->has_values_of_ends = true;
    }
    return true;
}

/* Lines take a material that their own object names. */
static bool note_line_material(obj_reader *reader, uint32_t material, quarry_job *job) {
    return quarry_add_run(&reader->line_materials, quarry_builder_lines(reader->builder), material,
                          job);
}

static bool use_material(obj_reader *reader, quarry_job *job) {
    return quarry_obj_use_material(&reader->materials, quarry_text_rest(&reader->text), job) &&
           note_line_material(reader, quarry_builder_material(reader->builder), job);
}

static bool dress_lines(const obj_reader *reader, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    const quarry_triangle_runs *runs = &reader->line_materials;
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        size_t end = i + 1 < runs->count ? runs->items[i + 1].first : quarry_builder_lines(builder);
        ok = runs->items[i].value == QUARRY_NO_INDEX ||
             quarry_builder_dress_lines(
                 builder, runs->items[i].first, end,
                 quarry_srgb_color(builder->appearance.materials[runs->items[i].value].color),
                 runs->items[i].value, job);
    }
    return ok;
}

/* Those that open the file. Later ones label lines that a writer will order anew. */
static bool read_comments(quarry_builder *builder, quarry_span file, quarry_job *job) {
    file = quarry_span_without_bom(file);
    quarry_text text = {file.data, file.data + file.size, 1};
    quarry_bytes comments = {0};
    bool ok = true;
    while (ok && text.at < text.end && (*text.at <= ' ' || *text.at == '#')) {
        if (*text.at++ == '#')
            ok = quarry_note_comment(&comments, &builder->asset, "", quarry_text_rest(&text), job);
    }
    ok = ok && quarry_builder_take_comments(builder, &comments, job);
    quarry_bytes_free(&comments);
    return ok;
}

/* Such as "v,1,2,3", or a "v" before a no-break space. Passing over it would shift every index. */
static bool is_garbled(quarry_span key) {
    size_t letters = 0;
    while (letters < key.size && key.data[letters] >= 'a' && key.data[letters] <= 'z')
        letters++;
    quarry_span start = {key.data, letters};
    return letters < key.size && (quarry_word_is(start, "v") || quarry_word_is(start, "vt") ||
                                  quarry_word_is(start, "vn") || quarry_word_is(start, "f"));
}

static bool begin_part(obj_reader *reader, bool is_object, quarry_job *job) {
    quarry_selection *selection = reader->builder->selection;
    quarry_span name = quarry_text_rest(&reader->text);
    if (is_object) {
        reader->object_name = name;
        reader->object_count++;
    }
    bool is_excluded = quarry_selection_excludes(selection, name);
    reader->skips_object = is_object ? is_excluded : reader->skips_object;
    reader->skips_group = !is_object && is_excluded;
    return quarry_selection_add_name(selection, name, job) &&
           (!is_object || note_line_material(reader, QUARRY_NO_INDEX, job)) &&
           quarry_builder_use_part(reader->builder, reader->object_count, reader->object_name,
                                   is_object ? (quarry_span){0} : name, job);
}

static bool read_statement(obj_reader *reader, quarry_job *job) {
    quarry_text *text = &reader->text;
    quarry_text start = *text;
    /* Files that were joined end to end keep their byte-order marks. */
    quarry_span key = quarry_span_without_bom(quarry_text_word(text));
    if (quarry_word_is(key, "f"))
        return reader->skips_object || reader->skips_group || read_face(reader, job);
    if (quarry_word_is(key, "o") || quarry_word_is(key, "g"))
        return begin_part(reader, quarry_word_is(key, "o"), job);
    if (quarry_word_is(key, "v"))
        return read_point(reader, job);
    if (quarry_word_is(key, "vt"))
        return read_uv(reader, job);
    if (quarry_word_is(key, "vn"))
        return read_normal(reader, job);
    if (quarry_word_is(key, "usemtl"))
        return use_material(reader, job);
    if (quarry_word_is(key, "mtllib"))
        return quarry_obj_note_library(&reader->materials, quarry_text_rest(text), job);
    if (quarry_word_is(key, "l") || quarry_word_is(key, "p"))
        return read_lines(reader, quarry_word_is(key, "p"), job);
    if (quarry_word_is(key, "surf"))
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "it holds NURBS surfaces; export it again as polygons");
    return !is_garbled(key) || quarry_text_fail(&start, "a keyword and a blank", job);
}

/* OBJ states no counts. What shows a cut is a last line with no ending, together with points that
 * the lost faces would have used. */
static bool check_whole(const quarry_builder *builder, quarry_span file, quarry_job *job) {
    const quarry_channel *points = &builder->channels[QUARRY_POINTS];
    bool has_skipped = builder->selection && builder->selection->hints.without_found;
    if (file.size == 0 || file.data[file.size - 1] < ' ' || has_skipped)
        return true;
    bool *used = quarry_alloc(points->count, sizeof *used, job);
    if (!used)
        return false;
    size_t unused = points->count;
    for (size_t i = 0; i < points->corner_count; i++) {
        uint32_t point = points->corners[i];
        if (point < points->count && !used[point]) {
            used[point] = true;
            unused--;
        }
    }
    quarry_free(used);
    return unused < SUSPICIOUS_UNUSED_POINTS ||
           quarry_fail(job, QUARRY_BAD_FILE,
                       "the file seems cut off: it stops within a line, and %zu vertices have no "
                       "face; download it again or, if it is whole, end its last line",
                       unused);
}

/* Drops UVs or normals that no face uses, and the faces' mention of a kind that is absent. */
static void drop_unpaired(quarry_channel *channel) {
    if (channel->count > 0 && channel->corners)
        return;
    quarry_free(channel->corners);
    quarry_free(channel->values);
    *channel = (quarry_channel){0};
}

bool quarry_read_obj(quarry_builder *builder, quarry_span file, const char *folder,
                     quarry_job *job) {
    /* An interrupted download is often filled up with zeros, which would pass for blanks. */
    if (file.size > 0 && memchr(file.data, '\0', file.size - 1))
        return quarry_fail_damaged(job, "it holds binary data, so it is damaged or not an OBJ");
    obj_reader *reader = quarry_alloc(1, sizeof *reader, job);
    if (!reader)
        return false;
    reader->text = quarry_text_start(file);
    reader->builder = builder;
    reader->materials = (quarry_obj_materials){.builder = builder, .folder = folder};

    bool ok = read_comments(builder, file, job);
    while (ok && quarry_text_find_line(&reader->text)) {
        ok = read_statement(reader, job);
        quarry_text_skip_line(&reader->text);
    }
    ok = ok && check_whole(builder, file, job) &&
         quarry_obj_read_libraries(&reader->materials, job) && dress_lines(reader, job) &&
         take_line_values(reader, QUARRY_UVS, QUARRY_LINE_UVS, job) &&
         take_line_values(reader, QUARRY_NORMALS, QUARRY_LINE_NORMALS, job);
    drop_unpaired(&builder->channels[QUARRY_UVS]);
    drop_unpaired(&builder->channels[QUARRY_NORMALS]);
    quarry_obj_materials_release(&reader->materials);
    quarry_free(reader->line_materials.items);
    quarry_bytes_free(&reader->line_ends);
    quarry_free(reader);
    return ok;
}
