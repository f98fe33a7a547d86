#include "statue/stone/varieties.h"

#include "image/relief.h"

static float ramp(float from, float to, float value) {
    return glm_smooth(glm_clamp_zo((value - from) / (to - from)));
}

static vec3s mix(vec3s from, vec3s to, float share) {
    return glms_vec3_lerp(from, to, glm_clamp_zo(share));
}

/* A vein along a contour: crisp on one side and feathered on the other, as minerals settle. */
static float drift(float offset, float width) {
    float reach = offset < 0.0f ? -4.0f * offset / width : offset / width;
    return 1.0f / (1.0f + reach * (1.0f + reach));
}

/* A line about `width` tiles wide along a contour, however steep the field is there. */
static float seam(const quarry_stone_texel *texel, quarry_stone_layer layer, float level,
                  float width) {
    const quarry_float_image *field = &texel->fields[layer];
    vec2s slope = quarry_tile_slope(field, texel->x, texel->y);
    float steepness = glms_vec2_norm(slope) * (float)field->width + 2.0f;
    float reach = (texel->at[layer] - level) / (steepness * width);
    return 1.0f / (1.0f + reach * reach);
}

/* Parallel fissures that calcite has filled: so many cross the tile's top, and so many its side.
 * `stray` moves them and `width` is their half-width, both in tiles. Below 0 they have closed. */
static float fissures(const quarry_stone_texel *texel, int across, int down, float stray,
                      float width) {
    float count = sqrtf((float)(across * across + down * down));
    float phase = (float)across * texel->place.x + (float)down * texel->place.y + stray * count;
    float distance = fabsf(phase - floorf(phase) - 0.5f) / count;
    float texel_size = 1.0f / (float)texel->fields->width;
    return ramp(width + texel_size, width - texel_size, distance) * ramp(0.0f, texel_size, width);
}

/* Carrara: grey drifts and stylolites in white. */
static quarry_stone_paint white_marble(const quarry_stone_texel *texel) {
    const float *at = texel->at;
    float busy = ramp(-0.55f, 0.6f, at[QUARRY_PATCHES]);
    float cloud = ramp(-0.5f, 1.2f, at[QUARRY_CLOUDS]);
    float ragged = at[QUARRY_BEDS] + 0.035f * at[QUARRY_CLOUDS] + 0.014f * at[QUARRY_GRAIN];
    float fray = glm_max(1.0f + 0.3f * at[QUARRY_GRAIN], 0.0f);

    float drifts = drift(ragged - 0.05f, 0.13f) * (0.25f + 0.75f * busy) +
                   0.6f * drift(-ragged - 0.45f, 0.08f) * (1.0f - 0.7f * busy);
    float seams = seam(texel, QUARRY_SEAMS, 0.0f, 0.0011f) *
                      ramp(-0.3f, 0.7f, at[QUARRY_BREAKS] + 0.4f * at[QUARRY_PATCHES]) +
                  0.6f * seam(texel, QUARRY_BEDS, 0.05f, 0.0012f) * busy *
                      ramp(0.5f, -0.5f, at[QUARRY_BREAKS]);
    float flecks = ramp(0.55f, 1.3f,
                        at[QUARRY_FLECKS] + 0.22f * at[QUARRY_GRAIN] + 0.3f * at[QUARRY_CLOUDS] +
                            0.35f * drifts);
    /* Soft grey lies within the stone, and crisp grey at its surface. */
    float smoke = (0.34f * drifts * (0.45f + cloud) + 0.09f * cloud * (0.3f + busy)) * sqrtf(fray);
    float marks = (0.42f * seams + 0.15f * flecks * (0.3f + 0.7f * busy)) * fray;
    float rust = 0.014f * ramp(0.0f, 1.0f, at[QUARRY_WARP_X] - 0.3f * at[QUARRY_CLOUDS]);

    /* Where markings cross they would add up to a blot, which reads as a mole. */
    float grey = (smoke + marks) / (1.0f + smoke + marks);
    return (quarry_stone_paint){
        quarry_vec3(0.975f - grey, 0.975f - 0.97f * grey - 0.4f * rust,
                    0.978f - 0.9f * grey - rust),
        /* The grey minerals are softer, so polishing hollows them and leaves them duller. */
        .height = 0.3f * at[QUARRY_POLISH] - 1.5f * marks - smoke,
        .roughness = 0.27f + 0.035f * at[QUARRY_POLISH] + 0.5f * grey,
    };
}

