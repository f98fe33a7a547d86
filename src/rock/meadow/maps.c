#include "rock/meadow/maps.h"

#include "image/sample.h"
#include "rock/sculpt/sampler.h"

#include <string.h>

/* In texels. Beside the hero's square stand two rows of large pebbles, and under them the rest. */
enum {
    ATLAS_WIDTH = QUARRY_MEADOW_ATLAS_WIDTH,
    HERO_SQUARE = QUARRY_MEADOW_ATLAS_HEIGHT,
    LARGE_SQUARE = (ATLAS_WIDTH - HERO_SQUARE) / 2,
    SMALL_SQUARE = LARGE_SQUARE / 2,
    LARGE_PEBBLES = 4,
    DISC_MARGIN = 3,
    CLEARING_SIZE = 320,
};

enum {
    FOOTPRINT_SIDES = 24
};

/* In units: stone that stands higher than this is out of the grass's reach. */
static const float TALLEST_GRASS = 0.8f;

typedef struct {
    int left, top, size;
} square;

static square square_of(int rock) {
    if (rock == 0)
        return (square){0, 0, HERO_SQUARE};
    int large = rock - 1;
    if (large < LARGE_PEBBLES)
        return (square){HERO_SQUARE + large % 2 * LARGE_SQUARE, large / 2 * LARGE_SQUARE,
                        LARGE_SQUARE};
    int small = large - LARGE_PEBBLES;
    return (square){HERO_SQUARE + small % 4 * SMALL_SQUARE,
                    2 * LARGE_SQUARE + small / 4 * SMALL_SQUARE, SMALL_SQUARE};
}

static float disc_radius(square place) {
    return 0.5f * place.size - DISC_MARGIN;
}

/* Probes the part of a row that lies in the disc or its margin, and repeats the ends beyond. */
static void bake_row(quarry_rgba *normals, quarry_rgba *cavity, const quarry_rock_sampler *sampler,
                     square place, int row) {
    float middle = 0.5f * place.size;
    float spacing = QUARRY_MEADOW_DISC_ANGLE / disc_radius(place);
    float z = row + 0.5f - middle;
    int skipped = (int)(middle - sqrtf(middle * middle - z * z));
    int count = place.size - 2 * skipped;

    vec3s directions[HERO_SQUARE];
    for (int i = 0; i < count; i++) {
        float x = skipped + i + 0.5f - middle;
        float distance = sqrtf(x * x + z * z);
        float outward = sinf(distance * spacing) / distance;
        directions[i] = quarry_vec3(x * outward, cosf(distance * spacing), z * outward);
    }
    quarry_rock_sample samples[HERO_SQUARE];
    quarry_sample_rock(samples, sampler, directions, count);

    for (int x = 0; x < place.size; x++) {
        const quarry_rock_sample *sample = &samples[quarry_clamp(x - skipped, 0, count - 1)];
        vec3s normal = glms_vec3_adds(glms_vec3_scale(sample->normal, 0.5f), 0.5f);
        uint8_t grey = quarry_cavity_byte(sample->cavity);
        normals[x] = (quarry_rgba){quarry_to_byte(normal.x), quarry_to_byte(normal.y),
                                   quarry_to_byte(normal.z), UINT8_MAX};
        cavity[x] = (quarry_rgba){grey, grey, grey, UINT8_MAX};
    }
}

static quarry_rgba *add_atlas(quarry_scene *scene, const char *name, quarry_job *job) {
    quarry_scene_image *added = quarry_scene_add_image(scene, name, ATLAS_WIDTH, HERO_SQUARE, job);
    return added ? added->image.pixels : NULL;
}

bool quarry_add_rock_atlases(quarry_scene *scene, quarry_meadow *meadow,
                             const quarry_rock_shape shapes[QUARRY_MEADOW_ROCKS], quarry_job *job) {
    quarry_rgba *normals = add_atlas(scene, QUARRY_MEADOW_NORMALS, job);
    quarry_rgba *cavity = normals ? add_atlas(scene, QUARRY_MEADOW_CAVITY, job) : NULL;
    if (!cavity)
        return false;
    vec2s atlas = quarry_vec2(ATLAS_WIDTH, HERO_SQUARE);
    for (size_t i = 0; i < (size_t)ATLAS_WIDTH * HERO_SQUARE; i++)
        normals[i].a = cavity[i].a = UINT8_MAX;
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++) {
        square place = square_of(rock);
        vec2s centre = glms_vec2_adds(quarry_vec2(place.left, place.top), 0.5f * place.size);
        meadow->rocks[rock].disc_centre = glms_vec2_div(centre, atlas);
        meadow->rocks[rock].disc_radius = glms_vec2_div(glms_vec2_fill(disc_radius(place)), atlas);
        quarry_rock_sampler sampler;
        float spacing = 0.8f * QUARRY_MEADOW_DISC_ANGLE / disc_radius(place);
        if (!quarry_rock_sampler_create(&sampler, &shapes[rock], spacing, job)) {
            quarry_rock_sampler_release(&sampler);
            return false;
        }
#pragma omp parallel for schedule(dynamic, 8) num_threads(quarry_threads(job))
        for (int row = 0; row < place.size; row++) {
            size_t start = (size_t)(place.top + row) * ATLAS_WIDTH + place.left;
            bake_row(normals + start, cavity + start, &sampler, place, row);
        }
        quarry_rock_sampler_release(&sampler);
    }
    return true;
}

