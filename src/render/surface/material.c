#include "render/surface/material.h"

#include "base/noise.h"
#include "image/resize.h"

enum {
    STONE_MAP,
    RELIEF_MAP,
    VEIN_MAP,
    MASK_MAP,
};

/* Markings are deepened as for this much light, which is what falls on the lit chest. */
#define USUAL_LIGHT 0.8f
#define GLASS_ROUGHNESS 0.12f
#define CRACK_ROUGHNESS 1.0f

/* Shaders take no context, so each thread binds one. */
static _Thread_local const quarry_statue_surface *bound;

static float3 to_float3(vec3s vector) {
    return make3(vector.x, vector.y, vector.z);
}

static vec3s from_float3(float3 vector) {
    return quarry_vec3(vector.x, vector.y, vector.z);
}

static float3 read_level(const struct quarry_mipmaps *map, int level, float2 uv) {
    const quarry_image *image = &map->levels[level];
    quarry_edges edges = map->is_tile ? QUARRY_EDGES_WRAP : QUARRY_EDGES_CLAMP;
    float x = glm_clamp(uv.x, -1e3f, 1e3f) * (float)image->width - 0.5f;
    float y = glm_clamp(uv.y, -1e3f, 1e3f) * (float)image->height - 0.5f;
    int column = quarry_floor(x), row = quarry_floor(y);
    int left = quarry_edge_index(column, image->width, edges);
    int right = quarry_edge_index(column + 1, image->width, edges);
    const float *decoded = map->decoded;
    float3 rows[2];
    for (int i = 0; i < 2; i++) {
        const quarry_rgba *line =
            image->pixels + (size_t)quarry_edge_index(row + i, image->height, edges) * image->width;
        quarry_rgba a = line[left], b = line[right];
        rows[i] = mix3(make3(decoded[a.r], decoded[a.g], decoded[a.b]),
                       make3(decoded[b.r], decoded[b.g], decoded[b.b]), x - (float)column);
    }
    return mix3(rows[0], rows[1], y - (float)row);
}

/* As textureLod. */
static float3 read_map(int number, float2 uv, float level) {
    const struct quarry_mipmaps *map = &bound->maps[number];
    if (map->count == 0)
        return all3(0.0f);
    level = level > 0.0f ? min(level, (float)(map->count - 1)) : 0.0f;
    int finer = (int)level;
    float3 value = read_level(map, finer, uv);
    float share = level - (float)finer;
    return share > 0.0f ? mix3(value, read_level(map, finer + 1, uv), share) : value;
}

#define UNIFORM(name) (bound->frame->name)
#define UNIFORM3(name) to_float3(bound->frame->name)

#include "base/bump.glsl"
#include "base/hash.glsl"
#include "scene/statue_finish.glsl"

#include "render/surface/stone.glsl"

#include "render/surface/breaks.glsl"
#include "render/surface/crack_width.glsl"
#include "render/surface/inlay.glsl"
#include "render/surface/marble.glsl"

static bool make_mipmaps(struct quarry_mipmaps *map, const quarry_image *image, quarry_job *job) {
    if (!image)
        return true;
    map->levels[map->count++] = *image;
    while (quarry_image_area(image) > 1 && map->count < QUARRY_SURFACE_LEVELS) {
        quarry_image *half = &map->levels[map->count++];
        if (!quarry_image_create(half, quarry_max(image->width / 2, 1),
                                 quarry_max(image->height / 2, 1), job) ||
            !quarry_image_resample(half, image,
                                   map->is_tile ? QUARRY_EDGES_WRAP : QUARRY_EDGES_CLAMP, job))
            return false;
        image = half;
    }
    return true;
}

bool quarry_statue_surface_create(quarry_statue_surface *surface, const quarry_scene *scene,
                                  const quarry_statue_uniforms *frame, quarry_job *job) {
    static const char *const names[] = {
        [STONE_MAP] = QUARRY_STONE_IMAGE,
        [RELIEF_MAP] = QUARRY_RELIEF_IMAGE,
        [VEIN_MAP] = QUARRY_VEINS_IMAGE,
        [MASK_MAP] = QUARRY_MASKS_IMAGE,
    };
    *surface = (quarry_statue_surface){.frame = frame};
    for (int i = 0; i < QUARRY_SURFACE_MAPS; i++) {
        struct quarry_mipmaps *map = &surface->maps[i];
        map->is_tile = i != MASK_MAP;
        for (int value = 0; value <= UINT8_MAX; value++) {
            float share = (float)value / UINT8_MAX;
            map->decoded[value] = i == STONE_MAP ? quarry_srgb_to_linear(share) : share;
        }
        if (!make_mipmaps(map, quarry_scene_find_image(scene, names[i]), job))
            return false;
    }
    if (surface->maps[STONE_MAP].count == 0 || surface->maps[RELIEF_MAP].count == 0)
        return quarry_fail_with(job, QUARRY_BAD_FILE, "the statue's scene has no stone");
    bound = surface;
    surface->ground = from_float3(ground_color());
    return true;
}

