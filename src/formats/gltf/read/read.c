/* Bakes every primitive that a glTF's default scene shows into one builder. */
#include "formats/gltf/read/read.h"

#include "formats/common/linked_file.h"
#include "formats/gltf/read/annex.h"
#include "formats/gltf/read/figure.h"
#include "formats/gltf/read/fixtures.h"
#include "formats/gltf/read/lines.h"

typedef struct {
    double vertices, triangles, primitives;
    double loose_vertices; /* of points and lines */
} tally;

typedef struct {
    quarry_gltf *gltf;
    const quarry_gltf_nodes *nodes;
    quarry_gltf_parts *parts; /* may be NULL */
    quarry_gltf_materials materials;
    quarry_builder *builder;
    size_t mesh_count;  /* that have been added */
    float *head_shares; /* of each node, if a figure with a head joint is being read */
} gltf_reader;

/* A mesh as one node shows it. */
typedef struct {
    const json_t *morph_weights, *joint_nodes;
    size_t node;
    quarry_affine *instances, *joints;
    size_t instance_count, joint_count;

    /* The primitive whose vertices were added last. The next may use them too. */
    const json_t *previous;
    quarry_uv_choice previous_uvs;
    size_t first_point;
    bool skin_mirrors;
} placement;

static bool check_references(const quarry_gltf *gltf, const json_t *primitive, quarry_job *job) {
    const json_t *references[] = {
        json_object_get(json_object_get(primitive, "attributes"), "POSITION"),
        json_object_get(primitive, "indices"),
    };
    for (size_t i = 0; i < QUARRY_COUNT(references); i++) {
        if (!references[i])
            continue;
        const json_t *accessor = quarry_gltf_item(gltf, "accessors", references[i], job);
        if (!accessor)
            return false;
        if (quarry_gltf_size_at(accessor, "count", SIZE_MAX) == SIZE_MAX)
            return quarry_fail_damaged(job, "an accessor has no valid count");
    }
    return true;
}

static bool tally_mesh(tally *sum, const quarry_gltf *gltf, const json_t *mesh, quarry_job *job) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    const json_t *previous = NULL;
    *sum = (tally){.primitives = (double)json_array_size(primitives)};
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        if (!check_references(gltf, primitive, job))
            return false;
        double vertices = (double)quarry_gltf_declared_vertices(gltf, primitive);
        double triangles = (double)quarry_gltf_declared_triangles(gltf, primitive);
        if (triangles == 0) {
            sum->loose_vertices += vertices;
            continue;
        }
        sum->triangles += triangles;
        sum->vertices += quarry_gltf_share_vertices(previous, primitive) ? 0 : vertices;
        previous = primitive;
    }
    return true;
}

static void add_tally(tally *sum, const tally *part, double times) {
    sum->vertices += times * part->vertices;
    sum->triangles += times * part->triangles;
    sum->primitives += times * fmax(part->primitives, 1);
    sum->loose_vertices += times * part->loose_vertices;
}

static const json_t *shown_node(const gltf_reader *reader, size_t place) {
    return json_array_get(json_object_get(reader->gltf->root, "nodes"),
                          reader->nodes->shown[place]);
}

/* A file with no nodes is a library of meshes, and each is taken once, where it lies. */
static bool has_nodes(const gltf_reader *reader) {
    return json_array_size(json_object_get(reader->gltf->root, "nodes")) > 0;
}

static bool tally_scene(tally *sum, const gltf_reader *reader, quarry_job *job) {
    const json_t *meshes = json_object_get(reader->gltf->root, "meshes");
    tally *tallies = quarry_alloc(json_array_size(meshes), sizeof *tallies, job);
    bool ok = tallies != NULL;
    for (size_t i = 0; ok && i < json_array_size(meshes); i++) {
        ok = tally_mesh(&tallies[i], reader->gltf, json_array_get(meshes, i), job);
        if (!has_nodes(reader))
            add_tally(sum, &tallies[i], 1);
    }
    for (size_t i = 0; ok && i < reader->nodes->shown_count; i++) {
        const json_t *node = shown_node(reader, i);
        const json_t *mesh = json_object_get(node, "mesh");
        ok = quarry_gltf_item(reader->gltf, "meshes", mesh, job) != NULL;
        double times = fmax((double)quarry_gltf_instance_count(reader->gltf, node), 1);
        if (ok)
            add_tally(sum, &tallies[quarry_gltf_size(mesh, 0)], times);
    }
    quarry_free(tallies);
    return ok;
}

