#include "formats/builder/annex_builder.h"

#include "formats/annex/fine_color.h"
#include "formats/builder/vertices.h"

enum {
    MOST_PROPERTIES = 1024
};

quarry_annex *quarry_builder_annex(quarry_builder *builder, quarry_job *job) {
    if (!builder->appearance.annex)
        builder->appearance.annex = quarry_alloc(1, sizeof(quarry_annex), job);
    return builder->appearance.annex;
}

bool quarry_builder_take_comments(quarry_builder *builder, quarry_bytes *comments,
                                  quarry_job *job) {
    if (!builder->keeps_annex || comments->size == 0)
        return true;
    quarry_annex *annex = quarry_builder_annex(builder, job);
    if (annex) {
        annex->comments = *comments;
        *comments = (quarry_bytes){0};
    }
    return annex != NULL;
}

static bool append_name(quarry_bytes *names, size_t *place, quarry_span name, quarry_job *job) {
    *place = names->size;
    return quarry_bytes_append(names, name.data, name.size, job) &&
           quarry_bytes_extend(names, 1, job);
}

bool quarry_builder_use_part(quarry_builder *builder, size_t object, quarry_span object_name,
                             quarry_span group_name, quarry_job *job) {
    if (!builder->keeps_annex)
        return true;
    /* Faces before the first name are the first part. */
    quarry_span none = quarry_span_of_text("");
    if (builder->part_runs.count == 0 && object_name.size + group_name.size > 0 &&
        !quarry_builder_use_part(builder, 0, none, none, job))
        return false;
    quarry_annex *annex = quarry_builder_annex(builder, job);
    quarry_mesh_part part = {.object = object_name.size > 0 ? object + 1 : 0};
    quarry_bytes key = {0};
    bool ok = annex && quarry_bytes_print(&key, job, "%zu ", part.object) &&
              quarry_bytes_append(&key, group_name.data, group_name.size, job);
    const json_t *known =
        ok ? json_object_getn(builder->part_numbers, (char *)key.data, key.size) : NULL;
    size_t number = known ? (size_t)json_integer_value(known) : ok ? annex->part_count : 0;
    if (ok && !known) {
        builder->part_numbers = builder->part_numbers ? builder->part_numbers : json_object();
        ok = append_name(&annex->names, &part.object_name, object_name, job) &&
             append_name(&annex->names, &part.group_name, group_name, job) &&
             quarry_reserve(&annex->parts, &builder->part_capacity, number + 1, sizeof part, job) &&
             (json_object_setn_new_nocheck(builder->part_numbers, (char *)key.data, key.size,
                                           json_integer((json_int_t)number)) == 0 ||
              quarry_fail_memory(job));
        if (ok)
            annex->parts[annex->part_count++] = part;
    }
    quarry_bytes_free(&key);
    return ok &&
           quarry_add_run(&builder->part_runs, quarry_builder_triangles(builder), number, job);
}

int quarry_builder_property(quarry_builder *builder, quarry_span name, quarry_property like,
                            quarry_job *job) {
    quarry_annex *annex = quarry_builder_annex(builder, job);
    if (!annex)
        return -1;
    /* The name goes into messages and into other files' headers. */
    for (size_t i = 0; i < name.size && i + 1 < sizeof like.name; i++)
        like.name[i] = name.data[i] > ' ' && name.data[i] <= '~' ? (char)name.data[i] : '_';
    for (size_t i = 0; i < annex->property_count; i++) {
        const quarry_property *known = &annex->properties[i];
        if (strcmp(known->name, like.name) == 0 && known->components == like.components &&
            known->is_matrix == like.is_matrix && known->is_per_triangle == like.is_per_triangle &&
            known->ply_type == like.ply_type && known->ply_count_type == like.ply_count_type)
            return (int)i;
    }
    if (annex->property_count == MOST_PROPERTIES) {
        quarry_fail(job, QUARRY_TOO_LARGE, "it has more than the limit of %d vertex attributes",
                    MOST_PROPERTIES);
        return -1;
    }
    if (!quarry_reserve(&annex->properties, &builder->property_capacity, annex->property_count + 1,
                        sizeof like, job))
        return -1;
    annex->properties[annex->property_count] = like;
    return (int)annex->property_count++;
}

