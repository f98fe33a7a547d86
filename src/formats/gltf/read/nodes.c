#include "formats/gltf/read/nodes.h"

#include "formats/common/limits.h"

enum {
    MATRIX_NUMBERS = 16,
    /* Where the parts lie in one array of ten numbers. */
    TRANSLATION = 0,
    ROTATION = 3,
    SCALE = 7,
    PART_NUMBERS = 10,
};

static const struct {
    const char *key, *attribute;
    int start, count;
} parts[] = {
    {"translation", "TRANSLATION", TRANSLATION, 3},
    {"rotation", "ROTATION", ROTATION, 4},
    {"scale", "SCALE", SCALE, 3},
};

typedef struct {
    double numbers[PART_NUMBERS];
} pose;

static const pose rest_pose = {{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}};

quarry_affine quarry_affine_identity(void) {
    return (quarry_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

quarry_affine quarry_affine_product(const quarry_affine *outer, const quarry_affine *inner) {
    quarry_affine product = {0};
    for (int row = 0; row < 3; row++) {
        product.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++) {
            for (int i = 0; i < 3; i++)
                product.rows[row][column] += outer->rows[row][i] * inner->rows[i][column];
        }
    }
    return product;
}

bool quarry_affine_equal(const quarry_affine *a, const quarry_affine *b) {
    for (int i = 0; i < 12; i++) {
        if (a->rows[i / 4][i % 4] != b->rows[i / 4][i % 4])
            return false;
    }
    return true;
}

static quarry_affine affine_of_columns(const double *columns) {
    quarry_affine affine;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = columns[4 * column + row];
    }
    return affine;
}

static quarry_affine affine_of_pose(const pose *source) {
    const double *rotation = source->numbers + ROTATION;
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double square = x * x + y * y + z * z + w * w;
    double s = square > 0 ? 2 / square : 0;
    quarry_affine affine = {{
        {1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
        {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
        {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)},
    }};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            affine.rows[row][column] *= source->numbers[SCALE + column];
        affine.rows[row][3] = source->numbers[TRANSLATION + row];
    }
    return affine;
}

/* The cofactors are the inverse's transpose times the determinant, and exist for any matrix. */
bool quarry_affine_for_normals(quarry_affine *for_normals, const quarry_affine *transform) {
    const double(*m)[4] = transform->rows;
    *for_normals = (quarry_affine){0};
    for (int row = 0; row < 3; row++) {
        const double *a = m[(row + 1) % 3];
        const double *b = m[(row + 2) % 3];
        for (int i = 0; i < 3; i++)
            for_normals->rows[row][i] =
                a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
    const double *first = for_normals->rows[0];
    bool mirrors = m[0][0] * first[0] + m[0][1] * first[1] + m[0][2] * first[2] < 0;
    for (int i = 0; mirrors && i < 9; i++)
        for_normals->rows[i / 3][i % 3] *= -1;
    return mirrors;
}

bool quarry_affine_invert(quarry_affine *inverse, const quarry_affine *transform) {
    quarry_affine cofactors;
    quarry_affine_for_normals(&cofactors, transform);
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += transform->rows[0][i] * cofactors.rows[0][i];
    *inverse = (quarry_affine){0};
    for (int row = 0; isnormal(determinant) && row < 3; row++) {
        for (int i = 0; i < 3; i++) {
            inverse->rows[row][i] = cofactors.rows[i][row] / determinant;
            inverse->rows[row][3] -= inverse->rows[row][i] * transform->rows[i][3];
        }
    }
    return isnormal(determinant);
}

/* An absent array leaves the values as they are. */
static bool read_doubles(const json_t *array, double *values, size_t count) {
    for (size_t i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_number(json_array_get(array, i)))
            return false;
        values[i] = json_number_value(json_array_get(array, i));
    }
    return true;
}

static bool read_transform(quarry_affine *transform, const json_t *node) {
    const json_t *matrix = json_object_get(node, "matrix");
    double columns[MATRIX_NUMBERS] = {0};
    pose stated = rest_pose;
    bool ok = read_doubles(matrix, columns, MATRIX_NUMBERS);
    for (size_t i = 0; ok && i < QUARRY_COUNT(parts); i++)
        ok = read_doubles(json_object_get(node, parts[i].key), stated.numbers + parts[i].start,
                          parts[i].count);
    *transform = matrix ? affine_of_columns(columns) : affine_of_pose(&stated);
    return ok;
}

typedef struct {
    bool has_parent, is_placed, is_shown;
} node_state;

