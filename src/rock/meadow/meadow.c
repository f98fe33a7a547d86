#include "rock/meadow/meadow.h"

#include "base/random.h"
#include "rock/meadow/maps.h"
#include "rock/paint/paint.h"
#include "rock/sculpt/icosphere.h"

#include <string.h>

enum {
    HERO_LEVEL = 5,
    PEBBLE_LEVEL = 3,
    HERO_VOLUME_DETAIL = 4,
    PEBBLE_VOLUME_DETAIL = -1,
    SCAN_WIDTH = 1024,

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
        .radii = shape->radii.x > 0.0f ? shape->radii
                                       : glms_vec3_scale(quarry_box_size(shape->box), 0.5f),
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
        .top = palette->top,
        .column_width = palette->columns.width,
    };
}

static quarry_meadow_finish describe_finish(const quarry_palette *palette,
                                            const quarry_triplanar *scan) {
    const column_frame *axes = &palette->columns;
    return (quarry_meadow_finish){
        .moss_color = as_vec3(palette->moss_color),
        .snow = palette->snow,
        .dust_color = as_vec3(palette->dust_color),
        .wet = palette->wet,
        .lichen_color = as_vec3(palette->lichen_color),
        .film = palette->film,
        .fleck_color = as_vec3(palette->fleck_color),
        .steps = palette->steps,
        .snow_color = as_vec3(palette->snow_color),
        .scoops = palette->scoops,
        .wet_color = as_vec3(palette->wet_color),
        .octave = (float)palette->octave,
        .foliation = as_vec3(palette->foliation),
        .wavelength = palette->wavelength,
        .scan_repeats = quarry_vec2(scan->repeats[0], scan->repeats[1]),
        .columns = {glms_vec4(as_vec3(axes->across), axes->fan),
                    glms_vec4(as_vec3(axes->along), axes->bend),
                    glms_vec4(as_vec3(axes->third), axes->stray),
                    glms_vec4(as_vec3(axes->origin), 0.0f)},
    };
}

static void paint_vertices(quarry_rgba *shade, const quarry_mesh *mesh,
                           const quarry_painter *painter) {
    for (size_t first = 0; first < mesh->vertex_count; first += PAINT_BATCH) {
        int count = quarry_min(PAINT_BATCH, (int)(mesh->vertex_count - first));
        quarry_rock_sample samples[PAINT_BATCH];
        quarry_paint paints[PAINT_BATCH];
        for (int i = 0; i < count; i++)
            samples[i] = (quarry_rock_sample){mesh->positions[first + i], mesh->normals[first + i],
                                              mesh->cavity[first + i]};
        quarry_paint_rock(paints, painter, samples, count);
        for (int i = 0; i < count; i++) {
            float3 color = paints[i].color;
            shade[first + i] =
                (quarry_rgba){quarry_to_byte(color.x), quarry_to_byte(color.y),
                              quarry_to_byte(color.z), quarry_cavity_byte(samples[i].cavity)};
        }
    }
}

static bool add_rock(quarry_scene *scene, const quarry_mesh *mesh, const quarry_painter *painter,
                     const placement *place, quarry_job *job) {
    quarry_scene_mesh *added =
        quarry_scene_add_mesh(scene, mesh->vertex_count, mesh->triangle_count, job);
    if (!added)
        return false;
    memcpy(added->indices, mesh->indices, 3 * mesh->triangle_count * sizeof *mesh->indices);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        added->positions[i] = placed(mesh->positions[i], place);
        added->normals[i] = turned(mesh->normals[i], place->heading);
    }
    paint_vertices(added->shade, mesh, painter);
    return true;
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

typedef struct {
    quarry_scene *scene;
    quarry_meadow meadow;
    quarry_rock_shape shapes[QUARRY_MEADOW_ROCKS];
    placement places[QUARRY_MEADOW_ROCKS];
    quarry_triplanar scan;
    quarry_palette hero;
} builder;

static bool add_stone(builder *self, int index, const quarry_sculpture *stone,
                      quarry_palette palette, quarry_job *job) {
    float blur = stone->is_volume
                     ? stone->voxel
                     : quarry_icosphere_spacing(index == 0 ? HERO_LEVEL : PEBBLE_LEVEL) *
                           stone->shape.radius;
    quarry_painter painter = {palette, &stone->shape, self->scan.color.pixels ? &self->scan : NULL,
                              blur};
    self->shapes[index] = stone->shape;
    self->meadow.rocks[index] = describe(&stone->shape, &palette, &self->places[index]);
    return add_rock(self->scene, &stone->mesh, &painter, &self->places[index], job);
}

