#include "statue/cracks/composition.h"

#include "image/byte_image.h"
#include "statue/cracks/inlay.h"
#include "statue/figure/front.h"

#define USUAL_NECK_RADIUS 0.07f

enum {
    MASK_HEIGHT = 1536,
    SURVEY_HEIGHT = 160,
    FEWEST_INLAYS = 4,
    MOST_INLAYS = 5,
    TRIES = 40,
    PROBES = 24,
};

/* Where an inlay is wanted, in the statue's frame, and how far it may stray to find flat stone. */
typedef struct {
    vec2s centre;
    float radius, slack;
    float slant; /* radians above the horizontal, for a composition that is not mirrored */
} placement;

typedef struct {
    const quarry_figure *figure;
    quarry_view view;
    quarry_raster raster;
    quarry_random random;
    placement placed[MOST_INLAYS];
    int placed_count;
} composer;

/* The z of the normal that the front sees at a point, less in a hollow, or -1 off the figure. */
static float facing_at(const composer *self, vec2s point) {
    vec2s pixel = quarry_view_pixel(&self->view, quarry_vec3(point.x, point.y, 0.0f));
    if (pixel.x < 0.0f || pixel.y < 0.0f || pixel.x >= self->view.width ||
        pixel.y >= self->view.height)
        return -1.0f;
    const quarry_sample *sample = quarry_raster_at(&self->raster, (int)pixel.x, (int)pixel.y);
    if (sample->triangle == QUARRY_NO_INDEX)
        return -1.0f;
    const quarry_mesh *mesh = &self->figure->mesh;
    float ao = self->figure->shade[mesh->indices[3 * sample->triangle]].r / 255.0f;
    return quarry_sample_blend(sample, mesh, mesh->normals).z * ao;
}

/* How far the stone runs from x = 0 to one side without a gap, up to `most`. */
static float reach_at(const composer *self, float height, float side, float most) {
    const float step = 1.0f / SURVEY_HEIGHT;
    int steps = 1;
    while (steps * step < most && facing_at(self, quarry_vec2(side * steps * step, height)) > -1.0f)
        steps++;
    return (float)steps * step;
}

/* Up to 1 for a place that faces the front all over and is clear of the other inlays. */
static float score_of(const composer *self, placement spot) {
    float score = 0.0f;
    for (int i = 0; i < PROBES; i++) {
        float distance = 1.1f * spot.radius * sqrtf((i + 0.5f) / PROBES);
        vec2s probe = glms_vec2_muladds(quarry_heading(2.39996f * i), distance, spot.centre);
        score += glm_smoothstep(0.15f, 0.7f, facing_at(self, probe)) / PROBES;
    }
    for (int i = 0; i < self->placed_count; i++) {
        const placement *other = &self->placed[i];
        float apart =
            glms_vec2_distance(spot.centre, other->centre) / (spot.radius + other->radius);
        score -= glm_max(1.6f - apart, 0.0f);
    }
    return score;
}

/* An inlay with no fit place near its placement is left out. */
static void place(composer *self, placement wanted) {
    if (self->placed_count == MOST_INLAYS)
        return;
    float best_score = 0.45f;
    bool is_found = false;
    wanted.radius *= quarry_random_between(&self->random, 0.9f, 1.12f);
    wanted.slant += quarry_random_between(&self->random, -0.3f, 0.3f);
    for (int i = 0; i < TRIES; i++) {
        /* Later tries stray farther and are smaller, so they must be clearly better. */
        float stray = (float)i / TRIES;
        placement spot = wanted;
        vec2s away = quarry_heading(quarry_random_between(&self->random, 0.0f, 2.0f * GLM_PIf));
        spot.centre = glms_vec2_muladds(away, wanted.slack * (0.3f + 0.7f * stray), wanted.centre);
        spot.radius *= 1.0f - 0.25f * stray;
        float score = score_of(self, spot) - 0.3f * stray;
        if (score > best_score) {
            best_score = score;
            self->placed[self->placed_count] = spot;
            is_found = true;
        }
    }
    self->placed_count += is_found;
}

