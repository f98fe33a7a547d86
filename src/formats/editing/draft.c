#include "formats/editing/draft.h"

#include "formats/annex/fine_color.h"
#include "formats/gltf/private.h"
#include "geometry/mesh/measure.h"
#include "image/sample.h"

enum {
    MESH_ATTRIBUTES = 5
};

static bool is_named(const quarry_attribute *attribute, const char *start) {
    return strncmp(attribute->format.name, start, strlen(start)) == 0;
}

static void add_column(quarry_draft *draft, quarry_attribute column) {
    /* Blended weights must sum to 1, which bytes can't promise; and a joint may be another part's.
     */
    if (column.role == QUARRY_ROLE_WEIGHTS || column.role == QUARRY_ROLE_JOINTS) {
        column.format.type =
            column.role == QUARRY_ROLE_JOINTS ? QUARRY_GLTF_UINT16 : QUARRY_GLTF_FLOAT;
        column.format.normalized = false;
    }
    draft->columns[draft->column_count++] = column;
    draft->row_size += (size_t)column.format.components;
}

static void add_mesh_columns(quarry_draft *draft, const quarry_mesh *mesh) {
    const struct {
        const void *values;
        const char *name;
        quarry_role role;
        int components;
    } attributes[MESH_ATTRIBUTES] = {
        {mesh->positions, "POSITION", QUARRY_ROLE_POSITION, 3},
        {mesh->normals, "NORMAL", QUARRY_ROLE_NORMAL, 3},
        {mesh->normals ? mesh->tangents : NULL, "TANGENT", QUARRY_ROLE_TANGENT, 4},
        {mesh->uvs, "TEXCOORD_0", QUARRY_ROLE_UV, 2},
        {draft->variants ? NULL : mesh->colors, "COLOR_0", QUARRY_ROLE_COLOR, 4},
    };
    for (size_t i = 0; i < MESH_ATTRIBUTES; i++) {
        bool is_color = attributes[i].role == QUARRY_ROLE_COLOR;
        quarry_attribute_format format = {attributes[i].name, false, attributes[i].components,
                                          is_color ? QUARRY_GLTF_UINT16 : QUARRY_GLTF_FLOAT,
                                          .normalized = is_color};
        if (attributes[i].values)
            add_column(draft,
                       (quarry_attribute){format, attributes[i].role, .target = QUARRY_NO_TARGET});
    }
}

/* A new surface has its own tangents, and its own first set of UVs or colours. Where it lacks such
 * a set, glTF wants one before any further set. */
static bool suits_fresh(const quarry_attribute *attribute, const quarry_draft *draft,
                        const quarry_mesh *mesh) {
    bool is_color = is_named(attribute, "COLOR_0");
    if (is_color && draft->variants)
        return true;
    if (is_color || is_named(attribute, "TEXCOORD_0"))
        return !attribute->format.is_target && (is_color ? !mesh->colors : !mesh->uvs) &&
               json_object_get(json_object_get(draft->part->placed.primitive, "attributes"),
                               is_color ? "COLOR_1" : "TEXCOORD_1");
    if (is_named(attribute, "TANGENT"))
        return false;
    if (is_named(attribute, "NORMAL"))
        return attribute->format.is_target && mesh->normals;
    return attribute->role != QUARRY_ROLE_POSITION;
}

bool quarry_draft_start(quarry_draft *draft, const quarry_part *part, const quarry_mesh *fresh,
                        quarry_job *job) {
    *draft = (quarry_draft){.part = part, .is_fresh = fresh != NULL, .material = -1};
    draft->columns =
        quarry_alloc(part->attribute_count + MESH_ATTRIBUTES, sizeof *draft->columns, job);
    if (!draft->columns)
        return false;
    const json_t *variants = quarry_gltf_extension(part->placed.primitive, QUARRY_VARIANTS);
    if (fresh && variants && !(draft->variants = json_deep_copy(variants)))
        return quarry_fail_memory(job);
    if (fresh)
        add_mesh_columns(draft, fresh);
    for (size_t i = 0; i < part->attribute_count; i++) {
        quarry_attribute column = part->attributes[i];
        if (fresh &&
            (column.role == QUARRY_ROLE_UV || (column.role == QUARRY_ROLE_COLOR && variants)))
            column.role = QUARRY_ROLE_OTHER;
        if (!fresh || suits_fresh(&column, draft, fresh))
            add_column(draft, column);
    }
    return true;
}

void quarry_draft_release(quarry_draft *draft) {
    json_decref(draft->variants);
    json_decref(draft->labels);
    quarry_free(draft->columns);
    quarry_free(draft->rows);
    quarry_free(draft->indices);
}

static bool is_motion(const quarry_attribute *column) {
    return column->format.is_target && is_named(column, "POSITION");
}

