/* Geomview's OFF, with its optional normals, colours and UVs. */
#include "formats/common/text_reader.h"
#include "formats/off/off.h"

enum {
    MOST_VERTEX_NUMBERS = 12,
    SHORTEST_LINE_BYTES = 2,
};

typedef struct {
    bool has_uvs, has_colors, has_normals;
    size_t vertex_count, face_count;
} off_header;

static bool accept_letters(quarry_text *text, const char *letters) {
    size_t length = strlen(letters);
    bool found = (size_t)(text->end - text->at) >= length &&
                 quarry_word_is((quarry_span){text->at, length}, letters);
    if (found)
        text->at += length;
    return found;
}

static bool read_count(quarry_text *text, const char *what, double *count, quarry_job *job) {
    quarry_text_find_line(text);
    quarry_text start = *text;
    if (quarry_text_number(text, count) && *count >= 0 && *count == floor(*count))
        return true;
    return quarry_text_fail(&start, what, job);
}

/* The keyword is optional, and ModelNet's files run it into the first count. */
static bool read_header(off_header *header, quarry_text *text, quarry_job *job) {
    quarry_text_find_line(text);
    header->has_uvs = accept_letters(text, "ST");
    header->has_colors = accept_letters(text, "C");
    header->has_normals = accept_letters(text, "N");
    header->has_colors |= accept_letters(text, "C");
    accept_letters(text, "OFF");
    if (quarry_text_accept(text, "BINARY"))
        return quarry_fail(job, QUARRY_UNSUPPORTED, "it is a binary OFF; export it as text or PLY");

    double vertices;
    double faces;
    if (!read_count(text, "the number of vertices", &vertices, job) ||
        !read_count(text, "the number of faces", &faces, job) ||
        !quarry_check_mesh_size(vertices, faces, job))
        return false;
    quarry_text_skip_line(text);
    header->vertex_count = (size_t)vertices;
    header->face_count = (size_t)faces;
    if ((vertices + faces) * SHORTEST_LINE_BYTES > (double)(text->end - text->at))
        return quarry_fail_damaged(job,
                                   "the file is cut off: it declares %zu vertices and %zu faces",
                                   header->vertex_count, header->face_count);
    return true;
}

static bool read_vertex(quarry_builder *builder, quarry_text *text, const off_header *header,
                        quarry_job *job) {
    double numbers[MOST_VERTEX_NUMBERS];
    int count = quarry_text_numbers(text, numbers, MOST_VERTEX_NUMBERS);
    int color_start = header->has_normals ? 6 : 3;
    int uv_start = header->has_uvs ? count - 2 : count;
    if (uv_start < color_start)
        return quarry_text_fail(text, "a number of a vertex", job);
    quarry_point *point = quarry_builder_add(builder, QUARRY_POINTS, 1, job);
    if (!point)
        return false;
    memcpy(point->xyz, numbers, sizeof point->xyz);

    int color_count = quarry_min(uv_start - color_start, 4);
    if (header->has_normals &&
        !quarry_builder_set_last(builder, QUARRY_NORMALS, numbers + 3, 3, job))
        return false;
    if (header->has_colors && color_count >= 3 &&
        !quarry_builder_set_last(builder, QUARRY_COLORS, numbers + color_start, color_count, job))
        return false;
    if (!header->has_uvs)
        return true;
    numbers[uv_start + 1] = 1 - numbers[uv_start + 1];
    return quarry_builder_set_last(builder, QUARRY_UVS, numbers + uv_start, 2, job);
}

static bool read_face(quarry_builder *builder, quarry_text *text, bool takes_color,
                      quarry_job *job) {
    double count;
    if (!read_count(text, "a face's number of corners", &count, job) ||
        !quarry_check_corner_count(count, job))
        return false;
    uint32_t corners[QUARRY_MOST_POLYGON_CORNERS];
    for (size_t i = 0; i < (size_t)count; i++) {
        quarry_text start = *text;
        double index;
        if (!quarry_text_number(text, &index) || !quarry_is_index(index))
            return quarry_text_fail(&start, "a vertex's index", job);
        corners[i] = (uint32_t)index;
    }
    if (!quarry_builder_add_face(builder, corners, (size_t)count, job))
        return false;

    double numbers[4] = {0, 0, 0, 1};
    if (!takes_color || quarry_text_numbers(text, numbers, 4) < 3)
        return true;
    vec4s color = {{(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]}};
    return quarry_builder_color_face(builder, color, (size_t)count, job);
}

bool quarry_read_off(quarry_builder *builder, quarry_span file, const char *folder,
                     quarry_job *job) {
    (void)folder;
    quarry_text text = quarry_text_start(file);
    off_header header = {0};
    bool ok = read_header(&header, &text, job);
    for (size_t i = 0; ok && i < header.vertex_count; i++) {
        quarry_text_find_line(&text);
        ok = read_vertex(builder, &text, &header, job);
        quarry_text_skip_line(&text);
    }
    bool takes_face_colors = builder->channels[QUARRY_COLORS].count == 0;
    for (size_t i = 0; ok && i < header.face_count; i++) {
        ok = read_face(builder, &text, takes_face_colors, job);
        quarry_text_skip_line(&text);
    }
    if (ok)
        quarry_text_warn_of_surplus(&text, job);
    return ok;
}