/* Nero Marquina: a few bold calcite veins, with finer ones across them. */
static quarry_stone_paint black_marble(const quarry_stone_texel *texel) {
    const float *at = texel->at;
    float jag = 0.004f * at[QUARRY_CLOUDS] + 0.0006f * at[QUARRY_GRAIN];
    float stray = 0.04f * at[QUARRY_WARP_X] + jag;
    float swell = 0.5f * at[QUARRY_PATCHES] + 0.35f * at[QUARRY_BREAKS] + 0.15f * at[QUARRY_FLECKS];
    float bold = fissures(texel, 2, -3, stray, 0.0034f + 0.007f * swell);
    float halo = fissures(texel, 2, -3, stray + 0.012f * at[QUARRY_CLOUDS], 0.008f + 0.02f * swell);
    float fine = fissures(texel, 7, -6, 0.03f * at[QUARRY_WARP_Y] + jag,
                          0.0011f + 0.0016f * at[QUARRY_BREAKS]);
    float cross =
        fissures(texel, 4, 3, 0.03f * at[QUARRY_SEAMS], 0.0006f + 0.0014f * at[QUARRY_PATCHES]);
    float fray = 0.8f + 0.25f * at[QUARRY_GRAIN];
    float calcite = glm_max(1.05f * bold, 0.62f * glm_max(fine, cross)) * fray;
    float haze = 0.12f * halo * fray + 0.05f * ramp(-0.4f, 1.2f, at[QUARRY_CLOUDS]) +
                 0.1f * ramp(0.8f, 1.4f, at[QUARRY_FLECKS] + 0.3f * at[QUARRY_GRAIN]);
    return (quarry_stone_paint){
        mix(quarry_vec3(0.19f, 0.183f, 0.175f), quarry_vec3(0.92f, 0.9f, 0.86f), calcite + haze),
        .height = 0.3f * at[QUARRY_POLISH] - 0.3f * calcite,
        .roughness = 0.3f + 0.06f * at[QUARRY_POLISH] + 0.05f * at[QUARRY_CLOUDS] + 0.2f * calcite,
    };
}

/* Verde Alpi: dark clasts of serpentine in a paler matrix, netted with calcite. */
static quarry_stone_paint green_marble(const quarry_stone_texel *texel) {
    const float *at = texel->at;
    float fray = 0.85f + 0.3f * at[QUARRY_GRAIN];
    float matrix = ramp(-0.15f, 0.25f, at[QUARRY_CLOUDS] + 0.4f * at[QUARRY_POLISH]) *
                   ramp(-0.9f, 0.7f, at[QUARRY_PATCHES] + 0.5f * at[QUARRY_FLECKS]);
    vec3s color = mix(quarry_vec3(0.16f, 0.23f, 0.2f), quarry_vec3(0.4f, 0.55f, 0.46f),
                      0.15f + 0.15f * at[QUARRY_BEDS] + 0.7f * matrix * fray);
    float net = seam(texel, QUARRY_SEAMS, 0.0f, 0.0018f) +
                seam(texel, QUARRY_SEAMS, 0.45f, 0.001f) +
                0.5f * seam(texel, QUARRY_CLOUDS, 0.05f, 6e-4f);
    float stray = 0.05f * at[QUARRY_WARP_Y] + 0.005f * at[QUARRY_CLOUDS];
    float bold =
        fissures(texel, 3, 2, stray, 0.0024f + 0.003f * (at[QUARRY_BREAKS] + at[QUARRY_PATCHES]));
    float calcite = (0.8f * net * ramp(-0.7f, 0.5f, at[QUARRY_BREAKS]) + 0.85f * bold) * fray;
    return (quarry_stone_paint){
        mix(color, quarry_vec3(0.74f, 0.83f, 0.77f), calcite),
        .height = 0.3f * at[QUARRY_POLISH] - 0.3f * calcite,
        .roughness = 0.3f + 0.04f * at[QUARRY_POLISH] + 0.08f * matrix,
    };
}