double *quarry_builder_last_values(quarry_builder *builder, int index, size_t count,
                                   quarry_job *job) {
    quarry_property *property = &builder->appearance.annex->properties[index];
    size_t total = property->is_per_triangle ? quarry_builder_triangles(builder)
                                             : builder->channels[QUARRY_POINTS].count;
    size_t size = property->components * sizeof(double), added = total - property->count;
    if (added > (QUARRY_MOST_FILE_BYTES - builder->property_bytes) / size) {
        quarry_fail(job, QUARRY_TOO_LARGE, "its further properties are past the limit of %zu MB",
                    QUARRY_MOST_FILE_BYTES >> 20);
        return NULL;
    }
    if (!quarry_reserve(&property->values, &property->capacity, total ? total : 1, size, job))
        return NULL;
    memset(property->values + property->count * property->components, 0, added * size);
    builder->property_bytes += added * size;
    property->count = total;
    return property->values + (total - count) * property->components;
}

bool quarry_builder_add_remainder(quarry_builder *builder, quarry_material *material,
                                  json_t *remainder, quarry_job *job) {
    if (!builder->keeps_annex || json_object_size(remainder) == 0) {
        json_decref(remainder);
        return true;
    }
    builder->remainders = builder->remainders ? builder->remainders : json_array();
    if (json_array_append_new(builder->remainders, remainder) != 0)
        return quarry_fail_memory(job);
    material->remainder = (uint32_t)json_array_size(builder->remainders);
    return true;
}

/* Keeps the parts that have faces, in the order of their first. */
static bool finish_parts(quarry_annex *annex, const quarry_triangle_runs *runs, size_t count,
                         quarry_job *job) {
    uint32_t *places = quarry_alloc(annex->part_count, sizeof *places, job);
    quarry_mesh_part *parts = quarry_alloc(annex->part_count, sizeof *parts, job);
    annex->triangle_parts = quarry_alloc(count, sizeof(uint32_t), job);
    bool ok = places && parts && annex->triangle_parts;
    uint32_t used = 0, part = 0;
    for (size_t t = 0, run = 0; ok && t < count; t++) {
        for (; run < runs->count && runs->items[run].first <= t; run++)
            part = runs->items[run].value;
        if (!places[part]) {
            parts[used++] = annex->parts[part];
            places[part] = used;
        }
        annex->triangle_parts[t] = places[part] - 1;
    }
    quarry_free(places);
    quarry_free(annex->parts);
    annex->parts = parts;
    annex->part_count = used;
    if (used < 2) {
        quarry_free(annex->triangle_parts);
        annex->triangle_parts = NULL;
    }
    return ok;
}

/* Values of points become those of vertices. */
static bool finish_property(quarry_builder *builder, int index, const uint32_t *corners,
                            size_t vertex_count, quarry_job *job) {
    if (!quarry_builder_last_values(builder, index, 0, job))
        return false;
    quarry_property *property = &builder->appearance.annex->properties[index];
    if (property->is_per_triangle)
        return true;
    size_t width = (size_t)property->components;
    double *values = quarry_alloc(vertex_count, width * sizeof *values, job);
    for (size_t i = 0; values && i < vertex_count; i++)
        memcpy(values + i * width,
               property->values + builder->channels[QUARRY_POINTS].corners[corners[i]] * width,
               width * sizeof *values);
    quarry_free(property->values);
    property->values = values;
    property->count = property->capacity = vertex_count;
    return values != NULL;
}

static bool has_fine_colors(const quarry_builder *builder) {
    const quarry_channel *colors = &builder->channels[QUARRY_COLORS];
    bool found = false;
    for (size_t i = 0; !found && i < colors->count; i++)
        found = quarry_needs_more_bits(((const vec4s *)colors->values)[i], builder->ply_color_type);
    return found;
}

static bool add_fine_colors(quarry_builder *builder, const uint32_t *corners, size_t count,
                            quarry_job *job) {
    quarry_annex *annex = builder->appearance.annex;
    double *values = quarry_reserve(&annex->properties, &builder->property_capacity,
                                    annex->property_count + 1, sizeof *annex->properties, job)
                         ? quarry_alloc(count, 4 * sizeof *values, job)
                         : NULL;
    if (!values)
        return false;
    annex->properties[annex->property_count++] =
        (quarry_property){.components = 4,
                          .is_fine_color = true,
                          .ply_type = builder->ply_color_type,
                          .values = values,
                          .count = count,
                          .capacity = count};
    for (size_t i = 0; i < count; i++) {
        const float *color = quarry_builder_value(builder, QUARRY_COLORS, corners[i]);
        for (int c = 0; c < 4; c++)
            *values++ = color ? color[c] : 1;
    }
    return true;
}

