/* STL, as text and as binary. Its normals are ignored: many exporters leave them zero. */
#include "formats/builder/annex_builder.h"
#include "formats/common/text_reader.h"
#include "formats/stl/layout.h"
#include "formats/stl/stl.h"

static size_t declared_triangles(quarry_span file) {
    stl_header header;
    memcpy(&header, file.data, sizeof header);
    return header.triangle_count;
}

bool quarry_is_binary_stl(quarry_span file) {
    return file.size >= sizeof(stl_header) &&
           file.size - sizeof(stl_header) == declared_triangles(file) * sizeof(stl_triangle);
}

/* Binary files may begin with "solid" too, but their count has a byte that no text has. */
static bool is_text(quarry_span file) {
    for (size_t i = 0; i < file.size && i < sizeof(stl_header); i++) {
        if (file.data[i] < '\t')
            return false;
    }
    quarry_text text = quarry_text_start(file);
    quarry_text_find_line(&text);
    quarry_span word = quarry_text_word(&text);
    word.size = word.size > strlen("solid") ? strlen("solid") : word.size;
    return quarry_word_is(word, "solid") || quarry_word_is(word, "facet");
}

static bool add_face_of_last_points(quarry_builder *builder, size_t count, quarry_job *job) {
    uint32_t corners[QUARRY_MOST_POLYGON_CORNERS];
    if (!quarry_check_corner_count((double)count, job))
        return false;
    for (size_t i = 0; i < count; i++)
        corners[i] = (uint32_t)(builder->channels[QUARRY_POINTS].count - count + i);
    return count < 3 || quarry_builder_add_face(builder, corners, count, job);
}

static bool read_binary(quarry_builder *builder, quarry_span file, quarry_job *job) {
    if (file.size < sizeof(stl_header))
        return quarry_fail_damaged(job, "the file is cut off in its header, or is not an STL");
    size_t count = declared_triangles(file);
    size_t held = (file.size - sizeof(stl_header)) / sizeof(stl_triangle);
    /* Exporters that write to a stream leave the count at zero. */
    if (count == 0)
        count = held;
    if (!quarry_check_mesh_size(0, (double)count, job))
        return false;
    if (count > held)
        return quarry_fail_damaged(job, "the file is cut off: it has %zu of its %zu triangles",
                                   held, count);
    if (count < held)
        quarry_warn(job, "ignored what follows the %zu triangles that the header declares", count);

    bool ok = quarry_builder_expect(builder, 3 * count, count, job);
    for (size_t i = 0; ok && i < count; i++) {
        stl_triangle triangle;
        memcpy(&triangle, file.data + sizeof(stl_header) + i * sizeof triangle, sizeof triangle);
        quarry_point *points = quarry_builder_add(builder, QUARRY_POINTS, 3, job);
        for (int j = 0; points && j < 9; j++)
            points[j / 3].xyz[j % 3] = triangle.corners[j / 3][j % 3];
        ok = points && add_face_of_last_points(builder, 3, job);
    }
    return ok;
}

static bool read_facet(quarry_builder *builder, quarry_text *text, quarry_job *job) {
    size_t count = 0;
    while (quarry_text_find_line(text) && !quarry_text_accept(text, "endfacet")) {
        if (!quarry_word_is(quarry_text_word(text), "vertex"))
            continue;
        quarry_point *point = quarry_builder_add(builder, QUARRY_POINTS, 1, job);
        if (!point)
            return false;
        if (quarry_text_numbers(text, point->xyz, 3) < 3)
            return quarry_text_fail(text, "a number of a vertex", job);
        count++;
        quarry_text_find_line(text);
        if (quarry_text_accept(text, "endloop"))
            break;
    }
    if (count < 3)
        return quarry_text_fail(text, "a facet's third vertex", job);
    return add_face_of_last_points(builder, count, job);
}

static bool read_text(quarry_builder *builder, quarry_span file, quarry_job *job) {
    quarry_text text = quarry_text_start(file);
    bool ended = false;
    while (quarry_text_find_line(&text)) {
        quarry_span word = quarry_text_word(&text);
        if (quarry_word_is(word, "facet")) {
            ended = false;
            if (!read_facet(builder, &text, job))
                return false;
        } else if (quarry_word_is(word, "solid")) {
            quarry_span name = quarry_text_rest(&text);
            if (!quarry_builder_use_part(builder, text.line, name, (quarry_span){0}, job))
                return false;
        } else if (!quarry_word_is(word, "endfacet")) {
            ended |= quarry_word_is(word, "endsolid") || quarry_word_is(word, "end");
            quarry_text_skip_line(&text);
        }
    }
    return ended || quarry_text_fail(&text, "\"endsolid\"", job);
}

bool quarry_read_stl(quarry_builder *builder, quarry_span file, const char *folder,
                     quarry_job *job) {
    (void)folder;
    builder->shares_no_points = true;
    if (!quarry_is_binary_stl(file) && is_text(file))
        return read_text(builder, file, job);
    return read_binary(builder, file, job);
}