/* Works from the JSON alone, so that a small file that asks for a huge mesh costs nothing. */
static bool check_size(tally *found, const gltf_reader *reader, quarry_job *job) {
    tally sum = {0};
    if (!tally_scene(&sum, reader, job) ||
        !quarry_check_mesh_size(sum.vertices, sum.triangles, job))
        return false;
    *found = sum;
    if (sum.primitives > QUARRY_MOST_PRIMITIVES)
        return quarry_fail(
            job, QUARRY_TOO_LARGE,
            "it places %.0f primitives, and the limit is %d; join some of its objects",
            sum.primitives, QUARRY_MOST_PRIMITIVES);
    if (sum.loose_vertices > 0 && sum.triangles == 0)
        return quarry_fail_point_cloud((size_t)fmin(sum.loose_vertices, UINT32_MAX), job);
    return sum.triangles > 0 ||
           quarry_fail(job, QUARRY_BAD_MESH, "it holds no triangles; export it as a mesh");
}

bool quarry_gltf_count_scene(size_t *triangles, size_t *vertices, quarry_gltf *gltf,
                             const quarry_gltf_nodes *nodes, quarry_job *job) {
    tally sum = {0};
    if (!check_size(&sum, &(gltf_reader){.gltf = gltf, .nodes = nodes}, job))
        return false;
    *triangles = (size_t)sum.triangles;
    *vertices = (size_t)sum.vertices;
    return true;
}

typedef struct {
    size_t joint;
    double weight;
} influence;

/* Returns how many joints move the vertex. */
static int list_influences(influence found[4 * QUARRY_JOINT_SETS], const placement *placed,
                           const quarry_gltf_primitive *primitive, size_t vertex) {
    int count = 0;
    for (int set = 0; set < QUARRY_JOINT_SETS; set++) {
        for (int i = 0; primitive->joints[set] && primitive->weights[set] && i < 4; i++) {
            double joint = primitive->joints[set][4 * vertex + i];
            double weight = primitive->weights[set][4 * vertex + i];
            if (weight > 0 && quarry_is_index(joint) && joint < (double)placed->joint_count)
                found[count++] = (influence){(size_t)joint, weight};
        }
    }
    return count;
}

/* The weighted mean of a vertex's joints. A vertex with no weight stays with its node. */
static void blend_joints(quarry_affine *transform, const placement *placed,
                         const quarry_gltf_primitive *primitive, size_t vertex) {
    influence found[4 * QUARRY_JOINT_SETS];
    quarry_affine sum = {0};
    double total = 0;
    for (int i = 0, count = list_influences(found, placed, primitive, vertex); i < count; i++) {
        total += found[i].weight;
        for (int j = 0; j < 12; j++)
            sum.rows[j / 4][j % 4] +=
                found[i].weight * placed->joints[found[i].joint].rows[j / 4][j % 4];
    }
    for (int j = 0; total > 0 && j < 12; j++)
        transform->rows[j / 4][j % 4] = sum.rows[j / 4][j % 4] / total;
}

/* For the vertices that were added last. */
static bool add_head_weights(const gltf_reader *reader, const quarry_gltf_primitive *primitive,
                             const placement *placed, quarry_job *job) {
    if (!reader->head_shares)
        return true;
    quarry_selection *selection = reader->builder->selection;
    size_t end = reader->builder->channels[QUARRY_POINTS].count;
    float **weights = &selection->hints.skeleton.head_weights;
    if (!quarry_reserve(weights, &selection->head_weight_capacity, end, sizeof **weights, job))
        return false;
    for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        influence found[4 * QUARRY_JOINT_SETS];
        double sum = 0, total = 0;
        for (int i = 0, count = list_influences(found, placed, primitive, vertex); i < count; i++) {
            size_t node = quarry_gltf_size(json_array_get(placed->joint_nodes, found[i].joint), 0);
            sum += found[i].weight * reader->head_shares[node];
            total += found[i].weight;
        }
        (*weights)[end - primitive->vertex_count + vertex] =
            isnormal(total) ? (float)(sum / total) : reader->head_shares[placed->node];
    }
    return true;
}

