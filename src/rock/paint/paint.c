#include "rock/paint/paint.h"

enum {
    LANES = 32
};

typedef struct {
    float x[LANES], y[LANES], z[LANES];
} column3;

/* Samples and their paint as columns, in the paint's own lengths. */
typedef struct {
    column3 position, normal, tilted, scan, color;
    float age[LANES], cavity[LANES], height[LANES], scan_roughness[LANES];
    float crack[LANES], tone[LANES];
    float broad[LANES], patches[LANES], blotches[LANES], mottle[LANES], grit[LANES], specks[LANES];
    float roughness[LANES], moss[LANES], snow[LANES], edge[LANES];
} columns;

SHARED float3 load(const column3 *column, int i) {
    return make3(column->x[i], column->y[i], column->z[i]);
}

SHARED void store(column3 *column, int i, float3 value) {
    column->x[i] = value.x;
    column->y[i] = value.y;
    column->z[i] = value.z;
}

SHARED float3 from_vec3(vec3s value) {
    return make3(value.x, value.y, value.z);
}

/* A short block repeats its last sample. */
static void gather(columns *block, const quarry_painter *painter, const quarry_rock_sample *samples,
                   int used) {
    const quarry_rock_shape *shape = painter->shape;
    for (int i = 0; i < LANES; i++) {
        const quarry_rock_sample *sample = &samples[quarry_min(i, used - 1)];
        float3 offset = from_vec3(glms_vec3_sub(sample->position, shape->centre));
        store(&block->position, i, scale3(offset, 1.0f / shape->radius));
        store(&block->normal, i, from_vec3(sample->normal));
        block->cavity[i] = sample->cavity;
        quarry_scan_sample scan = {.normal = sample->normal};
        if (painter->scan && i < used)
            scan = quarry_triplanar_at(painter->scan, sample->position, sample->normal);
        store(&block->tilted, i, from_vec3(scan.normal));
        store(&block->scan, i, from_vec3(scan.color));
        block->scan_roughness[i] = scan.roughness;
    }
}

/* Adds the joints to the relief, at the samples moved by `step` along `arm`. */
SHARED void mark_columns(columns *block, float *heights, const column3 *arm, float step,
                         const quarry_palette *palette, float blur) {
    column_frame axes = palette->columns;
    uint32_t seed = palette->seed;
    for (int i = 0; i < LANES; i++) {
        float3 position = along3(load(&block->position, i), load(arm, i), step);
        column_marks marks = column_marks_at(axes, position, load(&block->normal, i), blur, seed);
        heights[i] += marks.height;
        block->crack[i] = marks.crack;
        block->tone[i] = marks.tone;
        block->age[i] = marks.age;
    }
}

/* The relief's slope is measured along two directions in the surface. */
SHARED void roughen(columns *block, quarry_palette palette, float blur, bool is_volume) {
    float step = max(blur, 0.0005f), heights[3][LANES];
    column3 arms[3] = {0};
    for (int i = 0; i < LANES; i++) {
        /* Duff and others, "Building an Orthonormal Basis, Revisited". */
        float3 n = load(&block->normal, i);
        float sign = n.z < 0.0f ? -1.0f : 1.0f, a = -1.0f / (sign + n.z), b = n.x * n.y * a;
        store(&arms[1], i, make3(1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x));
        store(&arms[2], i, make3(b, sign + n.y * n.y * a, -n.y));
    }
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < LANES; i++) {
            float3 position = add3(load(&block->position, i), scale3(load(&arms[k], i), step));
            heights[k][i] = is_volume ? quarry_volume_relief(palette, position, blur)
                                      : quarry_star_relief(palette, position, blur);
        }
    }
    for (int i = 0; i < LANES; i++)
        block->crack[i] = block->tone[i] = block->age[i] = 0.0f;
    /* The samples themselves come last, so that their marks are the ones kept. */
    for (int k = 2; is_volume && palette.columns.width > 0.0f && k >= 0; k--)
        mark_columns(block, heights[k], &arms[k], step, &palette, blur);
    for (int i = 0; i < LANES; i++) {
        block->age[i] = is_volume ? quarry_face_age(palette, load(&block->position, i),
                                                    load(&block->normal, i), block->age[i])
                                  : 0.0f;
        float scale = is_volume ? quarry_face_roughness(block->age[i]) : 1.0f;
        float3 downhill = add3(scale3(load(&arms[1], i), (heights[0][i] - heights[1][i]) / step),
                               scale3(load(&arms[2], i), (heights[0][i] - heights[2][i]) / step));
        store(&block->tilted, i, unit3(along3(load(&block->tilted, i), downhill, scale)));
        block->height[i] = heights[0][i];
    }
}