typedef struct {
    const quarry_gltf *gltf;
    const json_t *list;
    quarry_gltf_nodes *nodes;
    node_state *states;
} node_walk;

static const json_t *children_of(const node_walk *walk, size_t node) {
    return json_object_get(json_array_get(walk->list, node), "children");
}

static bool find_parents(node_walk *walk, quarry_job *job) {
    for (size_t node = 0; node < json_array_size(walk->list); node++) {
        const json_t *children = children_of(walk, node);
        for (size_t i = 0; i < json_array_size(children); i++) {
            if (!quarry_gltf_item(walk->gltf, "nodes", json_array_get(children, i), job))
                return false;
            size_t child = quarry_gltf_size(json_array_get(children, i), 0);
            if (walk->states[child].has_parent)
                return quarry_fail_damaged(job, "node %zu has two parents or is in a cycle", child);
            walk->states[child].has_parent = true;
        }
    }
    return true;
}

static bool place_tree(node_walk *walk, size_t node, const quarry_affine *parent, int depth,
                       quarry_job *job) {
    if (depth > QUARRY_MOST_NODE_DEPTH)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "its nodes nest deeper than the limit of %d; flatten the hierarchy",
                           QUARRY_MOST_NODE_DEPTH);
    quarry_affine *world = &walk->nodes->worlds[node];
    if (!read_transform(world, json_array_get(walk->list, node)))
        return quarry_fail_damaged(job, "node %zu has a malformed transform", node);
    *world = quarry_affine_product(parent, world);
    walk->states[node].is_placed = true;

    const json_t *children = children_of(walk, node);
    for (size_t i = 0; i < json_array_size(children); i++) {
        if (!place_tree(walk, quarry_gltf_size(json_array_get(children, i), 0), world, depth + 1,
                        job))
            return false;
    }
    return true;
}

/* With one parent each, the nodes that no root reaches are those that hang on a cycle. */
static bool place_all(node_walk *walk, quarry_job *job) {
    quarry_affine identity = quarry_affine_identity();
    size_t count = json_array_size(walk->list);
    for (size_t node = 0; node < count; node++) {
        if (!walk->states[node].has_parent && !place_tree(walk, node, &identity, 1, job))
            return false;
    }
    for (size_t node = 0; node < count; node++) {
        if (!walk->states[node].is_placed)
            return quarry_fail_damaged(job, "node %zu is in a cycle of nodes", node);
    }
    return true;
}

static void show_tree(node_walk *walk, size_t node) {
    if (walk->states[node].is_shown)
        return;
    walk->states[node].is_shown = true;
    const json_t *json = json_array_get(walk->list, node);
    walk->nodes->reached[walk->nodes->reached_count++] = node;
    if (json_object_get(json, "mesh"))
        walk->nodes->shown[walk->nodes->shown_count++] = node;
    const json_t *children = children_of(walk, node);
    for (size_t i = 0; i < json_array_size(children); i++)
        show_tree(walk, quarry_gltf_size(json_array_get(children, i), 0));
}

static bool show_scene(node_walk *walk, quarry_job *job) {
    const json_t *scenes = json_object_get(walk->gltf->root, "scenes");
    if (json_array_size(scenes) == 0) {
        for (size_t node = 0; node < json_array_size(walk->list); node++)
            show_tree(walk, node);
        return true;
    }
    const json_t *chosen = json_object_get(walk->gltf->root, "scene");
    const json_t *scene =
        chosen ? quarry_gltf_item(walk->gltf, "scenes", chosen, job) : json_array_get(scenes, 0);
    if (!scene)
        return false;
    const json_t *roots = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        if (!quarry_gltf_item(walk->gltf, "nodes", json_array_get(roots, i), job))
            return false;
        show_tree(walk, quarry_gltf_size(json_array_get(roots, i), 0));
    }
    return true;
}

bool quarry_gltf_place_nodes(quarry_gltf_nodes *nodes, const quarry_gltf *gltf, quarry_job *job) {
    node_walk walk = {gltf, json_object_get(gltf->root, "nodes"), nodes, NULL};
    size_t count = json_array_size(walk.list);
    *nodes = (quarry_gltf_nodes){0};
    nodes->worlds = quarry_alloc(count, sizeof *nodes->worlds, job);
    nodes->shown = quarry_alloc(count, sizeof *nodes->shown, job);
    nodes->reached = quarry_alloc(count, sizeof *nodes->reached, job);
    walk.states = quarry_alloc(count, sizeof *walk.states, job);
    bool ok = nodes->worlds && nodes->shown && nodes->reached && walk.states &&
              find_parents(&walk, job) && place_all(&walk, job) && show_scene(&walk, job);
    quarry_free(walk.states);
    return ok;
}

