/* The sculpt as web/page/meadow/worker.ts calls it. What a call makes lasts until the next. */
#include "rock/meadow/meadow.h"
#include "rock/volume/sculpture.h"

#include <emscripten.h>

/* One mesh, picture or list of numbers, as seven 32-bit words. */
typedef struct {
    const char *name;
    size_t counts[2];
    const void *arrays[4];
} part;

static quarry_rock_def def;
static quarry_scene scene;
static quarry_sculpture sculpture;
static part described;

/* The values must be in range; NaN, or -1 for the cuts, leaves one to the preset. */
EMSCRIPTEN_KEEPALIVE void carve_define(uint32_t seed, quarry_preset preset, float metres, int cuts,
                                       float roughness, float moss, float dust) {
    def = (quarry_rock_def){.seed = seed,
                            .preset = preset,
                            .metres = metres,
                            .cuts = cuts,
                            .roughness = roughness,
                            .moss = moss,
                            .dust = dust,
                            .lichen = NAN};
}

EMSCRIPTEN_KEEPALIVE void carve_coat(float lichen, float snow, float wet) {
    def.lichen = lichen;
    def.snow = snow;
    def.wet = wet;
}

/* Adds a number to one of the definition's lists. */
EMSCRIPTEN_KEEPALIVE void carve_append(int list, float value) {
    quarry_numbers *const lists[] = {&def.extent,     &def.colors,       &def.moss_color,
                                     &def.dust_color, &def.lichen_color, &def.snow_color,
                                     &def.wet_color};
    lists[list]->values[lists[list]->count++] = value;
}

/* Fails only for lack of memory. */
EMSCRIPTEN_KEEPALIVE bool carve_meadow(void) {
    quarry_job job = quarry_default_job();
    quarry_scene_release(&scene);
    return quarry_make_meadow(&scene, &def, &job);
}

/* These three give NULL past the last of their kind. */
EMSCRIPTEN_KEEPALIVE const part *carve_mesh(size_t index) {
    if (index >= scene.mesh_count)
        return NULL;
    const quarry_scene_mesh *mesh = &scene.meshes[index];
    described = (part){.counts = {mesh->vertex_count, mesh->triangle_count},
                       .arrays = {mesh->positions, mesh->normals, mesh->shade, mesh->indices}};
    return &described;
}

EMSCRIPTEN_KEEPALIVE const part *carve_image(size_t index) {
    if (index >= scene.image_count)
        return NULL;
    const quarry_image *image = &scene.images[index].image;
    described = (part){scene.images[index].name, {image->width, image->height}, {image->pixels}};
    return &described;
}

EMSCRIPTEN_KEEPALIVE const part *carve_numbers(size_t index) {
    if (index >= scene.numbers_count)
        return NULL;
    const quarry_scene_numbers *numbers = &scene.numbers[index];
    described = (part){numbers->name, {numbers->count}, {numbers->values}};
    return &described;
}

/* What `quarry rock --bare` writes, to hold against it: positions, normals, cavity and indices. */
EMSCRIPTEN_KEEPALIVE const part *carve_bare(int level) {
    quarry_job job = quarry_default_job();
    quarry_sculpture_release(&sculpture);
    if (!quarry_sculpture_create(&sculpture, &def, level, &job))
        return NULL;
    quarry_mesh bare = sculpture.mesh;
    described = (part){.counts = {bare.vertex_count, bare.triangle_count},
                       .arrays = {bare.positions, bare.normals, bare.cavity, bare.indices}};
    return &described;
}