bool quarry_draft_has_own_seams(const quarry_draft *draft) {
    for (size_t i = 0; i < draft->column_count; i++) {
        const quarry_attribute *column = &draft->columns[i];
        if (column->role == QUARRY_ROLE_OTHER && !column->format.is_target &&
            (!draft->is_fresh || is_named(column, "TEXCOORD")))
            return true;
    }
    return false;
}

typedef struct {
    const quarry_draft *draft;
    const quarry_edited_vertex *source;
    quarry_influence influences[QUARRY_MOST_INFLUENCES];
    int influence_count;
    quarry_affine to_scene, from_scene;
} row_maker;

static void find_transform(row_maker *maker) {
    const quarry_part *part = maker->draft->part;
    int sets = 0;
    while (sets < QUARRY_MOST_JOINT_SETS && part->joint_sets[sets] && part->weight_sets[sets])
        sets++;
    maker->influence_count =
        quarry_spot_influences(maker->influences, maker->source->site, 4 * sets);
    bool is_skinned = part->joints && maker->influence_count > 0;
    maker->to_scene = is_skinned ? (quarry_affine){0} : *maker->source->frame;
    for (int i = 0; is_skinned && i < maker->influence_count; i++) {
        const quarry_influence *influence = &maker->influences[i];
        for (int j = 0; j < 12; j++)
            maker->to_scene.rows[j / 4][j % 4] +=
                influence->weight * part->joints[influence->joint].rows[j / 4][j % 4];
    }
    quarry_affine_invert(&maker->from_scene, &maker->to_scene);
}

/* The edited surface was in the default pose, with its morph targets applied. */
static void take_off_morphs(float *value, const row_maker *maker, const char *name,
                            const quarry_spot *spot) {
    const quarry_part *part = maker->draft->part;
    for (size_t i = 0; part->morph_weights && i < part->attribute_count; i++) {
        const quarry_attribute *moves = &part->attributes[i];
        double weight =
            json_number_value(json_array_get(part->morph_weights, (size_t)moves->target));
        vec4 move;
        if (weight != 0 && moves->format.components == 3 && is_named(moves, name) &&
            quarry_spot_value(move, spot, moves))
            glm_vec3_muladds(move, (float)-weight, value);
    }
}

/* An old vertex keeps its very bits, as going to the scene and back would round them. */
static void put_position(float *value, const row_maker *maker, const quarry_attribute *column) {
    const quarry_edited_vertex *source = maker->source;
    const quarry_part *old = source->site->part;
    if (quarry_is_at_vertex(source->site) &&
        (old->joints || quarry_affine_equal(&old->placed.world, source->frame)) &&
        quarry_spot_value(value, source->site, column))
        return;
    quarry_point point = quarry_point_at(source->origin, source->mesh->positions[source->vertex]);
    for (int axis = 0; axis < 3; axis++) {
        const double *row = maker->from_scene.rows[axis];
        value[axis] =
            (float)(row[0] * point.xyz[0] + row[1] * point.xyz[1] + row[2] * point.xyz[2] + row[3]);
    }
    take_off_morphs(value, maker, "POSITION", source->site);
}

static void put_normal(float *value, const row_maker *maker) {
    vec3s normal = maker->source->mesh->normals[maker->source->vertex], local;
    const double(*rows)[4] = maker->to_scene.rows;
    for (int axis = 0; axis < 3; axis++)
        local.raw[axis] =
            (float)(rows[0][axis] * normal.x + rows[1][axis] * normal.y + rows[2][axis] * normal.z);
    local = quarry_unit(local);
    memcpy(value, &local, sizeof local);
    take_off_morphs(value, maker, "NORMAL", maker->source->side);
}

static void put_tangent(float *value, const row_maker *maker) {
    vec4s tangent = maker->source->mesh->tangents[maker->source->vertex];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = maker->from_scene.rows[axis];
        value[axis] = (float)(row[0] * tangent.x + row[1] * tangent.y + row[2] * tangent.z);
    }
    bool mirrors = quarry_affine_for_normals(&(quarry_affine){0}, &maker->to_scene);
    value[3] = mirrors ? -tangent.w : tangent.w;
}

/* The mesh's colours have eight bits, so an old vertex goes back to the file for its own. */
static void put_color(float *value, const row_maker *maker, const quarry_attribute *column) {
    const quarry_edited_vertex *source = maker->source;
    if (!maker->draft->is_fresh && quarry_is_at_vertex(source->side) &&
        quarry_spot_value(value, source->side, column))
        return;
    vec4s old = glms_vec4_one();
    if (source->mesh->colors && column->format.components <= 4 &&
        quarry_spot_value(old.raw, source->side, column) &&
        quarry_refines(quarry_srgb_color(old), source->mesh->colors[source->vertex])) {
        memcpy(value, old.raw, column->format.components * sizeof *value);
        return;
    }
    vec4s color = source->mesh->colors ? quarry_from_rgba(source->mesh->colors[source->vertex])
                                       : glms_vec4_one();
    for (int c = 0; c < column->format.components; c++)
        value[c] = c < 3 ? quarry_srgb_to_linear(color.raw[c]) : color.a;
}