static double row_times(const double *row, const float *vector) {
    return row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2];
}

static void turn(float *vector, const quarry_affine *transform) {
    vec3s turned;
    for (int axis = 0; axis < 3; axis++)
        turned.raw[axis] = (float)row_times(transform->rows[axis], vector);
    memcpy(vector, &turned, sizeof turned);
}

static bool add_vertices(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                         placement *placed, const quarry_affine *world, quarry_job *job) {
    size_t count = primitive->vertex_count;
    quarry_point *points = quarry_builder_add(builder, QUARRY_POINTS, count, job);
    float *added[QUARRY_CHANNEL_COUNT] = {0};
    for (int kind = QUARRY_POINTS + 1; points && kind < QUARRY_CHANNEL_COUNT; kind++) {
        if (!primitive->channels[kind])
            continue;
        added[kind] = quarry_builder_add_at_points(builder, kind, count, job);
        if (!added[kind])
            return false;
        memcpy(added[kind], primitive->channels[kind], count * quarry_channel_sizes[kind]);
    }

    bool is_surface = primitive->triangle_count > 0;
    float *normals = added[is_surface ? QUARRY_NORMALS : QUARRY_LINE_NORMALS];
    float *tangents = added[is_surface ? QUARRY_TANGENTS : QUARRY_LINE_TANGENTS];
    quarry_affine transform = *world;
    quarry_affine for_normals;
    bool mirrors = quarry_affine_for_normals(&for_normals, &transform);
    for (size_t i = 0; points && i < count; i++) {
        if (placed->joints) {
            transform = *world;
            blend_joints(&transform, placed, primitive, i);
            mirrors = placed->skin_mirrors = quarry_affine_for_normals(&for_normals, &transform);
        }
        const float *position = primitive->channels[QUARRY_POINTS] + 3 * i;
        for (int axis = 0; axis < 3; axis++)
            points[i].xyz[axis] =
                row_times(transform.rows[axis], position) + transform.rows[axis][3];
        if (normals)
            turn(normals + 3 * i, &for_normals);
        if (tangents) {
            turn(tangents + 4 * i, &transform);
            tangents[4 * i + 3] *= mirrors ? -1 : 1;
        }
    }
    return points != NULL;
}

static bool is_mirrored(const placement *placed, size_t instance) {
    quarry_affine unused;
    return placed->joints ? placed->skin_mirrors
                          : quarry_affine_for_normals(&unused, &placed->instances[instance]);
}

/* A mirror turns triangles inside out, so their corners are reversed. */
static bool add_triangles(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                          const placement *placed, size_t instance, quarry_job *job) {
    bool mirrors = is_mirrored(placed, instance);
    uint32_t first = (uint32_t)(placed->first_point + instance * primitive->vertex_count);
    for (size_t i = 0; i < primitive->triangle_count; i++) {
        const uint32_t *corners = primitive->indices + 3 * i;
        uint32_t triangle[] = {first + corners[0], first + corners[mirrors ? 2 : 1],
                               first + corners[mirrors ? 1 : 2]};
        if (!quarry_builder_add_face(builder, triangle, 3, job))
            return false;
    }
    return true;
}

static bool list_part(gltf_reader *reader, const quarry_gltf_primitive *primitive,
                      const placement *placed, quarry_job *job) {
    quarry_gltf_parts *parts = reader->parts;
    if (!parts || placed->instance_count == 0)
        return true;
    if (!quarry_reserve(&parts->items, &parts->capacity, parts->count + 1, sizeof *parts->items,
                        job))
        return false;
    parts->items[parts->count++] = (quarry_gltf_part){
        .node = placed->node,
        .primitive = primitive->json,
        .first_triangle = quarry_builder_triangles(reader->builder),
        .triangle_count = primitive->triangle_count,
        .world = placed->instances[0],
        .uvs = placed->previous_uvs,
        .mirrors = is_mirrored(placed, 0),
    };
    return true;
}

