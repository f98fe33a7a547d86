#include "statue/surface/materials.h"

/* White marble's colours are the defaults of a look. */
static const struct {
    uint32_t vein, wall, patina_color;
    float patina, metal, translucency, roughness;
} stones[] = {
    [QUARRY_STONE_WHITE] = {.roughness = 0.3f},
    [QUARRY_STONE_BLACK] = {0x9a9893, 0x77777b, 0x5c5b59, 0.22f, 0.0f, 0.0f, 0.33f},
    [QUARRY_STONE_GREEN] = {0xa9bdb0, 0x86998c, 0x55645a, 0.2f, 0.0f, 0.3f, 0.3f},
    [QUARRY_STONE_BRONZE] = {0x2c4038, 0xa98c62, 0x739186, 1.0f, 1.0f, 0.0f, 0.4f},
    [QUARRY_STONE_SANDSTONE] = {0x6b5138, 0xe3c9a0, 0x574636, 0.55f, 0.0f, 0.0f, 0.85f},
};

static const struct {
    uint32_t color;
    float metal, glow, seam_width;
} inlays[] = {
    [QUARRY_INLAY_OBSIDIAN] = {0x0a0a0d, 0.0f, 0.0f, 0.0f},
    [QUARRY_INLAY_GOLD] = {0xffcf73, 1.0f, 0.0f, 0.0f},
    [QUARRY_INLAY_KINTSUGI] = {0xffcf73, 1.0f, 0.0f, 0.0038f},
    [QUARRY_INLAY_EMBER] = {0xff6a1e, 0.0f, 1.0f, 0.0f},
};

static vec3s color_or(const quarry_numbers *color, vec3s fallback) {
    return color->count ? quarry_vec3(color->values[0], color->values[1], color->values[2])
                        : fallback;
}

static void take_stone(quarry_statue_look *look, quarry_stone_kind kind) {
    look->stone_color = glms_vec3_one();
    look->vein_color = quarry_color_from_hex(stones[kind].vein);
    look->wall_color = quarry_color_from_hex(stones[kind].wall);
    look->patina_color = quarry_color_from_hex(stones[kind].patina_color);
    look->patina = stones[kind].patina;
    look->stone_metal = stones[kind].metal;
    look->translucency = stones[kind].translucency;
}

quarry_statue_look quarry_material_look(const quarry_statue_def *def) {
    quarry_statue_look look = quarry_default_statue_look();
    if (def->stone != QUARRY_STONE_WHITE)
        take_stone(&look, def->stone);
    look.stone_color = color_or(&def->stone_color, look.stone_color);
    look.carving = 1.0f;

    look.inlay_color = color_or(&def->inlay_color, quarry_color_from_hex(inlays[def->inlay].color));
    look.inlay_metal = inlays[def->inlay].metal;
    look.inlay_glow = inlays[def->inlay].glow;
    look.seam_width = inlays[def->inlay].seam_width;
    look.particles = (float)def->particles;
    return look;
}

float quarry_stone_finish(quarry_stone_kind kind) {
    return stones[kind].roughness;
}
