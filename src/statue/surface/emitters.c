#include "statue/surface/emitters.h"

#include "base/random.h"
#include "geometry/raster/draw.h"
#include "geometry/raster/shade.h"
#include "image/components.h"
#include "statue/figure/front.h"

#include <string.h>

#define WELL_INSIDE 0.7f
#define LEAST_FACING 0.4f
#define HOTSPOT_REACH 0.05f

enum {
    SURVEY_HEIGHT = 768,
    SMALLEST_INLAY = 300, /* pixels of the survey */
    MOST_HEAD_WEIGHT = 2, /* of 255 */
};

typedef struct {
    uint32_t vertex;
    float strength;
} candidate;

typedef struct {
    const quarry_figure *figure;
    const quarry_image *masks, *veins;
    float vein_scale;
    quarry_view view;
    quarry_raster raster;
    candidate *candidates;
    size_t count;
} finder;

static quarry_rgba pixel_at(const quarry_image *image, float u, float v, quarry_edges edges) {
    if (!image)
        return (quarry_rgba){0};
    int x = quarry_edge_index((int)floorf(u * image->width), image->width, edges);
    int y = quarry_edge_index((int)floorf(v * image->height), image->height, edges);
    return image->pixels[(size_t)y * image->width + x];
}

static quarry_rgba masks_at(const finder *self, vec3s point) {
    float span = self->masks ? (float)self->masks->width / (float)self->masks->height : 1.0f;
    return pixel_at(self->masks, point.x / span + 0.5f, 1.0f - point.y, QUARRY_EDGES_CLAMP);
}

static float inlay_at(const finder *self, vec3s point) {
    return masks_at(self, point).r / 255.0f;
}

/* The veins' tile as the shader lays it on what faces the front. */
static float crack_at(const finder *self, vec3s point) {
    quarry_rgba masks = masks_at(self, point);
    quarry_rgba tile = pixel_at(self->veins, point.x * self->vein_scale,
                                -point.y * self->vein_scale, QUARRY_EDGES_WRAP);
    return (float)quarry_max(quarry_max(masks.g, masks.b), tile.r) / 255.0f;
}

/* The vertices that face the front, are not hidden or faded out, and don't turn with the head. */
static void list_exposed(finder *self, float lowest) {
    const quarry_mesh *mesh = &self->figure->mesh;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        vec3s seen = quarry_view_project(&self->view, mesh->positions[vertex]);
        int x = quarry_clamp((int)seen.x, 0, self->view.width - 1);
        int y = quarry_clamp((int)seen.y, 0, self->view.height - 1);
        if (mesh->normals[vertex].z > LEAST_FACING && mesh->positions[vertex].y > lowest &&
            self->figure->shade[vertex].b <= MOST_HEAD_WEIGHT &&
            seen.z > quarry_raster_at(&self->raster, x, y)->depth - 0.01f)
            self->candidates[self->count++] = (candidate){vertex, 0.0f};
    }
}

static vec3s place_of(const finder *self, size_t index) {
    return self->figure->mesh.positions[self->candidates[index].vertex];
}

/* Returns the greatest. */
static float measure(finder *self, float (*strength_at)(const finder *, vec3s)) {
    float strongest = 0.0f;
    for (size_t i = 0; i < self->count; i++) {
        self->candidates[i].strength = strength_at(self, place_of(self, i));
        strongest = glm_max(strongest, self->candidates[i].strength);
    }
    return strongest;
}

static void keep_above(finder *self, float least) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (self->candidates[i].strength > least)
            self->candidates[kept++] = self->candidates[i];
    }
    self->count = kept;
}

static size_t nearest_to(const finder *self, vec3s point) {
    size_t nearest = 0;
    for (size_t i = 1; i < self->count; i++) {
        if (glms_vec3_distance2(place_of(self, i), point) <
            glms_vec3_distance2(place_of(self, nearest), point))
            nearest = i;
    }
    return nearest;
}