static bool add_primitive(gltf_reader *reader, const json_t *json, placement *placed,
                          quarry_job *job) {
    quarry_gltf_primitive primitive = {.gltf = reader->gltf, .json = json};
    quarry_uv_choice uvs;
    bool ok = quarry_gltf_use_material(&reader->materials, json, &uvs, job) &&
              quarry_gltf_read_triangles(&primitive, job);
    if (ok && !(quarry_gltf_share_vertices(placed->previous, json) &&
                quarry_same_uv_choice(&placed->previous_uvs, &uvs) &&
                placed->previous_uvs.spare_set == uvs.spare_set)) {
        placed->previous = json;
        placed->previous_uvs = uvs;
        placed->first_point = reader->builder->channels[QUARRY_POINTS].count;
        ok = quarry_gltf_read_vertices(&primitive, placed->morph_weights, &uvs, job);
        for (size_t i = 0; ok && i < placed->instance_count; i++)
            ok = add_vertices(reader->builder, &primitive, placed, &placed->instances[i], job) &&
                 add_head_weights(reader, &primitive, placed, job);
        ok = ok && (!reader->builder->keeps_annex ||
                    quarry_gltf_add_properties(reader->builder, &primitive, &uvs,
                                               placed->instance_count, job));
    }
    ok = ok && list_part(reader, &primitive, placed, job);
    for (size_t i = 0; ok && i < placed->instance_count; i++)
        ok = add_triangles(reader->builder, &primitive, placed, i, job);
    quarry_gltf_primitive_release(&primitive);
    return ok;
}

static bool add_lines(gltf_reader *reader, const json_t *json, placement *placed, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    quarry_gltf_primitive primitive = {.gltf = reader->gltf, .json = json};
    quarry_uv_choice uvs = QUARRY_FIRST_UVS;
    bool has_material = quarry_gltf_lines_need_material(reader->gltf, json);
    if (has_material && !quarry_gltf_use_material(&reader->materials, json, &uvs, job))
        return false;
    uint32_t material = has_material ? quarry_builder_material(builder) : QUARRY_NO_INDEX;
    size_t corner_count, first_line = quarry_builder_lines(builder);
    bool ok = quarry_gltf_read_lines(&primitive, &corner_count, placed->morph_weights, &uvs, job);
    for (size_t i = 0; ok && i < placed->instance_count; i++) {
        size_t first = builder->channels[QUARRY_POINTS].count;
        ok = add_vertices(builder, &primitive, placed, &placed->instances[i], job) &&
             quarry_gltf_join_points(builder, &primitive, corner_count, first, job);
    }
    placed->previous = NULL;
    ok = ok && quarry_gltf_add_properties(builder, &primitive, &uvs, placed->instance_count, job) &&
         quarry_builder_dress_lines(builder, first_line, quarry_builder_lines(builder),
                                    quarry_gltf_line_color(reader->gltf, json), material, job);
    quarry_gltf_primitive_release(&primitive);
    return ok;
}

