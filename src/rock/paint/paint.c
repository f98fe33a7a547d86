#include "rock/paint/paint.h"

enum {
    LANES = 32
};

/* Samples as columns, in shares of the rock's radius from its centre. */
typedef struct {
    float x[LANES], y[LANES], z[LANES];
    float normal_x[LANES], normal_y[LANES], normal_z[LANES];
    float cavity[LANES];
} columns;

/* A short block repeats its last sample. */
SHARED void gather(columns *block, const quarry_rock_shape *shape,
                   const quarry_rock_sample *samples, int used) {
    float scale = 1.0f / shape->radius;
    for (int i = 0; i < LANES; i++) {
        const quarry_rock_sample *sample = &samples[quarry_min(i, used - 1)];
        block->x[i] = (sample->position.x - shape->centre.x) * scale;
        block->y[i] = (sample->position.y - shape->centre.y) * scale;
        block->z[i] = (sample->position.z - shape->centre.z) * scale;
        block->normal_x[i] = sample->normal.x;
        block->normal_y[i] = sample->normal.y;
        block->normal_z[i] = sample->normal.z;
        block->cavity[i] = sample->cavity;
    }
}

SHARED void paint_block(quarry_paint *paints, quarry_palette palette, const columns *block,
                        int used, float blur) {
    float red[LANES], green[LANES], blue[LANES], roughness[LANES], moss[LANES];
    for (int i = 0; i < LANES; i++) {
        float3 position = make3(block->x[i], block->y[i], block->z[i]);
        float3 normal = make3(block->normal_x[i], block->normal_y[i], block->normal_z[i]);
        quarry_paint paint = quarry_paint_stone(palette, position, normal, block->cavity[i], blur);
        red[i] = paint.color.x;
        green[i] = paint.color.y;
        blue[i] = paint.color.z;
        roughness[i] = paint.roughness;
        moss[i] = paint.moss;
    }
    for (int i = 0; i < used; i++)
        paints[i] = (quarry_paint){make3(red[i], green[i], blue[i]), roughness[i], moss[i]};
}

SHARED void roughen_block(quarry_rock_sample *samples, quarry_palette palette, const columns *block,
                          int used, float blur) {
    float step = max(blur, 0.0005f);
    const float3 offsets[] = {{step, 0, 0}, {0, step, 0}, {0, 0, step}, {0, 0, 0}};
    float heights[4][LANES];
    for (int k = 0; k < 4; k++) {
        float3 offset = offsets[k];
        for (int i = 0; i < LANES; i++) {
            float3 position = add3(make3(block->x[i], block->y[i], block->z[i]), offset);
            heights[k][i] = quarry_stone_relief(palette, position, blur) / step;
        }
    }
    for (int i = 0; i < used; i++) {
        vec3s normal = samples[i].normal;
        vec3s slope = quarry_vec3(heights[0][i], heights[1][i], heights[2][i]);
        slope = glms_vec3_subs(slope, heights[3][i]);
        slope = quarry_along(slope, normal, -glms_vec3_dot(slope, normal));
        samples[i].normal = glms_vec3_normalize(glms_vec3_sub(normal, slope));
    }
}

QUARRY_WIDE static void paint_wide(quarry_paint *paints, const quarry_palette *palette,
                                   const columns *block, int used, float blur) {
    paint_block(paints, *palette, block, used, blur);
}

QUARRY_WIDE static void roughen_wide(quarry_rock_sample *samples, const quarry_palette *palette,
                                     const columns *block, int used, float blur) {
    roughen_block(samples, *palette, block, used, blur);
}

void quarry_paint_rock(quarry_paint *paints, const quarry_palette *palette,
                       const quarry_rock_shape *shape, const quarry_rock_sample *samples,
                       size_t count, float blur) {
    for (size_t first = 0; first < count; first += LANES) {
        int used = count - first < LANES ? (int)(count - first) : LANES;
        columns block;
        gather(&block, shape, samples + first, used);
        if (quarry_has_wide_vectors())
            paint_wide(paints + first, palette, &block, used, blur / shape->radius);
        else
            paint_block(paints + first, *palette, &block, used, blur / shape->radius);
    }
}

void quarry_roughen_normals(quarry_rock_sample *samples, const quarry_palette *palette,
                            const quarry_rock_shape *shape, size_t count, float blur) {
    for (size_t first = 0; first < count; first += LANES) {
        int used = count - first < LANES ? (int)(count - first) : LANES;
        columns block;
        gather(&block, shape, samples + first, used);
        if (quarry_has_wide_vectors())
            roughen_wide(samples + first, palette, &block, used, blur / shape->radius);
        else
            roughen_block(samples + first, *palette, &block, used, blur / shape->radius);
    }
}