typedef struct {
    const quarry_mesh *appearance;
    uint32_t *places; /* for each of its textures, one more than the place in the annex, or 0 */
    quarry_job *job;
} texture_move;

static bool copy_texture(void *user, json_t *object, const char *key, json_t *value) {
    texture_move *move = user;
    if (strcmp(key, QUARRY_TEXTURE_TAG) != 0)
        return true;
    size_t index = (size_t)json_integer_value(value);
    if (!json_is_integer(value) || index >= move->appearance->texture_count)
        return json_object_del(object, key) == 0;
    quarry_annex *annex = move->appearance->annex;
    if (!move->places[index]) {
        const quarry_bytes *file = &move->appearance->textures[index].encoded;
        quarry_texture *copy = &annex->textures[annex->texture_count];
        move->places[index] = (uint32_t)++annex->texture_count;
        memcpy(copy->name, move->appearance->textures[index].name, sizeof copy->name);
        if (!quarry_bytes_append(&copy->encoded, file->data, file->size, move->job))
            return false;
    }
    return json_integer_set(value, move->places[index] - 1) == 0;
}

/* Takes from the mesh the textures that only remainders name. `places` is room for a number each.
 */
static void drop_unused_textures(quarry_mesh *mesh, uint32_t *places) {
    size_t map_count = mesh->material_count * QUARRY_MAP_COUNT;
    memset(places, 0, mesh->texture_count * sizeof *places);
    for (size_t i = 0; i < map_count; i++) {
        uint32_t map = mesh->materials[i / QUARRY_MAP_COUNT].maps[i % QUARRY_MAP_COUNT];
        if (map != QUARRY_NO_INDEX)
            places[map] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->texture_count; i++) {
        if (!places[i]) {
            quarry_bytes_free(&mesh->textures[i].encoded);
            continue;
        }
        places[i] = kept;
        mesh->textures[kept++] = mesh->textures[i];
    }
    mesh->texture_count = kept;
    for (size_t i = 0; i < map_count; i++) {
        uint32_t *map = &mesh->materials[i / QUARRY_MAP_COUNT].maps[i % QUARRY_MAP_COUNT];
        *map = *map == QUARRY_NO_INDEX ? *map : places[*map];
    }
}

static bool finish_remainders(quarry_mesh *appearance, json_t *remainders, quarry_job *job) {
    quarry_annex *annex = appearance->annex;
    size_t count = appearance->texture_count;
    texture_move move = {appearance, quarry_alloc(count, sizeof(uint32_t), job), job};
    bool ok = move.places && (annex->textures = quarry_alloc(count, sizeof(quarry_texture), job)) &&
              quarry_json_walk(remainders, copy_texture, &move) &&
              (annex->remainders = quarry_json_dump(remainders, job));
    if (ok)
        drop_unused_textures(appearance, move.places);
    quarry_free(move.places);
    return ok;
}

bool quarry_builder_finish_annex(quarry_builder *builder, quarry_mesh *mesh,
                                 const uint32_t *corners, quarry_point origin, quarry_job *job) {
    char *credit;
    if (!quarry_credit_of_asset(&credit, builder->asset, job))
        return false;
    bool is_fine = builder->keeps_annex && has_fine_colors(builder);
    if (!builder->appearance.annex && !credit && !builder->remainders && !is_fine)
        return true;
    quarry_annex *annex = quarry_builder_annex(builder, job);
    if (!annex) {
        quarry_free(credit);
        return false;
    }
    annex->credit = credit;
    bool ok = (!builder->remainders ||
               finish_remainders(&builder->appearance, builder->remainders, job)) &&
              (annex->part_count == 0 ||
               finish_parts(annex, &builder->part_runs, mesh->triangle_count, job)) &&
              quarry_builder_finish_lines(builder, mesh, corners, origin, job);
    for (size_t i = 0; ok && i < annex->property_count; i++)
        ok = finish_property(builder, (int)i, corners, mesh->vertex_count, job);
    ok = ok && (!is_fine || add_fine_colors(builder, corners, mesh->vertex_count, job));
    if (annex->ply_digest && mesh->vertex_count == builder->channels[QUARRY_POINTS].count)
        annex->ply_digest = quarry_numbering_digest(mesh);
    else
        annex->ply_digest = 0;
    mesh->annex = annex;
    builder->appearance.annex = NULL;
    return ok;
}
