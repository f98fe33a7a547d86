#include "render/statue/layers.h"

/* Pieces are sorted where they are at this damage, at which they overlap most. */
#define SORTED_DAMAGE 0.9f

/* Slices in depth, over one unit. Within each, triangles keep the order that suits the vertex
 * cache. */
enum {
    SLICES = 20
};

/* A number that the table lacks becomes -1, which is no piece. */
static vec4s piece_values(quarry_piece_vertex stored, size_t piece_count, bool is_wall) {
    size_t rows = quarry_max(piece_count, (size_t)1);
    return (vec4s){{
        stored.own < rows ? (float)stored.own : 0.0f,
        stored.other < rows ? (float)stored.other : -1.0f,
        quarry_piece_length(stored.distance, is_wall ? QUARRY_CORE_STEP : QUARRY_DISTANCE_STEP),
        quarry_piece_length(stored.width, QUARRY_WIDTH_STEP),
    }};
}

/* Past the end of `mesh`, `laid` holds it again, turned over. */
static void copy_vertices(quarry_scene_mesh *laid, vec4s *values, const quarry_scene_mesh *mesh,
                          size_t piece_count, bool is_wall) {
    for (size_t i = 0; i < laid->vertex_count; i++) {
        size_t source = i % mesh->vertex_count;
        laid->positions[i] = mesh->positions[source];
        laid->normals[i] = mesh->normals[source];
        laid->shade[i] = mesh->shade[source];
        if (mesh->pieces)
            values[i] = piece_values(mesh->pieces[source], piece_count, is_wall);
        if (i == source)
            continue;
        laid->normals[i] = glms_vec3_negate(laid->normals[i]);
        laid->shade[i].r = 0; /* no light was baked on this face */
        values[i].x = values[source].y;
        values[i].y = values[source].x;
    }
}

/* As the camera sees the statue at rest. A vertex of no piece falls in no slice, and is not drawn.
 */
static void slice_vertices(uint8_t *slices, const quarry_scene_mesh *laid, const vec4s *values,
                           const quarry_statue_data *statue) {
    const quarry_stance *stance = &statue->stance;
    vec3s away =
        quarry_turned_about_y(glms_vec3_normalize(glms_vec3_sub(stance->target, stance->eye)),
                              glm_rad(statue->light.orbit) - stance->turn);
    vec3s centre = quarry_box_centre(statue->bounds);
    quarry_piece_pose pose = {.turn = GLMS_QUAT_IDENTITY_INIT};
    float posed = -1.0f;
    for (size_t i = 0; i < laid->vertex_count; i++) {
        /* A piece's vertices come in runs. */
        if (statue->pieces.count > 0 && values[i].x >= 0.0f && values[i].x != posed) {
            posed = values[i].x;
            pose = quarry_piece_at(&statue->pieces, (size_t)posed, SORTED_DAMAGE, 0.0f);
        }
        vec3s arm = glms_quat_rotatev(pose.turn, glms_vec3_sub(laid->positions[i], pose.pivot));
        vec3s place = quarry_along(glms_vec3_add(pose.pivot, pose.offset), arm, 1.0f - pose.shrink);
        float depth = glms_vec3_dot(glms_vec3_sub(place, centre), away);
        slices[i] =
            values[i].x < 0.0f ? SLICES : (uint8_t)(glm_clamp_zo(0.5f + depth) * (SLICES - 1));
    }
}

static void sort_triangles(quarry_scene_mesh *laid, const quarry_scene_mesh *mesh,
                           const uint8_t *slices) {
    for (int slice = 0; slice < SLICES; slice++)
        for (uint32_t first = 0; first < laid->vertex_count; first += mesh->vertex_count)
            for (size_t i = 0; i < mesh->triangle_count; i++) {
                const uint32_t *corners = mesh->indices + 3 * i;
                if (slices[first + corners[0]] != slice)
                    continue;
                uint32_t *placed = laid->indices + 3 * laid->triangle_count++;
                for (int k = 0; k < 3; k++)
                    placed[k] = first + corners[first > 0 ? 2 - k : k];
            }
}

bool quarry_statue_upload_layer(quarry_gpu_mesh *uploaded, quarry_gpu *gpu,
                                const quarry_statue_data *statue, const quarry_scene_mesh *mesh,
                                bool is_wall, quarry_job *job) {
    size_t faces = is_wall ? 2 : 1, count = faces * mesh->vertex_count;
    quarry_scratch scratch = {0};
    quarry_scene_mesh laid = {.vertex_count = count};
    vec4s *values;
    uint8_t *slices;
    bool ok = (values = quarry_scratch_alloc(&scratch, count, sizeof *values, job)) &&
              (slices = quarry_scratch_alloc(&scratch, count, sizeof *slices, job)) &&
              (laid.positions = quarry_scratch_alloc(&scratch, count, sizeof(vec3s), job)) &&
              (laid.normals = quarry_scratch_alloc(&scratch, count, sizeof(vec3s), job)) &&
              (laid.shade = quarry_scratch_alloc(&scratch, count, sizeof(quarry_rgba), job)) &&
              (laid.indices = quarry_scratch_alloc(&scratch, faces * mesh->triangle_count,
                                                   3 * sizeof(uint32_t), job));
    if (ok) {
        copy_vertices(&laid, values, mesh, statue->pieces.count, is_wall);
        slice_vertices(slices, &laid, values, statue);
        sort_triangles(&laid, mesh, slices);
        *uploaded = quarry_gpu_upload_mesh(gpu, &laid);
        uploaded->attributes[QUARRY_PIECE_ATTRIBUTE] =
            quarry_gpu_make_buffer(gpu, QUARRY_GPU_VERTICES, values, count * sizeof *values);
    }
    quarry_scratch_free(&scratch);
    return ok;
}
