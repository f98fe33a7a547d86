#include "formats/builder/annex_builder.h"
#include "formats/builder/vertices.h"
#include "geometry/mesh/tangents.h"
#include "geometry/mesh/weld.h"

/* Distance from the origin, in sizes of the model, at which floats lose 8 of their 24 bits. */
#define FAR_AWAY 256.0
/* In sizes of the model. */
#define NOTICEABLE_ROUNDING 1e-4
/* Colours that go higher than this are taken to run to 255. */
#define BRIGHTEST_UNIT_COLOR 2.0f
#define UNIT_LENGTH_SLACK 1e-4f

enum {
    /* As many as a GLB's JSON keeps. */
    ORIGIN_DIGITS = 9
};

static bool check_corners(const quarry_builder *builder, quarry_job *job) {
    static const char *const names[] = {
        [QUARRY_POINTS] = "vertex", [QUARRY_UVS] = "UV", [QUARRY_NORMALS] = "normal"};
    size_t point_count = builder->channels[QUARRY_POINTS].count;
    if (quarry_builder_triangles(builder) == 0 && point_count > 0)
        return quarry_fail_point_cloud(point_count, job);
    if (quarry_builder_triangles(builder) == 0)
        return quarry_fail(job, QUARRY_BAD_MESH, "it holds no triangles; export it as a mesh");

    for (size_t kind = 0; kind < QUARRY_COUNT(names); kind++) {
        const quarry_channel *channel = &builder->channels[kind];
        for (size_t i = 0; i < channel->corner_count; i++) {
            uint32_t value = channel->corners[i];
            if (value >= channel->count && (kind == QUARRY_POINTS || value != QUARRY_NO_INDEX))
                return quarry_fail_damaged(job, "a face uses %s number %ju, but the file has %zu",
                                           names[kind], (uintmax_t)value + 1, channel->count);
        }
    }
    return true;
}

typedef struct {
    double centre[3], size, distance;
} extent;

static bool measure_points(extent *found, const quarry_builder *builder, const uint32_t *corners,
                           size_t count, quarry_job *job) {
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const quarry_point *point = quarry_builder_value(builder, QUARRY_POINTS, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            double value = point->xyz[axis];
            if (!isfinite(value))
                return quarry_fail_damaged(job, "a vertex has a coordinate that is not a number");
            if (fabs(value) > QUARRY_MOST_COORDINATE)
                return quarry_fail(
                    job, QUARRY_TOO_LARGE,
                    "a vertex lies at %g, past the limit of %g; scale the model down", value,
                    QUARRY_MOST_COORDINATE);
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        found->centre[axis] = (low[axis] + high[axis]) / 2;
        found->size = fmax(found->size, high[axis] - low[axis]);
        found->distance = fmax(found->distance, fabs(found->centre[axis]));
    }
    return true;
}

/* Round numbers, which every format can state exactly. */
static quarry_point choose_origin(const extent *model) {
    quarry_point origin = {0};
    if (model->size < 1 / QUARRY_MOST_COORDINATE || model->distance <= FAR_AWAY * model->size)
        return origin;
    double step =
        pow(10, fmax(floor(log10(model->size)), floor(log10(model->distance)) + 1 - ORIGIN_DIGITS));
    for (int axis = 0; axis < 3; axis++)
        origin.xyz[axis] = round(model->centre[axis] / step) * step + 0.0;
    return origin;
}

static bool take_positions(quarry_mesh *mesh, quarry_point *origin, const quarry_builder *builder,
                           const uint32_t *corners, quarry_job *job) {
    extent model = {0};
    if (!measure_points(&model, builder, corners, mesh->vertex_count, job))
        return false;
    mesh->positions = quarry_alloc(mesh->vertex_count, sizeof *mesh->positions, job);
    if (!mesh->positions)
        return false;
    quarry_point shift = {0};
    if (origin)
        shift = *origin = choose_origin(&model);

    bool noticeable = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const quarry_point *point = quarry_builder_value(builder, QUARRY_POINTS, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            double exact = point->xyz[axis] - shift.xyz[axis];
            mesh->positions[i].raw[axis] = (float)exact;
            noticeable |= fabs((float)exact - exact) > NOTICEABLE_ROUNDING * model.size;
        }
    }
    if (noticeable && model.size > 0)
        quarry_warn(job,
                    "the model lies so far from the origin that it loses detail; move it closer");
    return true;
}

