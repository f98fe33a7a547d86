#include "rock/asset/pieces.h"

#include "geometry/mesh/tangents.h"
#include "geometry/unwrap/bake.h"
#include "geometry/unwrap/unwrap.h"
#include "rock/paint/srgb.h"

enum {
    WALL_MAP_COUNT = 2,
    BATCH = 256,
    LARGEST_WALL_MAP = 4096,
};

static const float WALL_ROUGHNESS = 0.5f;
/* A fresh break is paler than the weathered face, and its grains stand prouder. */
static const float FRESH_LIGHTNESS = 1.25f, FRESH_RELIEF = 1.6f;

typedef struct {
    quarry_baker texels;
    quarry_painter painter;
    quarry_texture *maps;
} wall_baker;

/* One side of every wall, each a chart as the kernel laid it flat. */
static bool gather_walls(quarry_mesh *walls, uint32_t **charts, const quarry_fracture *fracture,
                         quarry_job *job) {
    const quarry_mesh *mesh = &fracture->mesh;
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < fracture->wall_count; i++) {
        vertices += fracture->walls[i].vertex_count;
        triangles += fracture->walls[i].triangle_count;
    }
    if (!quarry_mesh_create(walls, vertices, triangles, job) ||
        !(walls->normals = quarry_alloc(vertices, sizeof *walls->normals, job)) ||
        !(walls->uvs = quarry_alloc(vertices, sizeof *walls->uvs, job)) ||
        !(*charts = quarry_alloc(triangles, sizeof **charts, job)))
        return false;
    uint32_t vertex = 0, corner = 0;
    for (uint32_t number = 0; number < fracture->wall_count; number++) {
        const quarry_wall *wall = &fracture->walls[number];
        const uint32_t *indices = mesh->indices + 3 * (size_t)wall->first_triangles[0];
        uint32_t first = wall->first_vertices[0];
        for (uint32_t i = 0; i < 3 * wall->triangle_count; i++, corner++) {
            walls->indices[corner] = indices[i] - first + vertex;
            (*charts)[corner / 3] = number;
        }
        for (uint32_t i = first; i < first + wall->vertex_count; i++, vertex++) {
            walls->positions[vertex] = mesh->positions[i];
            walls->normals[vertex] = mesh->normals[i];
            walls->uvs[vertex] = mesh->uvs[i];
        }
    }
    return true;
}

/* Both sides of a wall show the same texels, so the far one is mirrored. */
static void share_layout(quarry_fracture *fracture, const quarry_mesh *walls) {
    size_t vertex = 0;
    for (size_t number = 0; number < fracture->wall_count; number++) {
        const quarry_wall *wall = &fracture->walls[number];
        for (uint32_t i = 0; i < wall->vertex_count; i++, vertex++) {
            uint32_t near = wall->first_vertices[0] + i, far = wall->first_vertices[1] + i;
            fracture->mesh.uvs[near] = fracture->mesh.uvs[far] = walls->uvs[vertex];
            fracture->mesh.tangents[near] = fracture->mesh.tangents[far] = walls->tangents[vertex];
            fracture->mesh.tangents[far].w *= -1.0f;
        }
    }
}

/* Nothing has grown or settled inside. */
static quarry_palette fresh_palette(quarry_palette palette) {
    palette.lichen = palette.moss = palette.dust = palette.upright = 0.0f;
    palette.snow = palette.wet = palette.film = 0.0f;
    palette.relief *= FRESH_RELIEF;
    return palette;
}

static uint8_t fresh_byte(float linear) {
    return quarry_to_byte(quarry_exact_srgb(FRESH_LIGHTNESS * linear));
}

static void paint_texels(const wall_baker *self, const quarry_texel *texels, size_t count) {
    quarry_rock_sample samples[BATCH];
    quarry_paint paints[BATCH];
    for (size_t i = 0; i < count; i++)
        samples[i] =
            (quarry_rock_sample){.position = texels[i].position, .normal = texels[i].normal};
    quarry_paint_rock(paints, &self->painter, samples, count);
    for (size_t i = 0; i < count; i++) {
        float3 color = paints[i].color;
        self->maps[QUARRY_ASSET_COLOR].image.pixels[texels[i].index] =
            (quarry_rgba){fresh_byte(color.x), fresh_byte(color.y), fresh_byte(color.z), UINT8_MAX};
        self->maps[QUARRY_ASSET_NORMAL].image.pixels[texels[i].index] =
            quarry_encode_normal(&texels[i], samples[i].normal);
    }
}

