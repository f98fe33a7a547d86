#include "render/meadow/grass.h"

#include "base/random.h"

/* grass.vert.glsl has the same, and the same law of thinning. A tile is one unit square. */
static const float TILE_BLADES = 1500.0f;
static const float SHADOW_BLADES = 160.0f;
static const float GRASS_REACH = 26.0f;
static const float SPARSE_DISTANCE = 11.0f;

/* A blade of n segments has 2n + 1 vertices and 2n - 1 triangles, so all the coarser grades
 * together take up (n - 1)^2 triangles a blade. */
enum {
    BATCH_BLADES = 32,
    INDEX_COUNT = 3 * BATCH_BLADES * QUARRY_GRASS_GRADES * QUARRY_GRASS_GRADES,
};

enum {
    LITTER_SIZE = 256,
    LITTER_LEAVES = 2600,
    LITTER_LEAF_LENGTH = 34, /* texels */
};

/* In units: how far a tile's blades may stray from it and rise, and how fast the ground falls. */
static const float TILE_OVERHANG = 0.3f;
static const float HIGHEST_TIP = 0.55f;
static const float STEEPEST_FALL = 0.05f;

void quarry_upload_grass(quarry_grass *grass, quarry_gpu *gpu) {
    uint32_t indices[INDEX_COUNT];
    uint32_t *next = indices;
    for (int segments = 1; segments <= QUARRY_GRASS_GRADES; segments++) {
        for (int blade = 0; blade < BATCH_BLADES; blade++) {
            for (int corner = 0; corner < 3 * (2 * segments - 1); corner++)
                *next++ = (uint32_t)(blade * (2 * segments + 1) + corner / 3 + corner % 3);
        }
    }
    quarry_gpu_mesh mesh = {
        .indices = quarry_gpu_make_buffer(gpu, QUARRY_GPU_INDICES, indices, sizeof indices)};
    for (int grade = 0; grade < QUARRY_GRASS_GRADES; grade++) {
        mesh.attributes[0] =
            quarry_gpu_make_buffer(gpu, QUARRY_GPU_VERTICES, NULL, sizeof grass->batches[0]);
        grass->meshes[grade] = mesh;
    }
}

static void add_tile(quarry_grass *grass, int column, int row, int grade, float blades) {
    int *count = &grass->counts[grade];
    for (int first = 0; first < (int)blades && *count < QUARRY_MOST_BATCHES; first += BATCH_BLADES)
        grass->batches[grade][(*count)++] = (quarry_batch){column, row, first, grade + 1};
}

/* Draws the batches that have been added, and forgets them. */
static void draw_batches(quarry_grass *grass, quarry_gpu *gpu, quarry_gpu_pipeline pipeline) {
    for (int grade = QUARRY_GRASS_GRADES - 1; grade >= 0; grade--) {
        const quarry_gpu_mesh *mesh = &grass->meshes[grade];
        quarry_gpu_update_buffer(gpu, mesh->attributes[0], grass->batches[grade],
                                 grass->counts[grade] * sizeof(quarry_batch));
        quarry_gpu_draw(gpu, pipeline, mesh, 3 * BATCH_BLADES * grade * grade,
                        3 * (2 * grade + 1) * BATCH_BLADES, grass->counts[grade]);
        grass->counts[grade] = 0;
    }
}

static void add_if_seen(quarry_grass *grass, vec4s planes[6], vec3s eye, float lush_distance,
                        int column, int row) {
    vec3s middle = quarry_vec3(column + 0.5f, 0.0f, row + 0.5f);
    float half = 0.5f + TILE_OVERHANG;
    float fall = STEEPEST_FALL * glms_vec3_norm(middle);
    vec3s box[2] = {glms_vec3_add(middle, quarry_vec3(-half, -fall, -half)),
                    glms_vec3_add(middle, quarry_vec3(half, HIGHEST_TIP, half))};
    float distance = glms_vec3_distance(eye, middle);
    if (distance > GRASS_REACH || !glms_aabb_frustum(box, planes))
        return;
    float nearness = lush_distance / distance;
    int grade = (nearness > 0.36f) + (nearness > 0.72f) + (nearness > 1.25f);
    float density = glm_min(nearness * nearness, 1.0f) * glm_min(SPARSE_DISTANCE / distance, 1.0f);
    add_tile(grass, column, row, grade, density * TILE_BLADES);
}

void quarry_draw_grass(quarry_grass *grass, quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                       mat4s to_clip, vec3s eye, float lush_distance) {
    vec4s planes[6];
    glms_frustum_planes(to_clip, planes);
    int eye_column = (int)floorf(eye.x);
    int eye_row = (int)floorf(eye.z);
    for (int ring = 0; ring <= (int)GRASS_REACH; ring++) {
        for (int row = -ring; row <= ring; row++) {
            int stride = row == -ring || row == ring ? 1 : 2 * ring;
            for (int column = -ring; column <= ring; column += stride)
                add_if_seen(grass, planes, eye, lush_distance, eye_column + column, eye_row + row);
        }
    }
    draw_batches(grass, gpu, pipeline);
}

void quarry_draw_grass_shadows(quarry_grass *grass, quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                               float reach) {
    for (int row = -(int)reach; row < (int)reach; row++) {
        for (int column = -(int)reach; column < (int)reach; column++) {
            if (glms_vec2_norm(quarry_vec2(column + 0.5f, row + 0.5f)) < reach)
                add_tile(grass, column, row, 1, SHADOW_BLADES);
        }
    }
    draw_batches(grass, gpu, pipeline);
}

/* Later leaves lie on top, and are lighter. Red is the light on a leaf, and green its dryness. */
bool quarry_make_leaf_litter(quarry_image *litter, quarry_job *job) {
    if (!quarry_image_create(litter, LITTER_SIZE, LITTER_SIZE, job))
        return false;
    quarry_random random = quarry_random_start(0, 0);
    for (int leaf = 0; leaf < LITTER_LEAVES; leaf++) {
        float x = quarry_random_between(&random, 0.0f, LITTER_SIZE);
        float y = quarry_random_between(&random, 0.0f, LITTER_SIZE);
        float heading = quarry_random_between(&random, 0.0f, 2.0f * GLM_PIf);
        float curl = quarry_random_between(&random, -0.03f, 0.03f);
        float dryness = quarry_random_between(&random, 0.0f, 1.0f);
        for (int step = 0; step < LITTER_LEAF_LENGTH; step++) {
            x += cosf(heading + curl * step);
            y += sinf(heading + curl * step);
            float light = 0.55f * leaf / LITTER_LEAVES + 0.45f * step / LITTER_LEAF_LENGTH;
            int texel = quarry_wrap((int)floorf(y), LITTER_SIZE) * LITTER_SIZE +
                        quarry_wrap((int)floorf(x), LITTER_SIZE);
            litter->pixels[texel] =
                (quarry_rgba){quarry_to_byte(light), quarry_to_byte(dryness), 0, UINT8_MAX};
        }
    }
    return true;
}