static bool add_hero(builder *self, const quarry_rock_def *def, quarry_job *job) {
    quarry_meadow *meadow = &self->meadow;
    quarry_sculpture hero;
    if (!quarry_sculpture_create(&hero, def,
                                 quarry_is_volume(def) ? HERO_VOLUME_DETAIL : HERO_LEVEL, job))
        return false;
    self->places[0] = sunk_in_middle(&hero.shape, HERO_SUNK);
    meadow->unit = glms_vec3_norm(quarry_box_size(hero.shape.box)) / HERO_DIAGONAL;
    meadow->height = (hero.shape.box.max.y + self->places[0].pivot.y) / meadow->unit;
    self->hero = quarry_mix_palette(def, &hero);
    meadow->finish = describe_finish(&self->hero, &self->scan);
    bool ok = add_stone(self, 0, &hero, self->hero, job);
    quarry_sculpture_release(&hero);
    return ok;
}

/* Beside a volume lie plain broken lumps, whatever its own form. */
static bool sculpt_pebble(quarry_sculpture *pebble, quarry_rock_def def, quarry_job *job) {
    if (quarry_is_volume(&def)) {
        def.preset = QUARRY_PRESET_WEATHERED;
        def.extent = (quarry_numbers){
            3, {def.metres, 0.85f * TALLEST_PEBBLE * def.metres, 0.8f * def.metres}};
        return quarry_sculpture_create(pebble, &def, PEBBLE_VOLUME_DETAIL, job);
    }
    *pebble = (quarry_sculpture){.shape = quarry_plan_rock(&def)};
    lay_flat(&pebble->shape);
    return quarry_sculpt_rock(&pebble->mesh, &pebble->shape, PEBBLE_LEVEL, job);
}

static bool add_pebbles(builder *self, const quarry_rock_def *def, quarry_job *job) {
    quarry_random random = quarry_random_start(def->seed, STREAM_PEBBLES);
    int slot = (int)quarry_random_below(&random, QUARRY_MEADOW_PEBBLES);
    quarry_rock_def small = *def;
    small.extent.count = 0;
    small.cuts =
        def->cuts < 0 ? (int)quarry_find_preset(def->preset)->form.cuts.low - 1 : def->cuts * 2 / 3;
    bool ok = true;
    for (int k = 1; ok && k < QUARRY_MEADOW_ROCKS; k++) {
        small.seed = quarry_random_next(&random);
        small.metres = self->meadow.unit * PEBBLE_SIZES[k - 1];
        quarry_sculpture pebble;
        if (!sculpt_pebble(&pebble, small, job))
            return false;
        self->places[k] = sunk_in_middle(&pebble.shape, PEBBLE_SUNK);
        /* This stride visits every slot of the ring, and keeps the large pebbles apart. */
        slot = (slot + 3) % QUARRY_MEADOW_PEBBLES;
        place_pebble(self->places, k, slot, self->meadow.unit, &random);
        /* The hero's stone, with a smaller rock's scale and a seed of its own. */
        quarry_palette palette = quarry_mix_palette(&small, &pebble);
        palette.light = self->hero.light;
        palette.dark = self->hero.dark;
        ok = add_stone(self, k, &pebble, palette, job);
        quarry_sculpture_release(&pebble);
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
    if (def->shape)
        return quarry_fail_with(job, QUARRY_BAD_OPTION, "a meadow takes a preset, not a blockout");
    builder self = {.scene = scene};
    quarry_meadow *meadow = &self.meadow;
    bool ok = (!def->texture_set ||
               (quarry_triplanar_create(&self.scan, def, def->texture_set_size / SCAN_WIDTH, job) &&
                quarry_add_scan(scene, &self.scan, job))) &&
              add_hero(&self, def, job) && add_pebbles(&self, def, job) &&
              add_turf(scene, meadow->unit, job) && add_poster_shape(scene, job) &&
              quarry_add_clearing(scene, meadow, job) &&
              (quarry_is_volume(def) || quarry_add_rock_atlases(scene, meadow, self.shapes, job)) &&
              quarry_meadow_store(scene, meadow, job);
    quarry_triplanar_release(&self.scan);
    if (!ok)
        quarry_scene_release(scene);
    return ok;
}