static bool paint_walls(wall_baker *self, quarry_mesh *mesh, quarry_job *job) {
    int size = self->texels.size;
    if (!(self->maps = quarry_alloc(WALL_MAP_COUNT, sizeof *self->maps, job)))
        return false;
    quarry_free(mesh->textures);
    mesh->textures = self->maps;
    mesh->texture_count = WALL_MAP_COUNT;
    for (int map = 0; map < WALL_MAP_COUNT; map++)
        if (!quarry_image_create(&self->maps[map].image, size, size, job))
            return false;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (int y = 0; y < size; y++) {
        quarry_texel texels[BATCH];
        for (int x = 0; x < size;) {
            size_t count = 0;
            for (; x < size && count < BATCH; x++)
                count += quarry_baker_texel(&self->texels, x, y, &texels[count]);
            paint_texels(self, texels, count);
        }
    }
    for (int map = 0; map < WALL_MAP_COUNT; map++)
        quarry_baker_pad(&self->texels, &self->maps[map].image);
    quarry_material *inner = &mesh->materials[mesh->material_count - 1];
    inner->maps[QUARRY_MAP_COLOR] = QUARRY_ASSET_COLOR;
    inner->maps[QUARRY_MAP_NORMAL] = QUARRY_ASSET_NORMAL;
    return quarry_progress(job, NULL, 0.0f);
}

static bool dress_walls(quarry_fracture *fracture, const quarry_rock_def *rock,
                        const quarry_sculpture *sculpture, int size, quarry_job *job) {
    quarry_mesh walls = {0};
    quarry_unwrap_def layout = {size, LARGEST_WALL_MAP, .padding = 2};
    quarry_unwrapped packed = {0};
    wall_baker baker = {.painter = {.palette = fresh_palette(quarry_mix_palette(rock, sculpture)),
                                    .shape = &sculpture->shape}};
    quarry_triplanar scan = {0};
    bool ok = gather_walls(&walls, &layout.charts, fracture, job) &&
              quarry_repack(&walls, 1, &layout, &packed, job) &&
              quarry_mesh_make_tangents(&walls, job) &&
              quarry_baker_create(&baker.texels, &walls, packed.size, job);
    if (ok) {
        share_layout(fracture, &walls);
        baker.painter.blur = 1.0f / packed.texels_per_unit;
        baker.painter.scan = rock->texture_set ? &scan : NULL;
        ok =
            (!rock->texture_set || quarry_triplanar_create(&scan, rock, baker.painter.blur, job)) &&
            paint_walls(&baker, &fracture->mesh, job);
    }
    quarry_triplanar_release(&scan);
    quarry_baker_release(&baker.texels);
    quarry_free(layout.charts);
    quarry_mesh_release(&walls);
    return ok;
}

bool quarry_break_asset(quarry_asset *asset, const quarry_rock_def *rock,
                        const quarry_sculpture *sculpture, const quarry_asset_def *def,
                        quarry_job *job) {
    quarry_material outer = quarry_default_material();
    quarry_mesh solid = asset->lods[0];
    solid.materials = &outer;
    solid.texture_count = 0;
    quarry_shatter_def blow = {def->pieces, rock->seed, .roughness = WALL_ROUGHNESS,
                               .engine = def->engine};
    if (def->style == QUARRY_STYLE_FLAT) {
        blow.roughness = 0.0f;
        return quarry_shatter_solid(&asset->pieces, &solid, &blow, job);
    }
    quarry_fracture *fracture = &asset->pieces.fracture;
    return quarry_break_solid(&asset->pieces, &solid, &blow, job) &&
           (fracture->wall_count == 0 ||
            dress_walls(fracture, rock, sculpture, def->texture, job)) &&
           quarry_part_pieces(&asset->pieces, job);
}
