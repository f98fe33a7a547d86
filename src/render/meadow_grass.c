#include "render/meadow_grass.h"

/* meadow_grass.vert.glsl has the same four, and the same law of thinning. An instance is a sheaf of
 * blades, because one blade is too little work to keep a GPU, or a software renderer, busy. */
enum {
    SHEAF_BLADES = 100
};
static const float TILE_SIZE = 2.0f;
static const float TILE_BLADES = 6000.0f;
static const float GRASS_REACH = 30.0f;

/* A blade of n segments has 2n + 1 vertices and 2n - 1 triangles, so the sheaves of all the coarser
 * blades take up (n - 1)^2 triangles a blade. */
enum {
    MOST_SEGMENTS = 4,
    INDEX_COUNT = 3 * SHEAF_BLADES * MOST_SEGMENTS * MOST_SEGMENTS,
};

/* In units: how far a tile's blades may stray from it, and the heights that they lie between. */
static const float TILE_OVERHANG = 0.45f;
static const float LOWEST_ROOT = -3.0f;
static const float HIGHEST_TIP = 0.65f;
static const float SHADOW_DENSITY = 0.1f;

GLuint quarry_upload_grass(quarry_gl *gl) {
    uint16_t indices[INDEX_COUNT];
    uint16_t *next = indices;
    for (int segments = 1; segments <= MOST_SEGMENTS; segments++) {
        for (int blade = 0; blade < SHEAF_BLADES; blade++) {
            for (int corner = 0; corner < 3 * (2 * segments - 1); corner++)
                *next++ = (uint16_t)(blade * (2 * segments + 1) + corner / 3 + corner % 3);
        }
    }
    GLuint vertex_array = quarry_gl_vertex_array(gl);
    quarry_gl_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices, GL_STATIC_DRAW);
    return vertex_array;
}

/* `fixed_density` is 0 where the shader thins by distance. */
static void draw_tile(GLint tile_uniform, int column, int row, int segments, float density,
                      float fixed_density) {
    int blades = (int)(density * TILE_BLADES);
    uintptr_t start = 3 * SHEAF_BLADES * (segments - 1) * (segments - 1) * sizeof(uint16_t);
    glUniform4f(tile_uniform, column, row, segments, fixed_density);
    glDrawElementsInstanced(GL_TRIANGLES, 3 * (2 * segments - 1) * quarry_min(blades, SHEAF_BLADES),
                            GL_UNSIGNED_SHORT, (const void *)start,
                            (blades + SHEAF_BLADES - 1) / SHEAF_BLADES);
}

static void draw_if_seen(const quarry_grass_view *view, vec4s planes[6], GLint tile_uniform,
                         int column, int row) {
    vec3s low = quarry_vec3(column * TILE_SIZE, 0.0f, row * TILE_SIZE);
    vec3s high = glms_vec3_add(low, quarry_vec3(TILE_SIZE, 0.0f, TILE_SIZE));
    float distance =
        glms_vec3_distance(view->eye, glms_vec3_minv(glms_vec3_maxv(view->eye, low), high));
    float drop = LOWEST_ROOT * glm_min(glms_vec3_norm(low) / GRASS_REACH, 1.0f);
    vec3s box[2] = {glms_vec3_add(low, quarry_vec3(-TILE_OVERHANG, drop, -TILE_OVERHANG)),
                    glms_vec3_add(high, quarry_vec3(TILE_OVERHANG, HIGHEST_TIP, TILE_OVERHANG))};
    if (distance > GRASS_REACH || !glms_aabb_frustum(box, planes))
        return;
    float nearness = view->lush_distance / distance;
int segments = 1 + (nearness > 0.33f) + (nearness > 0.75f) + (nearness > 1.4f);
draw_tile(tile_uniform, column, row, segments, glm_min(nearness * nearness, 1.0f), 0.0f);
}

void quarry_draw_grass(const quarry_grass_view *view, GLint tile_uniform) {
    vec4s planes[6];
    glms_frustum_planes(view->to_clip, planes);
    int eye_column = (int)floorf(view->eye.x / TILE_SIZE);
    int eye_row = (int)floorf(view->eye.z / TILE_SIZE);
    for (int ring = 0; (ring - 1) * TILE_SIZE <= GRASS_REACH; ring++) {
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
        for (int column = -tiles; column < tiles; column++) {
            if (hypotf(column + 0.5f, row + 0.5f) * TILE_SIZE < reach)
                draw_tile(tile_uniform, column, row, 2, SHADOW_DENSITY, SHADOW_DENSITY);
        }
    }
}
