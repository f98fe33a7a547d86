#include "formats/ply/rows.h"

static inline double decode(const uint8_t *at, ply_type type, bool reversed) {
    union {
        uint8_t bytes[sizeof(double)];
        int16_t int16;
        uint16_t uint16;
        int32_t int32;
        uint32_t uint32;
        int64_t int64;
        float real;
        double wide;
    } value;
    size_t size = quarry_ply_type_sizes[type];
    if (size == 1)
        return type == PLY_INT8 ? (int8_t)*at : *at;
    if (size == sizeof value.real && !reversed) {
        memcpy(&value, at, sizeof value.real);
    } else {
        for (size_t i = 0; i < size; i++)
            value.bytes[i] = at[reversed ? size - 1 - i : i];
    }
    switch (type) {
    case PLY_INT16:
        return value.int16;
    case PLY_UINT16:
        return value.uint16;
    case PLY_INT32:
        return value.int32;
    case PLY_UINT32:
        return value.uint32;
    case PLY_FLOAT:
        return value.real;
    case PLY_DOUBLE:
        return value.wide;
    default:
        return (double)value.int64;
    }
}

static inline bool read_value(ply_reader *reader, ply_type type, double *value, quarry_job *job) {
    quarry_text *text = &reader->text;
    if (reader->header.encoding == PLY_TEXT)
        return quarry_text_number(text, value) || quarry_text_fail(text, "a number", job);
    if (text->end - text->at < quarry_ply_type_sizes[type]) {
        quarry_fail_damaged(job, "the file is cut off before the end of its data");
        return false;
    }
    *value = decode(text->at, type, reader->header.encoding == PLY_BIG_ENDIAN);
    text->at += quarry_ply_type_sizes[type];
    return true;
}

static bool read_corners(ply_reader *reader, const ply_element *element, ply_type type,
                         size_t count, quarry_job *job) {
    for (size_t i = 0; i < count; i++) {
        double index;
        if (!read_value(reader, type, &index, job) ||
            (i == reader->corner_capacity &&
             !quarry_reserve(&reader->corners, &reader->corner_capacity, i + 1, sizeof(uint32_t),
                             job)))
            return false;
        if (!quarry_is_index(index) && element->kind == PLY_FACES)
            return quarry_fail_damaged(job, "a face has %g for a vertex's index", index);
        reader->corners[i] = quarry_is_index(index) ? (uint32_t)index : QUARRY_NO_INDEX;
    }
    reader->corner_count = count;
    return true;
}

static bool copy_value(quarry_bytes *copy, ply_type type, double value, quarry_job *job) {
    uint8_t *at = quarry_bytes_extend(copy, quarry_ply_type_sizes[type], job);
    return at && quarry_ply_put(at, type, value);
}

/* A value of a property. One that numbers something becomes an int for the writer to fill in. */
static bool copy_item(ply_reader *reader, const ply_property *property, quarry_bytes *copy,
                      double value, quarry_job *job) {
    size_t place = (size_t)(property - reader->header.properties);
    ply_numbering numbering = reader->numberings[place];
    reader->ranges[place][0] = fmin(reader->ranges[place][0], value);
    reader->ranges[place][1] = fmax(reader->ranges[place][1], value);
    if (!numbering)
        return copy_value(copy, property->type, value, job);
    quarry_bytes *parts = reader->builder->appearance.annex->ply;
    quarry_ply_number number = {
        copy->size, (quarry_ply_part)(copy - parts), numbering == PLY_FACE_NUMBERS,
        .index = quarry_is_index(value) ? (uint32_t)value : QUARRY_NO_INDEX};
    return (value < 0 ||
            quarry_bytes_append(&parts[QUARRY_PLY_NUMBERS], &number, sizeof number, job)) &&
           copy_value(copy, PLY_INT32, value < 0 ? fmax(value, INT32_MIN) : -1, job);
}

static bool open_record(quarry_bytes *records, quarry_job *job) {
    return quarry_bytes_extend(records, sizeof(uint32_t), job) != NULL;
}

static void close_record(quarry_bytes *records, size_t start) {
    quarry_ply_put(records->data + start, PLY_UINT32,
                   (double)(records->size - start - sizeof(uint32_t)));
}

/* Text can state a count that its type does not hold, and such a list is copied as an empty one. */
static bool copy_count(ply_reader *reader, quarry_bytes **copy, ply_type type, double count,
                       quarry_job *job) {
    uint8_t stored[sizeof(double)];
    quarry_ply_put(stored, type, count);
    bool fits = decode(stored, type, false) == count;
    bool ok = copy_value(*copy, type, fits ? count : 0, job);
    reader->builder->appearance.annex->lacks_data |= !fits;
    *copy = fits ? *copy : NULL;
    return ok;
}

static bool read_list(ply_reader *reader, const ply_element *element, const ply_property *property,
                      quarry_bytes *copy, quarry_job *job) {
    double count;
    if (!read_value(reader, property->count_type, &count, job))
        return false;
    if (property->role == PLY_CORNERS && element->kind == PLY_FACES &&
        !quarry_check_corner_count(count, job))
        return false;
    if (!quarry_is_index(count))
        return quarry_fail_damaged(job, "a list is said to have %g items", count);
    if (property->role == PLY_CORNERS && quarry_ply_has_faces(element))
        return read_corners(reader, element, property->type, (size_t)count, job);

    if (copy && !copy_count(reader, &copy, property->count_type, count, job))
        return false;
    bool kept = property->role == PLY_CORNER_UVS;
    if (kept)
        reader->corner_uv_count = (size_t)count / 2;
    for (size_t i = 0; i < (size_t)count; i++) {
        if (kept && !quarry_reserve(&reader->corner_uvs, &reader->corner_uv_capacity, i + 1,
                                    sizeof(double), job))
            return false;
        double *value = kept ? &reader->corner_uvs[i] : &reader->values[PLY_IGNORED];
        if (!read_value(reader, property->type, value, job) ||
            (copy && !copy_item(reader, property, copy, *value, job)))
            return false;
    }
    return true;
}

bool quarry_ply_read_row(ply_reader *reader, const ply_element *element, quarry_job *job) {
    bool is_text = reader->header.encoding == PLY_TEXT;
    if (is_text)
        quarry_text_find_line(&reader->text);
    reader->corner_count = reader->corner_uv_count = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        size_t place = (size_t)(property - reader->header.properties);
        quarry_bytes *copy = reader->copies[place];
        double *value = &reader->values[property->role];
        if (!property->count_type) {
            if (!read_value(reader, property->type, value, job) ||
                (copy && !copy_item(reader, property, copy, *value, job)))
                return false;
            reader->columns[i] = *value;
            continue;
        }
        bool is_record = copy && reader->annex_places[place];
        size_t start = is_record ? copy->size : 0;
        if ((is_record && !open_record(copy, job)) ||
            !read_list(reader, element, property, copy, job))
            return false;
        if (is_record)
            close_record(copy, start);
        reader->columns[i] = (double)(start + 1);
    }
    if (is_text)
        quarry_text_skip_line(&reader->text);
    return true;
}