void quarry_statue_surface_release(quarry_statue_surface *surface) {
    for (int i = 0; i < QUARRY_SURFACE_MAPS; i++)
        for (int level = 1; level < surface->maps[i].count; level++)
            quarry_image_free(&surface->maps[i].levels[level]);
    *surface = (quarry_statue_surface){0};
}

static quarry_surface_material stone_material(Surface surface, vec4s shade) {
    float3 ground = to_float3(bound->ground);
    float cavity = UNIFORM(carving) * glm_clamp((shade.a * 255.0f - 128.0f) / 24.0f, -1.0f, 1.0f);
    float open = shade.r * (1.0f + 0.4f * min(cavity, 0.0f));
    quarry_finish finish = finish_of(surface, ground, open, cavity);
    float3 color = deepened(finish.color, ground, all3(USUAL_LIGHT));
    return (quarry_surface_material){
        .color = from_float3(color),
        .normal = from_float3(surface.normal),
        .emission = from_float3(scale3(times3(ember_light(), color), surface.glow)),
        .occlusion = open,
        .roughness = finish.roughness,
        .metal = finish.metal,
    };
}

static quarry_surface_material inlay_material(Spot spot, Surface surface, float open) {
    quarry_surface_material inlay = {.color = bound->frame->inlay_color, .occlusion = open};
    if (UNIFORM(inlay_metal) > 0.0f) {
        Gold gold = gold_at(spot, surface.inlay_normal, surface.glassy);
        inlay.normal = from_float3(gold.normal);
        inlay.roughness = gold.roughness;
        inlay.metal = 1.0f;
        return inlay;
    }
    Scoop scoop = scoop_at(spot, surface.inlay_normal);
    inlay.color = glms_vec3_scale(inlay.color, 1.0f - UNIFORM(inlay_glow));
    inlay.normal = from_float3(scoop.normal);
    inlay.occlusion *= mix(0.1f, 1.0f, surface.glassy);
    inlay.roughness = mix(CRACK_ROUGHNESS, GLASS_ROUGHNESS, surface.glassy);
    inlay.clearcoat = surface.glassy * (1.0f - 0.8f * UNIFORM(inlay_glow));
    if (UNIFORM(inlay_glow) > 0.0f)
        inlay.emission = from_float3(ember_at(spot, scoop, surface.glassy));
    return inlay;
}

/* As the eye sees them, or the bright one would eat into the dark. */
static vec3s mix_colors(vec3s stone, vec3s inlay, float share) {
    vec3s root = glms_vec3_lerp(glms_vec3_sqrt(glms_vec3_maxv(stone, GLMS_VEC3_ZERO)),
                                glms_vec3_sqrt(inlay), share);
    return glms_vec3_mul(root, root);
}

/* As statue.frag.glsl and shading.glsl, less the light. */
quarry_surface_material quarry_statue_material_at(const quarry_statue_surface *statue,
                                                  const quarry_surface_point *point) {
    bound = statue;
    Spot spot = spot_at(to_float3(point->place), to_float3(point->normal), to_float3(point->across),
                        to_float3(point->up));
    Surface surface;
    if (point->is_wall) {
        surface = wall_at(stone_at(spot), spot, point->distance, QUARRY_THICKEST * point->shade.g,
                          point->gap);
        spot.normal = surface.inlay_normal;
    } else {
        float2 slope = make2(point->distance_slope.x, point->distance_slope.y);
        surface = marble_at(stone_at(spot), spot, point->shade.b, to_float3(statue->ground));
        surface = with_crack(surface, spot, point->distance, slope,
                             crack_half_width(point->half_width, point->gap));
    }
    quarry_surface_material stone = stone_material(surface, point->shade);
    if (surface.inlay <= 0.0f)
        return stone;
    quarry_surface_material inlay = inlay_material(spot, surface, stone.occlusion);
    float share = surface.inlay * (1.5f - 0.5f * surface.inlay);
    return (quarry_surface_material){
        .color = mix_colors(stone.color, inlay.color, share),
        .normal = glms_vec3_normalize(glms_vec3_lerp(stone.normal, inlay.normal, share)),
        .emission = mix_colors(stone.emission, inlay.emission, share),
        .occlusion = mix(stone.occlusion, inlay.occlusion, share),
        .roughness = mix(stone.roughness, inlay.roughness, share),
        .metal = mix(stone.metal, inlay.metal, share),
        .clearcoat = inlay.clearcoat * share,
    };
}