static void mark_inlays(const finder *self, quarry_byte_image *inlays) {
    const quarry_mesh *mesh = &self->figure->mesh;
    for (size_t i = 0; i < quarry_byte_image_area(inlays); i++) {
        const quarry_sample *sample = &self->raster.samples[i];
        if (sample->triangle != QUARRY_NO_INDEX &&
            inlay_at(self, quarry_sample_blend(sample, mesh, mesh->positions)) > WELL_INSIDE)
            inlays->values[i] = QUARRY_ON;
    }
}

/* The middle of the inlay that is largest, counting for less the farther it is from the chest. */
static vec3s chest_inlay(const finder *self, const quarry_components *found) {
    vec3s chest = self->figure->landmarks.chest;
    vec3s middle = chest;
    float best = 0.0f;
    for (size_t i = 0; i < found->count; i++) {
        vec2s centre = glms_vec2_divs(found->items[i].centre, SURVEY_HEIGHT);
        vec3s place = quarry_vec3(centre.x - 0.5f * self->view.width / SURVEY_HEIGHT,
                                  1.0f - centre.y, chest.z);
        float far = glms_vec3_distance(place, chest) / 0.25f;
        float score = (float)found->items[i].area / (1.0f + far * far * far * far);
        if (score > best) {
            best = score;
            middle = place;
        }
    }
    return middle;
}

/* Smoke from a splinter seems to come from nowhere, so splinters serve only if there is no more. */
static void drop_splinters(finder *self, quarry_byte_image *inlays, quarry_components *found) {
    for (size_t i = 0; i < found->count; i++)
        found->items[i].keep = found->items[i].area >= SMALLEST_INLAY;
    quarry_components_draw(inlays, found);
    bool has_more = false;
    for (size_t i = 0; i < self->count; i++) {
        vec2s pixel = quarry_view_pixel(&self->view, place_of(self, i));
        self->candidates[i].strength = quarry_byte_image_at(inlays, (int)pixel.x, (int)pixel.y);
        has_more |= self->candidates[i].strength > 0.0f;
    }
    if (has_more)
        keep_above(self, 0.0f);
}

static bool keep_in_inlays(finder *self, vec3s *first, quarry_job *job) {
    keep_above(self, WELL_INSIDE);
    quarry_scratch scratch = {0};
    quarry_byte_image inlays;
    quarry_components found = {0};
    bool ok =
        quarry_scratch_byte_image(&scratch, &inlays, self->view.width, self->view.height, job);
    if (ok)
        mark_inlays(self, &inlays);
    ok = ok && quarry_components_find(&found, &inlays, QUARRY_JOIN_SIDES, QUARRY_EDGES_CLAMP, job);
    if (ok) {
        *first = chest_inlay(self, &found);
        drop_splinters(self, &inlays, &found);
    }
    quarry_components_release(&found);
    quarry_scratch_free(&scratch);
    return ok;
}

static size_t farthest_from(const finder *self, const vec3s *hotspots, int count) {
    size_t farthest = 0;
    float most = -1.0f;
    for (size_t i = 0; i < self->count; i++) {
        float least = INFINITY;
        for (int h = 0; h < count; h++)
            least = glm_min(least, glms_vec3_distance2(place_of(self, i), hotspots[h]));
        if (least > most) {
            most = least;
            farthest = i;
        }
    }
    return farthest;
}

/* The first is the hotspot's own; the others are picked evenly among those within its reach. */
static void fill_share(const finder *self, vec4s *share, vec3s hotspot, int number,
                       quarry_random *random) {
    for (int slot = 0; slot < QUARRY_EMITTERS_A_SHARE; slot++)
        share[slot] = glms_vec4(hotspot, (float)number);
    uint32_t seen = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (glms_vec3_distance(place_of(self, i), hotspot) > HOTSPOT_REACH)
            continue;
        seen++;
        for (int slot = 1; slot < QUARRY_EMITTERS_A_SHARE; slot++) {
            if (quarry_random_below(random, seen) == 0)
                share[slot] = glms_vec4(place_of(self, i), (float)number);
        }
    }
}

