#include "render/meadow_grass.h"

/* meadow_grass.vert.glsl has the same two, and the same law of thinning. */
static const float TILE_SIZE = 2.0f;
static const float TILE_BLADES = 7000.0f;

/* In units: how far a tile's blades may stray from it, and the heights that they lie between. */
static const float TILE_OVERHANG = 0.6f;
static const float LOWEST_ROOT = -3.0f;
static const float HIGHEST_TIP = 1.0f;
static const float SHADOW_DENSITY = 0.1f;

/* `fixed_density` is 0 where the shader thins by distance. */
static void draw_tile(GLint tile_uniform, int column, int row, int segments, float density,
                      float fixed_density) {
    glUniform4f(tile_uniform, column, row, segments, fixed_density);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * segments + 1, (GLsizei)(density * TILE_BLADES));
}

static void draw_if_seen(const quarry_grass_view *view, vec4s planes[6], GLint tile_uniform,
                         int column, int row) {
    vec3s low = quarry_vec3(column * TILE_SIZE, 0.0f, row * TILE_SIZE);
    vec3s high = glms_vec3_add(low, quarry_vec3(TILE_SIZE, 0.0f, TILE_SIZE));
    float distance =
        glms_vec3_distance(view->eye, glms_vec3_minv(glms_vec3_maxv(view->eye, low), high));
    float drop = LOWEST_ROOT * glm_min(glms_vec3_norm(low) / view->reach, 1.0f);
    vec3s box[2] = {glms_vec3_add(low, quarry_vec3(-TILE_OVERHANG, drop, -TILE_OVERHANG)),
                    glms_vec3_add(high, quarry_vec3(TILE_OVERHANG, HIGHEST_TIP, TILE_OVERHANG))};
    if (distance > view->reach || !glms_aabb_frustum(box, planes))
        return;
    float nearness = glm_min(view->lush_distance / distance, 1.0f);
    int segments = distance < 3.5f && nearness > 0.6f ? 5 : nearness > 0.35f ? 3 : 2;
    draw_tile(tile_uniform, column, row, segments, nearness * nearness, 0.0f);
}

void quarry_draw_grass(const quarry_grass_view *view, GLint tile_uniform) {
    vec4s planes[6];
    glms_frustum_planes(view->to_clip, planes);
    int eye_column = (int)floorf(view->eye.x / TILE_SIZE);
    int eye_row = (int)floorf(view->eye.z / TILE_SIZE);
    for (int ring = 0; (ring - 1) * TILE_SIZE <= view->reach; ring++) {
        for (int row = -ring; row <= ring; row++) {
            int stride = row == -ring || row == ring ? 1 : 2 * ring;
            for (int column = -ring; column <= ring; column += stride)
                draw_if_seen(view, planes, tile_uniform, eye_column + column, eye_row + row);
        }
    }
}

void quarry_draw_grass_shadows(float reach, GLint tile_uniform) {
    int tiles = (int)ceilf(reach / TILE_SIZE);
    for (int row = -tiles; row < tiles; row++) {
        for (int column = -tiles; column < tiles; column++)
            draw_tile(tile_uniform, column, row, 3, SHADOW_DENSITY, SHADOW_DENSITY);
    }
}
