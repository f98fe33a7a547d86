#include "formats/editing/frames.h"

#include "formats/editing/apart.h"

static uint32_t common_ancestor(const uint32_t *parents, uint32_t a, uint32_t b) {
    /* Each walks up its own line and then the other's, so they meet after equally many steps. */
    uint32_t first = a, second = b;
    while (first != second) {
        first = first == QUARRY_NO_INDEX ? b : parents[first];
        second = second == QUARRY_NO_INDEX ? a : parents[second];
    }
    return first;
}

/* Whether a surface within `reach` of the scene's origin is so far from the frame's that its
 * coordinates there would be coarser, and new vertices would be rounded through their neighbours.
 */
static bool is_far(const quarry_affine *frame, const quarry_posed_scene *scene, float reach) {
    bool far = false;
    for (int axis = 0; axis < 3; axis++)
        far |= fabs(frame->rows[axis][3] - scene->origin.xyz[axis]) > 2.0 * reach;
    return far;
}

static void take_frame(quarry_node_edit *node, const quarry_posed_scene *scene, uint32_t host,
                       float reach) {
    quarry_affine world =
        host == QUARRY_NO_INDEX ? quarry_affine_identity() : scene->document->nodes.worlds[host];
    quarry_affine inverse, shift = quarry_affine_identity();
    quarry_affine_invert(&inverse, &world);
    const double *origin = scene->origin.xyz;
    for (int axis = 0; axis < 3 && is_far(&world, scene, reach); axis++) {
        const double *row = inverse.rows[axis];
        shift.rows[axis][3] = node->offset.xyz[axis] =
            row[0] * origin[0] + row[1] * origin[1] + row[2] * origin[2] + row[3];
    }
    node->host = host;
    node->frame = quarry_affine_product(&world, &shift);
}

void quarry_join_frames(quarry_scene_edit *edit, const quarry_mesh *result, const uint32_t *owners,
                        const uint32_t *welded, uint32_t *first_owners) {
    const quarry_posed_scene *scene = edit->scene;
    quarry_node_edit *nodes = edit->nodes;
    bool has_host = false, frames_differ = false;
    uint32_t host = QUARRY_NO_INDEX;
    for (size_t corner = 0; corner < 3 * result->triangle_count; corner++) {
        uint32_t *first = &first_owners[welded[result->indices[corner]]];
        *first = *first ? *first : owners[corner / 3] + 1;
        const quarry_gltf_part *a = &scene->parts[*first - 1].placed;
        const quarry_gltf_part *b = &scene->parts[owners[corner / 3]].placed;
        if (a->node == b->node)
            continue;
        host =
            common_ancestor(scene->parents, has_host ? host : (uint32_t)a->node, (uint32_t)a->node);
        host = common_ancestor(scene->parents, host, (uint32_t)b->node);
        has_host = nodes[a->node].is_joined = nodes[b->node].is_joined = true;
        frames_differ |= !quarry_affine_equal(&a->world, &b->world);
    }
    quarry_box box = quarry_mesh_bounds(result);
    float reach = glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max)));
    for (size_t t = 0; t < result->triangle_count; t++) {
        const quarry_part *part = &scene->parts[owners[t]];
        quarry_node_edit *node = &nodes[part->placed.node];
        if (node->has_changed)
            continue;
        bool shares = node->is_joined && frames_differ;
        node->is_joined = shares || (edit->balances[owners[t]] != 0 && !quarry_deforms(part) &&
                                     is_far(&node->frame, scene, reach));
        if (node->is_joined) {
            node->has_changed = true;
            take_frame(node, scene, shares ? host : (uint32_t)part->placed.node, reach);
        }
    }
}