/* Leaves `*array_address` NULL for an empty channel. What is missing or not finite becomes zero. */
static bool take_floats(void *array_address, const quarry_builder *builder,
                        quarry_channel_kind kind, const uint32_t *corners, size_t count,
                        quarry_job *job) {
    if (builder->channels[kind].count == 0)
        return true;
    size_t width = quarry_channel_sizes[kind] / sizeof(float);
    float *values = quarry_alloc(count, width * sizeof *values, job);
    memcpy(array_address, &values, sizeof values);
    for (size_t i = 0; values && i < count; i++) {
        const float *value = quarry_builder_value(builder, kind, corners[i]);
        for (size_t j = 0; value && j < width; j++)
            values[i * width + j] = isfinite(value[j]) ? value[j] : 0.0f;
    }
    return values != NULL;
}

/* Leaves each from 0 to 1. */
static void scale_colors(const quarry_channel *channel) {
    vec4s highest = glms_vec4_zero(), *colors = channel->values;
    for (size_t i = 0; i < channel->count; i++)
        highest = glms_vec4_maxv(highest, colors[i]);
    float top = glms_vec3_max(glms_vec3(highest)) > BRIGHTEST_UNIT_COLOR ? UINT8_MAX : 1.0f;
    float alpha_top = highest.w > BRIGHTEST_UNIT_COLOR ? UINT8_MAX : 1.0f;
    for (size_t i = 0; i < channel->count; i++) {
        for (int c = 0; c < 4; c++) {
            float value = colors[i].raw[c] / (c < 3 ? top : alpha_top);
            colors[i].raw[c] = value > 0 ? fminf(value, 1) : 0;
        }
        /* Some scanners write an alpha of zero throughout. */
        colors[i].w = highest.w > 0 ? colors[i].w : 1;
    }
}

static bool take_colors(quarry_mesh *mesh, const quarry_builder *builder, const uint32_t *corners,
                        quarry_job *job) {
    if (builder->channels[QUARRY_COLORS].count == 0)
        return true;
    scale_colors(&builder->channels[QUARRY_COLORS]);
    mesh->colors = quarry_alloc(mesh->vertex_count, sizeof *mesh->colors, job);
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++) {
        const vec4s *value = quarry_builder_value(builder, QUARRY_COLORS, corners[i]);
        vec4s color = value ? *value : glms_vec4_one();
        mesh->colors[i] = (quarry_rgba){quarry_to_byte(color.x), quarry_to_byte(color.y),
                                        quarry_to_byte(color.z), quarry_to_byte(color.w)};
    }
    return mesh->colors != NULL;
}

/* Leaves a unit vector's bits alone, and returns false for one that has no direction. */
static bool make_unit(float *vector) {
    if (fabsf(glm_vec3_norm2(vector) - 1.0f) < UNIT_LENGTH_SLACK)
        return true;
    double length = hypot(hypot(vector[0], vector[1]), vector[2]);
    bool has_direction = length > 0 && isfinite(length);
    for (int axis = 0; axis < 3; axis++)
        vector[axis] = has_direction ? (float)(vector[axis] / length) : 0.0f;
    return has_direction;
}

/* Vertices that the file gave no usable normal get that of the faces around them. */
static bool mend_normals(quarry_mesh *mesh, quarry_job *job) {
    bool *lacking = quarry_alloc(mesh->vertex_count, sizeof *lacking, job);
    if (!lacking)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        lacking[i] = !make_unit(mesh->normals[i].raw);
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        vec3s *normal = &mesh->normals[mesh->indices[corner]];
        if (lacking[mesh->indices[corner]])
            *normal = glms_vec3_add(*normal, quarry_mesh_area_normal(mesh, corner / 3));
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (lacking[i] && !make_unit(mesh->normals[i].raw))
            mesh->normals[i] = quarry_vec3(0, 1, 0);
    }
    quarry_free(lacking);
    return true;
}

