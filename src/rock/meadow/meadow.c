#include "rock/meadow/meadow.h"

#include "base/random.h"
#include "rock/meadow/maps.h"
#include "rock/paint/paint.h"
#include "rock/sculpt/icosphere.h"

#include <string.h>

enum {
    HERO_LEVEL = 5,
    PEBBLE_LEVEL = 3,

    STREAM_PEBBLES = 32,
    TURF_SIDES = 4 * QUARRY_MEADOW_PEBBLES,
    PAINT_BATCH = 256,
};

/* In units. */
static const float HERO_DIAGONAL = 3.2f;
static const float TURF_RADIUS = 4.2f;
static const float PEBBLE_SIZES[QUARRY_MEADOW_PEBBLES] = {
    0.78f, 0.56f, 0.68f, 0.6f, 0.4f, 0.3f, 0.38f, 0.26f, 0.36f, 0.28f, 0.4f, 0.32f, 0.26f, 0.34f};
static const float TALLEST_PEBBLE = 0.68f; /* over its width */
/* The shares of their heights by which rocks lie in the ground. */
static const float HERO_SUNK = 0.06f;
static const float PEBBLE_SUNK = 0.1f;
/* A turn by one side of the turf, as cosine and sine: seeded geometry calls for neither. */
static const vec2s TURF_TURN = {{0.99371221f, 0.11196448f}};
static const quarry_rgba TURF_SHADE = {22, 34, 8, 128};
static const float POSTER_ASPECT = 16.0f / 9.0f;

/* Where a rock's pivot lies, and which way its X axis points. */
typedef struct {
    vec3s pivot;
    vec2s heading;
    float reach; /* the radius of the circle that it takes up */
} placement;

static vec3s turned(vec3s vector, vec2s heading) {
    return quarry_vec3(vector.x * heading.x - vector.z * heading.y, vector.y,
                       vector.x * heading.y + vector.z * heading.x);
}

static vec3s placed(vec3s point, const placement *place) {
    return glms_vec3_add(place->pivot, turned(point, place->heading));
}

static vec3s as_vec3(float3 value) {
    return quarry_vec3(value.x, value.y, value.z);
}

static placement sunk_in_middle(const quarry_rock_shape *shape, float sunk) {
    vec3s size = quarry_box_size(shape->box);
    return (placement){quarry_vec3(0.0f, -shape->box.min.y - sunk * size.y, 0.0f),
                       quarry_vec2(1.0f, 0.0f), 0.55f * glm_max(size.x, size.z)};
}

/* Small stones come to rest on their broad side. */
static void lay_flat(quarry_rock_shape *shape) {
    vec3s size = quarry_box_size(shape->box);
    float squash = glm_min(TALLEST_PEBBLE * size.x / size.y, 1.0f);
    shape->radii.y *= squash;
    shape->centre.y *= squash;
    shape->box.max.y *= squash;
}

static bool is_crowded(const placement *places, int last) {
    for (int other = 0; other < last; other++) {
        vec3s between = glms_vec3_sub(places[last].pivot, places[other].pivot);
        float room = places[last].reach + places[other].reach;
        if (between.x * between.x + between.z * between.z < room * room)
            return true;
    }
    return false;
}

/* Each pebble goes out along a bearing of its own until it is clear of those before it. */
static void place_pebble(placement *places, int pebble, int slot, float unit,
                         quarry_random *random) {
    vec3s bearing = quarry_vec3(1.0f, 0.0f, 0.0f);
    int turns = 4 * slot + (int)quarry_random_below(random, 5);
    for (int k = 0; k < turns; k++)
        bearing = turned(bearing, TURF_TURN);
    float across = quarry_random_between(random, -2.0f, 2.0f);
    float along = quarry_random_between(random, 0.1f, 1.0f);
    float scatter = quarry_random_between(random, 0.0f, 1.0f);

    placement *place = &places[pebble];
    place->heading = glms_vec2_normalize(quarry_vec2(along, across));
    float distance = places[0].reach + place->reach + 0.9f * unit * scatter * scatter;
    do {
        place->pivot.x = bearing.x * distance;
        place->pivot.z = bearing.z * distance;
        distance += 0.1f * unit;
    } while (is_crowded(places, pebble));
}

static quarry_meadow_rock describe(const quarry_rock_shape *shape, const quarry_palette *palette,
                                   const placement *place) {
    return (quarry_meadow_rock){
        .centre = placed(shape->centre, place),
        .radius = shape->radius,
        .radii = shape->radii,
        .seed = (float)palette->seed,
        .heading = place->heading,
        .grain = palette->grain,
        .ground = palette->ground,
        .light = as_vec3(palette->light),
        .accents = palette->accents,
        .dark = as_vec3(palette->dark),
        .speckle = palette->speckle,
        .accent = as_vec3(palette->accent),
        .veins = palette->veins,
        .bedding = as_vec3(palette->bedding),
        .strata = palette->strata,
        .lichen = palette->lichen,
        .moss = palette->moss,
        .dust = palette->dust,
        .roughness = palette->roughness,
        .relief = palette->relief,
        .upright = palette->upright,
    };
}

static void paint_vertices(quarry_rgba *shade, const quarry_mesh *mesh,
                           const quarry_rock_shape *shape, const quarry_palette *palette,
                           float blur) {
    for (size_t first = 0; first < mesh->vertex_count; first += PAINT_BATCH) {
        int count = quarry_min(PAINT_BATCH, (int)(mesh->vertex_count - first));
        quarry_rock_sample samples[PAINT_BATCH];
        quarry_paint paints[PAINT_BATCH];
        for (int i = 0; i < count; i++)
            samples[i] = (quarry_rock_sample){mesh->positions[first + i], mesh->normals[first + i],
                                              mesh->cavity[first + i]};
        quarry_paint_rock(paints, palette, shape, samples, count, blur);
        for (int i = 0; i < count; i++) {
            float3 color = paints[i].color;
            shade[first + i] =
                (quarry_rgba){quarry_to_byte(color.x), quarry_to_byte(color.y),
                              quarry_to_byte(color.z), quarry_cavity_byte(samples[i].cavity)};
        }
    }
}