void quarry_gltf_nodes_release(quarry_gltf_nodes *nodes) {
    quarry_free(nodes->worlds);
    quarry_free(nodes->shown);
    quarry_free(nodes->reached);
    *nodes = (quarry_gltf_nodes){0};
}

static const json_t *instance_attribute(const json_t *node, size_t part) {
    const json_t *instancing = quarry_gltf_extension(node, "EXT_mesh_gpu_instancing");
    return json_object_get(json_object_get(instancing, "attributes"), parts[part].attribute);
}

size_t quarry_gltf_instance_count(const quarry_gltf *gltf, const json_t *node) {
    for (size_t part = 0; part < QUARRY_COUNT(parts); part++) {
        if (instance_attribute(node, part))
            return quarry_gltf_declared_count(gltf, instance_attribute(node, part));
    }
    return 1;
}

quarry_affine *quarry_gltf_instances(quarry_gltf *gltf, const json_t *node,
                                     const quarry_affine *world, quarry_job *job) {
    size_t count = quarry_gltf_instance_count(gltf, node);
    float *values[QUARRY_COUNT(parts)] = {0};
    bool ok = true;
    for (size_t part = 0; ok && part < QUARRY_COUNT(parts); part++) {
        const json_t *index = instance_attribute(node, part);
        values[part] =
            index ? quarry_gltf_exactly(gltf, index, parts[part].count, count, job) : NULL;
        ok = !index || values[part];
    }
    quarry_affine *transforms = ok ? quarry_alloc(count, sizeof *transforms, job) : NULL;
    for (size_t i = 0; transforms && i < count; i++) {
        pose stated = rest_pose;
        for (size_t part = 0; part < QUARRY_COUNT(parts); part++) {
            for (int j = 0; values[part] && j < parts[part].count; j++)
                stated.numbers[parts[part].start + j] = values[part][i * parts[part].count + j];
        }
        quarry_affine local = affine_of_pose(&stated);
        transforms[i] = quarry_affine_product(world, &local);
    }
    for (size_t part = 0; part < QUARRY_COUNT(parts); part++)
        quarry_free(values[part]);
    return transforms;
}

static bool pose_joints(quarry_affine *transforms, const quarry_gltf *gltf,
                        const quarry_gltf_nodes *nodes, const json_t *joints,
                        const float *inverse_binds, quarry_job *job) {
    for (size_t i = 0; i < json_array_size(joints); i++) {
        if (!quarry_gltf_item(gltf, "nodes", json_array_get(joints, i), job))
            return false;
        transforms[i] = nodes->worlds[quarry_gltf_size(json_array_get(joints, i), 0)];
        if (!inverse_binds)
            continue;
        double columns[MATRIX_NUMBERS];
        for (int j = 0; j < MATRIX_NUMBERS; j++)
            columns[j] = inverse_binds[MATRIX_NUMBERS * i + j];
        quarry_affine inverse_bind = affine_of_columns(columns);
        transforms[i] = quarry_affine_product(&transforms[i], &inverse_bind);
    }
    return true;
}

quarry_affine *quarry_gltf_joints(quarry_gltf *gltf, const quarry_gltf_nodes *nodes,
                                  const json_t *skin_index, size_t *count, quarry_job *job) {
    const json_t *skin = quarry_gltf_item(gltf, "skins", skin_index, job);
    if (!skin)
        return NULL;
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *binds_index = json_object_get(skin, "inverseBindMatrices");
    *count = json_array_size(joints);
    size_t bind_count = binds_index ? quarry_gltf_declared_count(gltf, binds_index) : *count;
    if (bind_count < *count) {
        quarry_fail_damaged(job, "a skin has fewer matrices than joints");
        return NULL;
    }
    if (!quarry_gltf_spend(gltf, bind_count * sizeof(quarry_affine), job))
        return NULL;
    float *binds = binds_index
                       ? quarry_gltf_exactly(gltf, binds_index, MATRIX_NUMBERS, bind_count, job)
                       : NULL;
    quarry_affine *transforms =
        binds || !binds_index ? quarry_alloc(*count, sizeof *transforms, job) : NULL;
    bool ok = transforms && pose_joints(transforms, gltf, nodes, joints, binds, job);
    quarry_free(binds);
    if (ok)
        return transforms;
    quarry_free(transforms);
    return NULL;
}