static void group(const finder *self, vec3s first, vec4s *emitters) {
    quarry_random random = quarry_random_start(0, 3);
    vec3s hotspots[QUARRY_HOTSPOTS] = {place_of(self, nearest_to(self, first))};
    fill_share(self, emitters, hotspots[0], 0, &random);
    for (int h = 1; h < QUARRY_HOTSPOTS; h++) {
        hotspots[h] = place_of(self, farthest_from(self, hotspots, h));
        fill_share(self, emitters + h * QUARRY_EMITTERS_A_SHARE, hotspots[h], h, &random);
    }
    /* The first hotspot's second share starts a little apart, or its wisps would lie on the
     * first's. */
    vec4s *second = emitters + QUARRY_HOTSPOTS * QUARRY_EMITTERS_A_SHARE;
    fill_share(self, second, hotspots[0], 0, &random);
    second[0] = second[QUARRY_EMITTERS_A_SHARE - 1];
}

static bool explain(const finder *self, const vec4s *emitters, int count, quarry_job *job) {
    const quarry_rgba colors[QUARRY_HOTSPOTS] = {
        QUARRY_RED, QUARRY_AMBER, QUARRY_GREEN, QUARRY_BLUE, {220, 110, 240, 255}};
    quarry_image picture = {0};
    if (!quarry_rasterize_shaded(&picture, &self->figure->mesh, &self->view, NULL, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(&picture); i++) {
        const quarry_sample *sample = &self->raster.samples[i];
        if (sample->triangle == QUARRY_NO_INDEX)
            continue;
        vec3s point =
            quarry_sample_blend(sample, &self->figure->mesh, self->figure->mesh.positions);
        float dark = glm_max(inlay_at(self, point), crack_at(self, point));
        picture.pixels[i] = quarry_mix_colors(picture.pixels[i], QUARRY_PAPER, dark);
    }
    for (int i = 0; i < count; i++) {
        vec2s pixel = quarry_view_pixel(&self->view, glms_vec3(emitters[i]));
        float radius = i % QUARRY_EMITTERS_A_SHARE ? 2.0f : 5.0f;
        quarry_draw_dot(&picture, pixel, radius, colors[(int)emitters[i].w]);
    }
    bool ok = quarry_explain(job, "emitters", &picture);
    quarry_image_free(&picture);
    return ok;
}

static bool choose(finder *self, quarry_scene *scene, quarry_job *job) {
    vec3s first = self->figure->landmarks.chest;
    if (measure(self, inlay_at) > WELL_INSIDE) {
        if (!keep_in_inlays(self, &first, job))
            return false;
    } else {
        keep_above(self, glm_max(0.6f * measure(self, crack_at), 0.1f));
    }

    vec4s emitters[QUARRY_MOST_EMITTERS];
    int count = self->count > 0 ? QUARRY_MOST_EMITTERS : 0;
    if (count > 0) {
        group(self, first, emitters);
        float *stored = quarry_scene_add_numbers(scene, QUARRY_EMITTERS, 4 * (size_t)count, job);
        if (!stored)
            return false;
        memcpy(stored, emitters, sizeof emitters);
    }
    return !job->explain || explain(self, emitters, count, job);
}

bool quarry_add_emitters(quarry_scene *scene, const quarry_figure *figure,
                         const quarry_statue_look *look, quarry_job *job) {
    finder self = {
        .figure = figure,
        .masks = quarry_scene_find_image(scene, QUARRY_MASKS_IMAGE),
        .veins =
            look->front_veins > 0.0f ? quarry_scene_find_image(scene, QUARRY_VEINS_IMAGE) : NULL,
        .vein_scale = look->vein_scale,
        .view = quarry_front_view(figure, SURVEY_HEIGHT),
    };
    self.candidates = quarry_alloc(figure->mesh.vertex_count, sizeof *self.candidates, job);
    bool ok = self.candidates && quarry_rasterize(&self.raster, &figure->mesh, &self.view, job);
    if (ok) {
        list_exposed(&self, 0.75f * look->fade_height);
        ok = choose(&self, scene, job);
    }
    quarry_raster_release(&self.raster);
    quarry_free(self.candidates);
    return ok;
}