/* In a file with no nodes, `node_index` is 0. */
static bool add_mesh(gltf_reader *reader, const json_t *mesh, size_t node_index,
                     const quarry_affine *world, quarry_job *job) {
    quarry_gltf *gltf = reader->gltf;
    const json_t *node = json_array_get(json_object_get(gltf->root, "nodes"), node_index);
    const json_t *skins = json_object_get(gltf->root, "skins");
    const json_t *skin = json_object_get(node, "skin");
    const json_t *weights = json_object_get(node, "weights");
    placement placed = {
        .morph_weights = weights ? weights : json_object_get(mesh, "weights"),
        .joint_nodes = json_object_get(json_array_get(skins, quarry_gltf_size(skin, 0)), "joints"),
        .node = node_index,
        .instance_count = quarry_gltf_instance_count(gltf, node),
        .instances = quarry_gltf_instances(gltf, node, world, job),
    };
    if (placed.instances && skin)
        placed.joints = quarry_gltf_joints(gltf, reader->nodes, skin, &placed.joint_count, job);
    const char *name = quarry_gltf_text_at(json_object_get(node, "name") ? node : mesh, "name");
    bool ok = placed.instances && (!skin || placed.joints) &&
              quarry_builder_use_part(reader->builder, reader->mesh_count++,
                                      quarry_span_of_text(name), (quarry_span){0}, job);

    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; ok && i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        if (quarry_gltf_declared_triangles(gltf, primitive) > 0)
            ok = add_primitive(reader, primitive, &placed, job);
        else if (reader->builder->keeps_annex && quarry_gltf_has_lines(gltf, primitive))
            ok = add_lines(reader, primitive, &placed, job);
    }
    quarry_free(placed.joints);
    quarry_free(placed.instances);
    return ok;
}

static bool add_scene(gltf_reader *reader, quarry_job *job) {
    const json_t *meshes = json_object_get(reader->gltf->root, "meshes");
    quarry_affine identity = quarry_affine_identity();
    bool ok = true;
    for (size_t i = 0; ok && !has_nodes(reader) && i < json_array_size(meshes); i++)
        ok = add_mesh(reader, json_array_get(meshes, i), 0, &identity, job);
    for (size_t i = 0; ok && i < reader->nodes->shown_count; i++) {
        const json_t *node = shown_node(reader, i);
        const json_t *mesh = json_array_get(meshes, quarry_gltf_size_at(node, "mesh", 0));
        size_t index = reader->nodes->shown[i];
        ok = add_mesh(reader, mesh, index, &reader->nodes->worlds[index], job);
    }
    return ok;
}

static bool bake(gltf_reader *reader, quarry_job *job) {
    tally sum = {0};
    bool ok = check_size(&sum, reader, job) &&
              quarry_gltf_materials_start(&reader->materials, reader->gltf, reader->builder, job) &&
              add_scene(reader, job);
    if (ok && sum.loose_vertices > 0 && !reader->builder->keeps_annex)
        quarry_note(job, "left out the file's points and lines");
    quarry_gltf_materials_release(&reader->materials);
    return ok;
}

bool quarry_gltf_bake_scene(quarry_builder *builder, quarry_gltf_parts *parts, quarry_gltf *gltf,
                            const quarry_gltf_nodes *nodes, quarry_job *job) {
    return bake(&(gltf_reader){.gltf = gltf, .nodes = nodes, .parts = parts, .builder = builder},
                job);
}

bool quarry_read_gltf(quarry_builder *builder, quarry_span file, const char *folder,
                      quarry_job *job) {
    quarry_gltf gltf;
    quarry_gltf_nodes nodes = {0};
    gltf_reader reader = {.gltf = &gltf, .nodes = &nodes, .builder = builder};
    quarry_selection *selection = builder->selection;
    bool ok =
        (selection ? quarry_gltf_parse_shape : quarry_gltf_parse)(&gltf, file, folder, job) &&
        quarry_gltf_place_nodes(&nodes, &gltf, job) &&
        (!selection || quarry_gltf_select(&reader.head_shares, &nodes, &gltf, selection, job)) &&
        bake(&reader, job) &&
        (!builder->keeps_annex || (quarry_gltf_add_fixtures(builder, &gltf, &nodes, job) &&
                                   quarry_gltf_add_extras(builder, &gltf, job)));
    builder->asset = json_incref(json_object_get(gltf.root, "asset"));
    size_t scene_count = json_array_size(json_object_get(gltf.root, "scenes"));
    if (ok && scene_count > 1)
        quarry_note(job, "the file has %zu scenes; reading its default one", scene_count);
    quarry_free(reader.head_shares);
    quarry_gltf_nodes_release(&nodes);
    quarry_gltf_release(&gltf);
    return ok;
}
