/* The statue's stone: its skin and walls, and the table that moves its pieces. */
#pragma once

#include "render/gpu/upload.h"
#include "render/statue/uniforms.h"

enum {
    QUARRY_STATUE_MESHES = 3
};

/* A row of the table, as shaders/pieces.glsl reads it. */
typedef struct {
    vec4s turn;
    vec3s shift;
    float loose;
    vec3s pivot;
    float radius;
    float head, own_dark, opening, unused;
} quarry_piece_row;

typedef struct {
    quarry_gpu_pipeline pipelines[2]; /* onto the canvas, and onto the depth */
    quarry_gpu_mesh meshes[QUARRY_STATUE_MESHES];
    bool is_buried[QUARRY_STATUE_MESHES]; /* walls that only damage uncovers */
    size_t mesh_count;
    bool has_pieces;
    quarry_gpu_texture piece_map;
    quarry_gpu_texture_def table;
    quarry_piece_row rows[QUARRY_MOST_PIECES];
} quarry_statue_body;

void quarry_statue_body_prepare(quarry_statue_body *body, quarry_gpu *gpu,
                                const char *const *samplers);
quarry_gpu_texture quarry_statue_make_piece_map(quarry_statue_body *body, quarry_gpu *gpu,
                                                const quarry_statue_pieces *pieces);
/* Those of the scene's meshes that it does not have yet. */
bool quarry_statue_body_upload(quarry_statue_body *body, quarry_gpu *gpu, const quarry_scene *scene,
                               const quarry_statue_data *statue, quarry_job *job);

/* Before the frame's first pass. */
void quarry_statue_move_pieces(quarry_statue_body *body, quarry_gpu *gpu,
                               const quarry_statue_pieces *pieces,
                               const quarry_statue_uniforms *frame, float drift_clock);

void quarry_statue_body_draw(const quarry_statue_body *body, quarry_gpu *gpu,
                             quarry_gpu_target target, float damage);