bool quarry_add_scan(quarry_scene *scene, const quarry_triplanar *scan, quarry_job *job) {
    int width = scan->color.width, height = scan->color.height;
    quarry_scene_image *map =
        quarry_scene_add_image(scene, QUARRY_MEADOW_SCAN_COLOR, width, height, job);
    if (!map)
        return false;
    memcpy(map->image.pixels, scan->color.pixels,
           quarry_image_area(&scan->color) * sizeof(quarry_rgba));
    map = quarry_scene_add_image(scene, QUARRY_MEADOW_SCAN_RELIEF, width, height, job);
    for (int y = 0; map && y < height; y++) {
        for (int x = 0; x < width; x++) {
            vec2s uv = quarry_vec2((x + 0.5f) / width, (y + 0.5f) / height);
            vec4s relief = scan->normal.pixels ? quarry_image_sample(&scan->normal, uv)
                                               : (vec4s){{0.5f, 0.5f, 0.0f, 1.0f}};
            relief.b = scan->roughness.pixels ? quarry_image_sample(&scan->roughness, uv).g
                                              : scan->usual_roughness;
            map->image.pixels[(size_t)y * width + x] = quarry_to_rgba(relief);
        }
    }
    return map != NULL;
}

/* A convex polygon around a rock as seen from above, in units. */
typedef struct {
    float normal_x[FOOTPRINT_SIDES], normal_z[FOOTPRINT_SIDES], extent[FOOTPRINT_SIDES];
    float height, radius;
} footprint;

static footprint footprint_of(const quarry_scene_mesh *mesh, float unit) {
    quarry_box box = quarry_box_around(mesh->positions, mesh->vertex_count);
    vec3s size = quarry_box_size(box);
    footprint print = {.height = box.max.y / unit, .radius = 0.25f * (size.x + size.z) / unit};
    for (int side = 0; side < FOOTPRINT_SIDES; side++) {
        float x = cosf(side * (2.0f * GLM_PIf / FOOTPRINT_SIDES));
        float z = sinf(side * (2.0f * GLM_PIf / FOOTPRINT_SIDES));
        float extent = -INFINITY;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            vec3s point = mesh->positions[i];
            if (point.y < TALLEST_GRASS * unit)
                extent = max(extent, point.x * x + point.z * z);
        }
        print.normal_x[side] = x;
        print.normal_z[side] = z;
        print.extent[side] = extent / unit;
    }
    return print;
}

static float clearing_coordinate(int texel) {
    return ((texel + 0.5f) * (2.0f / CLEARING_SIZE) - 1.0f) * QUARRY_MEADOW_CLEARING_REACH;
}

static void map_clearing_row(quarry_rgba *pixels, const footprint *prints, float z) {
    float clearance[CLEARING_SIZE];
    float sky[CLEARING_SIZE];
    for (int x = 0; x < CLEARING_SIZE; x++)
        clearance[x] = sky[x] = 1.0f;
    for (const footprint *print = prints; print < prints + QUARRY_MEADOW_ROCKS; print++) {
        float gaps[CLEARING_SIZE] = {0};
        for (int side = 0; side < FOOTPRINT_SIDES; side++) {
            float rest = z * print->normal_z[side] - print->extent[side];
            for (int x = 0; x < CLEARING_SIZE; x++)
                gaps[x] = max(gaps[x], clearing_coordinate(x) * print->normal_x[side] + rest);
        }
        for (int x = 0; x < CLEARING_SIZE; x++) {
            /* What a wall of the rock's height hides, times the share of the horizon it fills. */
            float gap = gaps[x];
            float wall = 1.0f - gap / sqrtf(gap * gap + print->height * print->height);
            sky[x] *= 1.0f - 0.7f * wall * print->radius / (print->radius + 1.5f * gap);
            clearance[x] = min(clearance[x], gap);
        }
    }
    for (int x = 0; x < CLEARING_SIZE; x++)
        pixels[x] = (quarry_rgba){quarry_to_byte(sqrtf(clearance[x])), quarry_to_byte(sky[x]), 0,
                                  UINT8_MAX};
}

bool quarry_add_clearing(quarry_scene *scene, const quarry_meadow *meadow, quarry_job *job) {
    quarry_scene_image *map =
        quarry_scene_add_image(scene, QUARRY_MEADOW_CLEARING, CLEARING_SIZE, CLEARING_SIZE, job);
    if (!map)
        return false;
    map->exact = true;
    footprint prints[QUARRY_MEADOW_ROCKS];
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++)
        prints[rock] = footprint_of(&scene->meshes[rock], meadow->unit);
    for (int row = 0; row < CLEARING_SIZE; row++)
        map_clearing_row(map->image.pixels + row * CLEARING_SIZE, prints, clearing_coordinate(row));
    return true;
}
