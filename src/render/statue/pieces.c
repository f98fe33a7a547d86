#include "render/statue/pieces.h"

#include "render/statue/layers.h"

#include "depth.frag.glsl.h"
#include "statue.frag.glsl.h"
#include "statue.vert.glsl.h"
#include "statue_depth.vert.glsl.h"

/* The pointer pushes loose pieces this far, in units, within about this reach, in clip units. */
#define PUSH 0.045f
#define PUSH_REACH 0.24f

/* A turn of no length would have no direction. */
#define SMALLEST_SCALE 1e-4f

/* As in shaders/body.glsl. */
typedef enum {
    WHOLE_SKIN,
    BROKEN_SKIN,
    WALL,
} part;

void quarry_statue_body_prepare(quarry_statue_body *body, quarry_gpu *gpu,
                                const char *const *samplers) {
    for (int depth = 0; depth < 2; depth++) {
        quarry_gpu_pipeline_def def = {
            depth ? statue_depth_vert_glsl : statue_vert_glsl,
            depth ? depth_frag_glsl : statue_frag_glsl,
            samplers,
            .attributes = {QUARRY_GPU_MESH_ATTRIBUTES, [QUARRY_PIECE_ATTRIBUTE] =
                                                           QUARRY_GPU_FLOAT4},
            .target = depth ? QUARRY_GPU_ONTO_DEPTH : QUARRY_GPU_ONTO_CANVAS,
            .cull = QUARRY_GPU_CULL_BACK,
        };
        body->pipelines[depth] = quarry_gpu_make_pipeline(gpu, &def);
    }
}

quarry_gpu_texture quarry_statue_make_piece_map(quarry_statue_body *body, quarry_gpu *gpu,
                                                const quarry_statue_pieces *pieces) {
    body->rows[0] = (quarry_piece_row){.turn.w = 1.0f};
    body->table = (quarry_gpu_texture_def){sizeof(quarry_piece_row) / sizeof(vec4s),
                                           quarry_max((int)pieces->count, 1), QUARRY_GPU_RGBA32F,
                                           .pixels = body->rows};
    return body->piece_map = quarry_gpu_make_texture(gpu, &body->table);
}

bool quarry_statue_body_upload(quarry_statue_body *body, quarry_gpu *gpu, const quarry_scene *scene,
                               const quarry_statue_data *statue, quarry_job *job) {
    body->has_pieces = scene->meshes[0].pieces != NULL;
    for (size_t i = body->mesh_count; i < scene->mesh_count && i < QUARRY_STATUE_MESHES; i++) {
        const quarry_scene_mesh *mesh = &scene->meshes[i];
        if (i > 0 && !mesh->pieces)
            break;
        /* No light was baked on them. */
        body->is_buried[i] = i > 0 && mesh->vertex_count > 0 && mesh->shade[0].r == 0;
        body->mesh_count++;
        if (!quarry_statue_upload_layer(&body->meshes[i], gpu, statue, mesh, i > 0, job))
            return false;
    }
    return true;
}

/* Across the line of sight, and by a field so smooth that neighbours move together. */
static vec3s make_way(const quarry_statue_uniforms *frame, vec3s place) {
    vec4s clip = glms_mat4_mulv(frame->to_clip, glms_vec4(place, 1.0f));
    float depth = glm_max(clip.w, 0.1f) * PUSH_REACH;
    float right = (clip.x - frame->stir_centre.x * clip.w) * frame->aspect / depth;
    float up = (clip.y - frame->stir_centre.y * clip.w) / depth;
    float push = 1.65f * PUSH * frame->stir_strength * expf(-0.5f * (right * right + up * up));
    vec3s across = glms_vec3_normalize(quarry_vec3(frame->eye.z, 0.0f, -frame->eye.x));
    return glms_vec3_scale(quarry_along(glms_vec3_scale(across, right), GLMS_YUP, up), push);
}

void quarry_statue_move_pieces(quarry_statue_body *body, quarry_gpu *gpu,
                               const quarry_statue_pieces *pieces,
                               const quarry_statue_uniforms *frame, float drift_clock) {
    if (pieces->count == 0)
        return;
    for (size_t i = 0; i < pieces->count; i++) {
        const quarry_stored_piece *stored = &pieces->pieces[i];
        quarry_piece_pose pose = quarry_piece_at(pieces, i, frame->damage, drift_clock);
        /* Only a piece that is well clear of the rest has room to give way. */
        float room = glm_smoothstep(0.02f, 0.2f, glms_vec3_norm(pose.offset));
        vec3s aside = make_way(frame, glms_vec3_add(pose.pivot, pose.offset));
        float scale = glm_max(1.0f - pose.shrink, SMALLEST_SCALE);
        vec3s swung = quarry_along(pose.pivot, glms_quat_rotatev(pose.turn, pose.pivot), -scale);
        body->rows[i] = (quarry_piece_row){
            .turn = glms_vec4_scale((vec4s){{pose.turn.x, pose.turn.y, pose.turn.z, pose.turn.w}},
                                    sqrtf(scale)),
            .shift = glms_vec3_add(quarry_along(pose.offset, aside, room), swung),
            .loose = pose.loose,
            .pivot = pose.pivot,
            .radius = stored->radius * QUARRY_PIECE_UNIT,
            .head = stored->head * QUARRY_PIECE_UNIT,
            .own_dark = stored->own_dark * QUARRY_PIECE_UNIT,
            .opening = pose.opening,
        };
    }
    quarry_gpu_update_texture(gpu, body->piece_map, &body->table);
}

static void draw_part(const quarry_statue_body *body, quarry_gpu *gpu, quarry_gpu_target target,
                      size_t mesh, part kind) {
    const int32_t block[4] = {kind};
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_DRAW, block, sizeof block);
    quarry_gpu_draw_mesh(gpu, body->pipelines[target == QUARRY_GPU_ONTO_DEPTH],
                         &body->meshes[mesh]);
}

void quarry_statue_body_draw(const quarry_statue_body *body, quarry_gpu *gpu,
                             quarry_gpu_target target, float damage) {
    draw_part(body, gpu, target, 0, body->has_pieces ? BROKEN_SKIN : WHOLE_SKIN);
    for (size_t i = 1; i < body->mesh_count; i++)
        if (damage > 0.0f || !body->is_buried[i])
            draw_part(body, gpu, target, i, WALL);
}