static bool add_rock(quarry_scene *scene, const quarry_rock_shape *shape,
                     const quarry_palette *palette, const placement *place, int level,
                     quarry_job *job) {
    quarry_mesh mesh;
    if (!quarry_sculpt_rock(&mesh, shape, level, job))
        return false;
    quarry_scene_mesh *added =
        quarry_scene_add_mesh(scene, mesh.vertex_count, mesh.triangle_count, job);
    if (added) {
        memcpy(added->indices, mesh.indices, 3 * mesh.triangle_count * sizeof *mesh.indices);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            added->positions[i] = placed(mesh.positions[i], place);
            added->normals[i] = turned(mesh.normals[i], place->heading);
        }
        float blur = quarry_icosphere_spacing(level) * shape->radius;
        paint_vertices(added->shade, &mesh, shape, palette, blur);
    }
    quarry_mesh_release(&mesh);
    return added != NULL;
}

static bool add_turf(quarry_scene *scene, float unit, quarry_job *job) {
    quarry_scene_mesh *turf = quarry_scene_add_mesh(scene, TURF_SIDES, TURF_SIDES - 2, job);
    if (!turf)
        return false;
    vec3s rim = quarry_vec3(TURF_RADIUS * unit, 0.0f, 0.0f);
    for (int i = 0; i < TURF_SIDES; i++, rim = turned(rim, TURF_TURN)) {
        turf->positions[i] = rim;
        turf->normals[i] = quarry_vec3(0.0f, 1.0f, 0.0f);
        turf->shade[i] = TURF_SHADE;
    }
    for (int i = 0; i < TURF_SIDES - 2; i++) {
        turf->indices[3 * i + 1] = i + 2;
        turf->indices[3 * i + 2] = i + 1;
    }
    return true;
}

/* The hero's stone, with a smaller rock's scale and a seed of its own. */
static quarry_palette pebble_palette(const quarry_rock_def *def, const quarry_rock_shape *shape,
                                     const quarry_palette *hero) {
    quarry_palette palette = quarry_mix_palette(def, shape);
    palette.light = hero->light;
    palette.dark = hero->dark;
    return palette;
}

static bool add_rocks(quarry_scene *scene, quarry_meadow *meadow, quarry_rock_shape *shapes,
                      const quarry_rock_def *def, quarry_job *job) {
    placement places[QUARRY_MEADOW_ROCKS];
    shapes[0] = quarry_plan_rock(def);
    places[0] = sunk_in_middle(&shapes[0], HERO_SUNK);
    meadow->unit = glms_vec3_norm(quarry_box_size(shapes[0].box)) / HERO_DIAGONAL;
    meadow->height = (shapes[0].box.max.y + places[0].pivot.y) / meadow->unit;
    quarry_palette hero = quarry_mix_palette(def, &shapes[0]);
    meadow->rocks[0] = describe(&shapes[0], &hero, &places[0]);
    bool ok = add_rock(scene, &shapes[0], &hero, &places[0], HERO_LEVEL, job);

    quarry_random random = quarry_random_start(def->seed, STREAM_PEBBLES);
    int slot = (int)quarry_random_below(&random, QUARRY_MEADOW_PEBBLES);
    quarry_rock_def small = *def;
    small.cuts =
        def->cuts < 0 ? (int)quarry_find_preset(def->preset)->form.cuts.low - 1 : def->cuts * 2 / 3;
    for (int k = 1; ok && k < QUARRY_MEADOW_ROCKS; k++) {
        small.seed = quarry_random_next(&random);
        small.metres = meadow->unit * PEBBLE_SIZES[k - 1];
        shapes[k] = quarry_plan_rock(&small);
        lay_flat(&shapes[k]);
        places[k] = sunk_in_middle(&shapes[k], PEBBLE_SUNK);
        /* This stride visits every slot of the ring, and keeps the large pebbles apart. */
        slot = (slot + 3) % QUARRY_MEADOW_PEBBLES;
        place_pebble(places, k, slot, meadow->unit, &random);
        quarry_palette palette = pebble_palette(&small, &shapes[k], &hero);
        meadow->rocks[k] = describe(&shapes[k], &palette, &places[k]);
        ok = add_rock(scene, &shapes[k], &palette, &places[k], PEBBLE_LEVEL, job);
    }
    return ok;
}

static bool add_poster_shape(quarry_scene *scene, quarry_job *job) {
    float *aspect = quarry_scene_add_numbers(scene, "view.aspect", 1, job);
    if (aspect)
        *aspect = POSTER_ASPECT;
    return aspect != NULL;
}

bool quarry_make_meadow(quarry_scene *scene, const quarry_rock_def *def, quarry_job *job) {
    *scene = (quarry_scene){.kind = QUARRY_SCENE_MEADOW};
    quarry_meadow meadow;
    quarry_rock_shape shapes[QUARRY_MEADOW_ROCKS];
    bool ok = add_rocks(scene, &meadow, shapes, def, job) && add_turf(scene, meadow.unit, job) &&
              add_poster_shape(scene, job) && quarry_add_clearing(scene, &meadow, job) &&
              quarry_add_rock_atlases(scene, &meadow, shapes, job) &&
              quarry_meadow_store(scene, &meadow, job);
    if (!ok)
        quarry_scene_release(scene);
    return ok;
}