/* Every engine derives tangents that are absent, so a set with gaps is better left out. */
static void mend_tangents(quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->tangents[i].w = mesh->tangents[i].w < 0 ? -1.0f : 1.0f;
        if (!mesh->normals || !make_unit(mesh->tangents[i].raw)) {
            quarry_free(mesh->tangents);
            mesh->tangents = NULL;
            return;
        }
    }
}

static bool take_attributes(quarry_mesh *mesh, const quarry_builder *builder,
                            const uint32_t *corners, quarry_job *job) {
    size_t count = mesh->vertex_count;
    bool ok = take_floats(&mesh->uvs, builder, QUARRY_UVS, corners, count, job) &&
              take_floats(&mesh->normals, builder, QUARRY_NORMALS, corners, count, job) &&
              take_floats(&mesh->tangents, builder, QUARRY_TANGENTS, corners, count, job) &&
              take_floats(&mesh->cavity, builder, QUARRY_CAVITIES, corners, count, job) &&
              take_colors(mesh, builder, corners, job) &&
              (!mesh->normals || mend_normals(mesh, job));
    if (ok && mesh->tangents)
        mend_tangents(mesh);
    return ok && (!builder->needs_tangents || !mesh->normals || !mesh->uvs ||
                  quarry_mesh_make_tangents(mesh, job));
}

/* Where only some triangles have a material, the others get a default one. */
static bool assign_materials(quarry_mesh *mesh, quarry_builder *builder, quarry_job *job) {
    uint32_t plain = (uint32_t)builder->appearance.material_count;
    if (plain == 0)
        return true;
    mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job);
    if (!mesh->triangle_materials)
        return false;
    const quarry_triangle_runs *runs = &builder->material_runs;
    uint32_t current = plain;
    uint32_t highest = 0;
    for (size_t i = 0, run = 0; i < mesh->triangle_count; i++) {
        for (; run < runs->count && runs->items[run].first <= i; run++)
            current = runs->items[run].value < plain ? runs->items[run].value : plain;
        mesh->triangle_materials[i] = current;
        highest = current > highest ? current : highest;
    }
    if (highest == 0) {
        quarry_free(mesh->triangle_materials);
        mesh->triangle_materials = NULL;
    }
    return highest < plain || quarry_builder_add_material(builder, (quarry_span){0}, job);
}

static void take_materials(quarry_mesh *mesh, quarry_mesh *appearance) {
    mesh->materials = appearance->materials;
    mesh->material_count = appearance->material_count;
    mesh->textures = appearance->textures;
    mesh->texture_count = appearance->texture_count;
    *appearance = (quarry_mesh){0};
    for (size_t i = 0; !mesh->uvs && i < mesh->material_count; i++) {
        for (int map = 0; map < QUARRY_MAP_COUNT; map++)
            mesh->materials[i].maps[map] = QUARRY_NO_INDEX;
    }
}

bool quarry_builder_finish(quarry_builder *builder, quarry_mesh *mesh, quarry_point *origin,
                           quarry_job *job) {
    *mesh = (quarry_mesh){0};
    if (!check_corners(builder, job) || !quarry_builder_triangulate(builder, job))
        return false;
    uint32_t *corners = quarry_builder_number_vertices(builder, mesh, job);
    bool ok = corners && take_positions(mesh, origin, builder, corners, job) &&
              take_attributes(mesh, builder, corners, job) &&
              assign_materials(mesh, builder, job) &&
              quarry_builder_finish_annex(builder, mesh, corners,
                                          origin ? *origin : (quarry_point){0}, job);
    quarry_free(corners);
    if (ok)
        take_materials(mesh, &builder->appearance);
    if (ok && (!builder->shares_no_points || quarry_mesh_merge_equal_vertices(mesh, job)))
        return true;
    quarry_mesh_release(mesh);
    return false;
}