/* The inlays zigzag down the figure: brow, the other shoulder, chest, ribs. */
static void place_on_person(composer *self, float side) {
    const quarry_landmarks *marks = &self->figure->landmarks;
    float size = glm_clamp(marks->neck_radius / USUAL_NECK_RADIUS, 0.7f, 1.35f);
    float middle = marks->neck_pivot.x;
    float breast = glm_lerp(marks->chest.y, marks->collarbones.y, 0.5f);
    float shoulder = glm_lerp(marks->chest.y, marks->collarbones.y, 0.72f);
    float head = glm_min(1.0f - marks->chin.y, 4.8f * marks->neck_radius);
    float breast_x = side * 0.3f * reach_at(self, breast, side, 0.3f * size);
    float shoulder_x = -side * 0.8f * reach_at(self, shoulder, -side, 0.33f * size);

    place(self, (placement){{{middle + breast_x, breast}}, 0.068f * size, 0.03f * size, 0.6f});
    place(self, (placement){{{middle + side * 0.15f * head, marks->chin.y + 0.74f * head}},
                            0.135f * head,
                            0.04f * head,
                            1.65f});
    place(self, (placement){{{middle + shoulder_x, shoulder}}, 0.052f * size, 0.04f * size, 0.9f});
    float ribs = marks->chest.y - 0.11f * size;
    place(self,
          (placement){{{middle - side * 0.1f * size, ribs}}, 0.048f * size, 0.05f * size, 0.4f});
    float arm_x = side * 0.88f * reach_at(self, marks->chest.y, side, 0.36f * size);
    place(self,
          (placement){{{middle + arm_x, marks->chest.y}}, 0.036f * size, 0.06f * size, -1.1f});

    /* A bust has no ribs or arms, but may have a crown. */
    float headgear = 1.0f - marks->chin.y - head;
    if (headgear > 0.12f)
        place(self, (placement){{{middle - side * 0.15f * head, 1.0f - 0.55f * headgear}},
                                0.045f * size,
                                0.04f * size,
                                0.9f});
    if (self->placed_count < FEWEST_INLAYS)
        place(self,
              (placement){
                  {{middle - side * 0.12f * size, breast}}, 0.034f * size, 0.08f * size, -0.5f});
}

static void place_on_object(composer *self, float side) {
    quarry_box box = quarry_mesh_bounds(&self->figure->mesh);
    float width = box.max.x - box.min.x;
    float size = glm_clamp(sqrtf(width), 0.5f, 1.5f);
    static const placement placements[MOST_INLAYS] = {
        {{{0.13f, 0.52f}}, 0.1f, 0.2f, 0.6f},   {{{-0.14f, 0.8f}}, 0.06f, 0.2f, 0.9f},
        {{{-0.2f, 0.25f}}, 0.07f, 0.2f, 0.4f},  {{{0.3f, 0.2f}}, 0.045f, 0.2f, -1.0f},
        {{{-0.33f, 0.55f}}, 0.04f, 0.2f, 1.2f},
    };
    for (int i = 0; i < MOST_INLAYS; i++) {
        placement wanted = placements[i];
        wanted.centre.x *= side * width;
        wanted.radius *= size;
        place(self, wanted);
    }
}

static void draw(composer *self, quarry_mask_fields *fields, float side) {
    float span = (float)fields->inlays.width / (float)fields->inlays.height;
    for (int i = 0; i < self->placed_count; i++) {
        const placement *spot = &self->placed[i];
        quarry_inlay_site site = {
            .centre = quarry_vec2(spot->centre.x + 0.5f * span, 1.0f - spot->centre.y),
            .radius = spot->radius,
            .heading = side > 0.0f ? -spot->slant : GLM_PIf + spot->slant,
        };
        quarry_draw_inlay(fields, site, &self->random);
    }
}

/* Nothing shows under an inlay, and flat colour there compresses best. */
static void pack(quarry_image *masks, const quarry_mask_fields *fields) {
    for (size_t i = 0; i < quarry_image_area(masks); i++) {
        float showing = fields->inlays.values[i] < 1.0f;
        masks->pixels[i] =
            (quarry_rgba){quarry_to_byte(fields->inlays.values[i]),
                          quarry_float_image_byte(fields->veins.values[i] * showing),
                          quarry_float_image_byte(fields->lines.values[i] * showing), UINT8_MAX};
    }
}

bool quarry_compose_masks(quarry_image *masks, const quarry_figure *figure, uint32_t seed,
                          quarry_job *job) {
    composer self = {
        .figure = figure,
        .view = quarry_front_view(figure, SURVEY_HEIGHT),
        .random = quarry_random_start(seed, 2),
    };
    /* A very wide figure gets coarser masks, which keeps them within what any GPU takes. */
    int height = quarry_min(MASK_HEIGHT, 4000 * SURVEY_HEIGHT / self.view.width);
    int width = quarry_mask_width(figure, height);
    quarry_scratch scratch = {0};
    quarry_mask_fields fields;
    bool ok = quarry_rasterize(&self.raster, &figure->mesh, &self.view, job) &&
              quarry_scratch_float_image(&scratch, &fields.inlays, width, height, job) &&
              quarry_scratch_float_image(&scratch, &fields.veins, width, height, job) &&
              quarry_scratch_float_image(&scratch, &fields.lines, width, height, job) &&
              quarry_image_create(masks, width, height, job);
    if (ok) {
        float side = seed % 2 ? 1.0f : -1.0f;
        if (figure->landmarks.neck_radius > 0.0f)
            place_on_person(&self, side);
        else
            place_on_object(&self, side);
        draw(&self, &fields, side);
        pack(masks, &fields);
    }
    quarry_raster_release(&self.raster);
    quarry_scratch_free(&scratch);
    return ok;
}