/* Cast metal under an uneven brown film. Patina follows the roughness, which is
 * patchy at every scale. */
static quarry_stone_paint bronze(const quarry_stone_texel *texel) {
    const float *at = texel->at;
    float film = 0.5f + 0.3f * at[QUARRY_CLOUDS] + 0.25f * at[QUARRY_BREAKS];
    float pits = ramp(0.9f, 1.5f, at[QUARRY_GRAIN] + 0.4f * at[QUARRY_BREAKS]);
    vec3s color = mix(quarry_vec3(0.8f, 0.68f, 0.5f), quarry_vec3(0.6f, 0.52f, 0.41f),
                      film + 0.08f * at[QUARRY_GRAIN] + 0.5f * pits);
    return (quarry_stone_paint){
        color,
        .height = 1.6f * at[QUARRY_POLISH] + 0.06f * at[QUARRY_GRAIN] - 0.4f * pits,
        .roughness = 0.4f + 0.07f * at[QUARRY_CLOUDS] + 0.06f * at[QUARRY_PATCHES] +
                     0.025f * at[QUARRY_GRAIN] + 0.025f * at[QUARRY_FLECKS],
    };
}

/* Level beds of unequal thickness, which weather back unequally, and rings of iron stain. */
static quarry_stone_paint sandstone(const quarry_stone_texel *texel) {
    const float *at = texel->at;
    float level = texel->place.y + 0.022f * at[QUARRY_WARP_X] + 0.002f * at[QUARRY_CLOUDS];
    float turn = 2.0f * GLM_PIf * level;
    float beds = sinf(5.0f * turn + 1.7f * sinf(3.0f * turn)) + 0.6f * sinf(13.0f * turn);
    float laminae = sinf(47.0f * turn + 4.0f * sinf(11.0f * turn) + 5.0f * at[QUARRY_PATCHES]) *
                    ramp(-0.5f, 0.8f, at[QUARRY_BREAKS] + 0.3f * beds);
    float iron = drift(at[QUARRY_BEDS] - 0.1f, 0.2f) * ramp(-0.5f, 0.7f, at[QUARRY_PATCHES]);
    float pits = ramp(0.85f, 1.4f, at[QUARRY_GRAIN] + 0.4f * at[QUARRY_BREAKS]);
    vec3s color =
        mix(quarry_vec3(0.88f, 0.81f, 0.66f), quarry_vec3(0.71f, 0.59f, 0.43f),
            0.36f + 0.2f * beds + 0.17f * laminae + 0.14f * at[QUARRY_CLOUDS] + 0.3f * iron);
    return (quarry_stone_paint){
        glms_vec3_scale(color, 1.0f + 0.05f * at[QUARRY_GRAIN] - 0.2f * pits),
        .height = 0.7f * laminae + 1.2f * at[QUARRY_POLISH] + 0.6f * at[QUARRY_GRAIN] - 1.6f * pits,
        .roughness = 0.85f + 0.06f * at[QUARRY_CLOUDS],
    };
}

quarry_stone_paint quarry_paint_stone(quarry_stone_kind kind, const quarry_stone_texel *texel) {
    switch (kind) {
    case QUARRY_STONE_BLACK:
        return black_marble(texel);
    case QUARRY_STONE_GREEN:
        return green_marble(texel);
    case QUARRY_STONE_BRONZE:
        return bronze(texel);
    case QUARRY_STONE_SANDSTONE:
        return sandstone(texel);
    default:
        return white_marble(texel);
    }
}