SHARED void paint_block(columns *block, quarry_palette palette, float blur, bool is_volume) {
    roughen(block, palette, blur, is_volume);
    for (int i = 0; i < LANES; i++) {
        quarry_spot spot = {load(&block->position, i),
                            block->age[i],
                            mix(block->normal.y[i], block->tilted.y[i], 0.4f),
                            block->cavity[i],
                            block->height[i],
                            blur,
                            load(&block->scan, i),
                            block->scan_roughness[i],
                            block->crack[i],
                            block->tone[i]};
        paint_noise octaves = {block->broad[i],  block->patches[i], block->blotches[i],
                               block->mottle[i], block->grit[i],    block->specks[i]};
        quarry_paint paint = is_volume ? quarry_paint_volume(palette, octaves, spot)
                                       : quarry_paint_star(palette, octaves, spot);
        store(&block->color, i, paint.color);
        store(&block->tilted, i,
              quarry_coated_normal(palette, paint, spot, load(&block->normal, i),
                                   load(&block->tilted, i)));
        block->roughness[i] = paint.roughness;
        block->moss[i] = paint.moss;
        block->snow[i] = paint.snow;
        block->edge[i] = paint.edge;
    }
}

/* Two to a loop, in which the compiler drops the rest: V8 interleaves all that a loop holds, and
 * runs out of registers. */
SHARED void take_octaves(columns *block, quarry_palette palette, float blur) {
    for (int i = 0; i < LANES; i++) {
        paint_noise octaves = quarry_paint_octaves(palette, load(&block->position, i), blur);
        block->broad[i] = octaves.broad;
        block->patches[i] = octaves.patches;
    }
    for (int i = 0; i < LANES; i++) {
        paint_noise octaves = quarry_paint_octaves(palette, load(&block->position, i), blur);
        block->blotches[i] = octaves.blotches;
        block->mottle[i] = octaves.mottle;
    }
    for (int i = 0; i < LANES; i++) {
        paint_noise octaves = quarry_paint_octaves(palette, load(&block->position, i), blur);
        block->grit[i] = octaves.grit;
        block->specks[i] = octaves.specks;
    }
}

QUARRY_WIDE static void paint_wide(columns *block, const quarry_palette *palette, float blur) {
    take_octaves(block, *palette, blur);
    if (palette->wavelength > 0.0f)
        paint_block(block, *palette, blur, true);
    else
        paint_block(block, *palette, blur, false);
}

/* Apart, so that a browser compiles only the one that a rock needs. */
__attribute__((noinline)) static void
paint_volume_narrow(columns *block, const quarry_palette *palette, float blur) {
    paint_block(block, *palette, blur, true);
}

static void paint_narrow(columns *block, const quarry_palette *palette, float blur) {
    take_octaves(block, *palette, blur);
    if (palette->wavelength > 0.0f)
        paint_volume_narrow(block, palette, blur);
    else
        paint_block(block, *palette, blur, false);
}

void quarry_paint_rock(quarry_paint *paints, const quarry_painter *painter,
                       quarry_rock_sample *samples, size_t count) {
    float blur = painter->blur / painter->shape->radius;
    for (size_t first = 0; first < count; first += LANES) {
        int used = count - first < LANES ? (int)(count - first) : LANES;
        columns block;
        gather(&block, painter, samples + first, used);
        (quarry_has_wide_vectors() ? paint_wide : paint_narrow)(&block, &painter->palette, blur);
        for (int i = 0; i < used; i++) {
            paints[first + i] = (quarry_paint){load(&block.color, i), block.roughness[i],
                                               block.moss[i], block.snow[i], block.edge[i]};
            samples[first + i].normal =
                quarry_vec3(block.tilted.x[i], block.tilted.y[i], block.tilted.z[i]);
        }
    }
}