static void put_influences(float *value, const row_maker *maker, const quarry_attribute *column) {
    for (int i = 0, at = 4 * column->set; i < 4; i++, at++) {
        quarry_influence influence =
            at < maker->influence_count ? maker->influences[at] : (quarry_influence){0};
        value[i] = column->role == QUARRY_ROLE_JOINTS ? (float)influence.joint : influence.weight;
    }
}

static void put_value(float *value, const row_maker *maker, const quarry_attribute *column) {
    const quarry_edited_vertex *source = maker->source;
    const quarry_mesh *mesh = source->mesh;
    quarry_role role = column->role;
    if (role == QUARRY_ROLE_POSITION) {
        put_position(value, maker, column);
    } else if (role == QUARRY_ROLE_NORMAL && mesh->normals) {
        put_normal(value, maker);
    } else if (role == QUARRY_ROLE_TANGENT && mesh->tangents) {
        put_tangent(value, maker);
    } else if (role == QUARRY_ROLE_COLOR && (mesh->colors || maker->draft->is_fresh)) {
        put_color(value, maker, column);
    } else if (role == QUARRY_ROLE_UV && mesh->uvs) {
        vec2s uv = mesh->uvs[source->vertex];
        uv = maker->draft->is_fresh ? uv
                                    : quarry_untransform_uv(&maker->draft->part->placed.uvs, uv);
        memcpy(value, &uv, sizeof uv);
    } else if (role == QUARRY_ROLE_JOINTS || role == QUARRY_ROLE_WEIGHTS) {
        put_influences(value, maker, column);
    } else {
        quarry_spot_value(value, is_motion(column) ? source->site : source->side, column);
    }
}

bool quarry_draft_add_vertex(quarry_draft *draft, const quarry_edited_vertex *source,
                             quarry_job *job) {
    if (!quarry_reserve(&draft->rows, &draft->row_capacity, draft->row_count + 1,
                        draft->row_size * sizeof *draft->rows, job))
        return false;
    float *value = draft->rows + draft->row_count++ * draft->row_size;
    memset(value, 0, draft->row_size * sizeof *value);
    row_maker maker = {.draft = draft, .source = source};
    find_transform(&maker);
    for (size_t i = 0; i < draft->column_count; value += draft->columns[i++].format.components)
        put_value(value, &maker, &draft->columns[i]);
    return true;
}

static bool store_columns(json_t *primitive, const quarry_draft *draft, quarry_glb *glb,
                          quarry_job *job) {
    json_t *attributes = json_object(), *targets = json_array();
    bool ok = quarry_json_put(primitive, "attributes", attributes, job);
    for (size_t i = 0; ok && i < draft->part->target_count; i++)
        ok = json_array_append_new(targets, json_object()) == 0 || quarry_fail_memory(job);
    const float *values = draft->rows;
    for (size_t i = 0; ok && i < draft->column_count; i++) {
        const quarry_attribute *column = &draft->columns[i];
        int accessor = quarry_store_attribute(glb, &column->format, values, draft->row_count,
                                              draft->row_size, job);
        json_t *holder =
            column->format.is_target ? json_array_get(targets, (size_t)column->target) : attributes;
        ok = accessor >= 0 &&
             quarry_json_put(holder, column->format.name, json_integer(accessor), job);
        values += column->format.components;
    }
    if (ok && draft->part->target_count > 0)
        ok = quarry_json_put(primitive, "targets", json_incref(targets), job);
    json_decref(targets);
    return ok;
}

/* Copies, since drafts share these, and each reference is renumbered where it lies. */
static bool fit_extensions(json_t *primitive, const quarry_draft *draft, quarry_job *job) {
    json_t *extensions = json_object_get(primitive, "extensions"), *value;
    const char *name;
    bool ok = !draft->variants ||
              quarry_json_put(extensions, QUARRY_VARIANTS, json_deep_copy(draft->variants), job);
    json_object_foreach(draft->labels, name, value) {
        json_object_del(extensions, name);
        ok = ok &&
             (json_is_null(value) || quarry_json_put(extensions, name, json_deep_copy(value), job));
    }
    return ok;
}

json_t *quarry_draft_store(const quarry_draft *draft, quarry_glb *glb, quarry_job *job) {
    json_t *primitive = json_deep_copy(draft->part->placed.primitive);
    json_object_del(primitive, "mode");
    quarry_drop_data_extensions(primitive, job);
    if (draft->is_fresh)
        json_object_del(primitive, "material");
    int indices = quarry_glb_add_corners(glb, draft->indices, draft->index_count, job);
    if (indices >= 0 && fit_extensions(primitive, draft, job) &&
        quarry_json_put(primitive, "indices", json_integer(indices), job) &&
        store_columns(primitive, draft, glb, job) &&
        (draft->material < 0 ||
         quarry_json_put(primitive, "material", json_integer(draft->material), job)))
        return primitive;
    json_decref(primitive);
    return NULL;
}
