#include "formats/editing/spot.h"

/* In sizes of the part: a morph target that parts two points by this much moves them wholly apart.
 */
static const float WIDE_MORPH = 0.05f;

static const uint32_t *corners_of(const quarry_part *part, size_t triangle) {
    return part->indices + 3 * (triangle - part->placed.first_triangle);
}

quarry_spot quarry_spot_on(const quarry_posed_scene *scene, size_t triangle, float u, float v) {
    const quarry_part *part = &scene->parts[scene->part_of[triangle]];
    const uint32_t *corners = corners_of(part, triangle);
    return (quarry_spot){part, {corners[0], corners[1], corners[2]}, u, v};
}

quarry_spot quarry_spot_at(const quarry_posed_scene *scene, size_t triangle, int corner) {
    const quarry_part *part = &scene->parts[scene->part_of[triangle]];
    uint32_t vertex = corners_of(part, triangle)[corner];
    return (quarry_spot){part, {vertex, vertex, vertex}, 0, 0};
}

static const quarry_attribute *find_like(const quarry_part *part, const quarry_attribute *like) {
    for (size_t i = 0; i < part->attribute_count; i++) {
        const quarry_attribute *own = &part->attributes[i];
        if (own->target == like->target && own->format.components == like->format.components &&
            strcmp(own->format.name, like->format.name) == 0)
            return own;
    }
    return NULL;
}

bool quarry_spot_value(float *value, const quarry_spot *spot, const quarry_attribute *like) {
    const quarry_attribute *own = find_like(spot->part, like);
    size_t width = (size_t)like->format.components;
    memset(value, 0, width * sizeof *value);
    if (!own)
        return false;
    float u = spot->u, v = spot->v;
    if (own->format.name[0] == '_' && own->format.type != QUARRY_GLTF_FLOAT &&
        !own->format.normalized) {
        float first = 1 - u - v;
        u = spot->u > first && spot->u >= spot->v;
        v = spot->v > first && spot->v > spot->u;
    }
    for (size_t c = 0; c < width; c++) {
        float first = own->values[spot->vertices[0] * width + c];
        value[c] = first + u * (own->values[spot->vertices[1] * width + c] - first) +
                   v * (own->values[spot->vertices[2] * width + c] - first);
    }
    return true;
}

/* Keeps the list in order of falling weight. */
static void add_influence(quarry_influence *found, int *count, uint32_t joint, float weight) {
    int at = 0;
    while (at < *count && found[at].joint != joint)
        at++;
    quarry_influence added = {joint, weight + (at < *count ? found[at].weight : 0)};
    *count += at == *count;
    for (; at > 0 && found[at - 1].weight < added.weight; at--)
        found[at] = found[at - 1];
    found[at] = added;
}

int quarry_spot_influences(quarry_influence found[QUARRY_MOST_INFLUENCES], const quarry_spot *spot,
                           int most) {
    const quarry_part *part = spot->part;
    float shares[] = {1 - spot->u - spot->v, spot->u, spot->v};
    size_t joint_limit = part->joints ? part->joint_count : UINT16_MAX;
    int count = 0;
    for (int set = 0; set < QUARRY_MOST_JOINT_SETS; set++) {
        for (int i = 0; part->joint_sets[set] && part->weight_sets[set] && i < 3 * 4; i++) {
            size_t at = 4 * (size_t)spot->vertices[i / 4] + i % 4;
            float joint = part->joint_sets[set][at];
            float weight = shares[i / 4] * part->weight_sets[set][at];
            if (isnormal(weight) && weight > 0 && joint >= 0 && joint < (float)joint_limit)
                add_influence(found, &count, (uint32_t)joint, weight);
        }
    }
    count = quarry_min(count, most);
    float total = 0;
    for (int i = 0; i < count; i++)
        total += found[i].weight;
    for (int i = 0; i < count; i++)
        found[i].weight /= total;
    return count;
}

static float unshared_weight(const quarry_spot *a, const quarry_spot *b) {
    quarry_influence first[QUARRY_MOST_INFLUENCES], second[QUARRY_MOST_INFLUENCES];
    int first_count = quarry_spot_influences(first, a, QUARRY_MOST_INFLUENCES);
    int second_count = quarry_spot_influences(second, b, QUARRY_MOST_INFLUENCES);
    float shared = first_count + second_count == 0;
    for (int i = 0; i < first_count; i++) {
        for (int j = 0; j < second_count; j++)
            shared +=
                first[i].joint == second[j].joint ? fminf(first[i].weight, second[j].weight) : 0;
    }
    return 1 - shared;
}

float quarry_motion_difference(const quarry_spot *a, const quarry_spot *b) {
    float difference = unshared_weight(a, b);
    float wide = WIDE_MORPH * fmaxf(a->part->size, b->part->size);
    for (size_t i = 0; a->part->target_count > 0 && i < a->part->attribute_count; i++) {
        const quarry_attribute *moves = &a->part->attributes[i];
        if (moves->target == QUARRY_NO_TARGET || moves->format.components != 3 ||
            strcmp(moves->format.name, "POSITION") != 0)
            continue;
        vec3s own = ((const vec3s *)moves->values)[a->vertices[0]], other;
        if (a->part == b->part)
            other = ((const vec3s *)moves->values)[b->vertices[0]];
        else
            quarry_spot_value(other.raw, b, moves);
        difference = fmaxf(difference, glms_vec3_distance(own, other) / wide);
    }
    return difference;
}
