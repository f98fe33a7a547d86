/* What is surely head is pinned to 1, what is surely body to 0, and the weight between them is
 * harmonic along the surface. So a beard or a brim that hangs from the head alone turns with it,
 * an arm raised beside it stays, and hair that joins the two bends over all its length.
 * Lengths are in spans (anatomy/face.h). */
#include "statue/bake/bake.h"

#include "statue/bake/surface_voxels.h"

enum {
    SWEEPS = 250,
    MOST_SKIN_ROWS = 64, /* of samples on a triangle */
};

static const float CELLS_A_SPAN = 8.0f;
static const float WIDEST_CELL = 0.012f; /* in the statue's units */
static const float OVER_RELAXATION = 1.8f;
static const float SLACK = 0.02f; /* of the weight at either end, so that pins come out exact */

/* Half the width of the cheeks, and of a beard. */
static const float HALF_FACE = 1.15f;

/* In the neck's radii, along it from its narrowest. */
static const float NECK_ENDS = 0.6f, NECK_BEGINS = 0.9f;
/* From the neck's axis, level with its narrowest: the head lies within the first, and what lies
 * beyond the second is an arm. Both widen upwards, for a hat or horns. */
static const float HEAD_REACH = 1.5f, ARMS_REACH = 2.5f;

/* Skin weights beyond these are pinned. */
static const float SKIN_OF_HEAD = 0.9f, SKIN_OF_BODY = 0.05f;

typedef enum {
    FREE,
    HEAD,
    BODY,
} zone;

/* From the head's centre at the height of the jaw: x aside, y up, z the way that it faces. */
static vec3s in_spans(const quarry_anatomy *anatomy, vec3s point) {
    vec3s offset = glms_vec3_divs(glms_vec3_sub(point, anatomy->head), anatomy->span);
    vec3s aside = quarry_vec3(anatomy->facing.z, 0.0f, -anatomy->facing.x);
    return quarry_vec3(glms_vec3_dot(offset, aside), offset.y,
                       glms_vec3_dot(offset, anatomy->facing));
}

typedef struct {
    vec3s chin, collarbones, pivot;
    float neck_radius, base;
    bool is_neck_hidden;
    bool chin_runs_on; /* into a beard whose tip was not found */
} head_frame;

/* Passes under the chin and the ear lobes to the base of the skull. */
static float jaw_line(const head_frame *frame, float z) {
    static const float UNDER_CHIN = -0.25f, SLOPE = 0.3f, SKULL_BASE = 0.8f;
    return glm_clamp(UNDER_CHIN + SLOPE * (frame->chin.z - z), UNDER_CHIN, SKULL_BASE);
}

/* From the mouth to just under the chin, and clear of the throat. */
static bool is_in_beard(const head_frame *frame, vec3s at) {
    static const float MOUTH = 0.5f, BELOW_TIP = 0.2f, BEFORE_THROAT = 0.25f;
    static const float BEHIND_TIP = 0.1f, BEFORE_TIP = 0.8f;
    return at.y > frame->chin.y - BELOW_TIP && at.y < MOUTH && fabsf(at.x) < HALF_FACE &&
           at.z > glm_min(frame->collarbones.z + BEFORE_THROAT, frame->chin.z - BEHIND_TIP) &&
           at.z < frame->chin.z + BEFORE_TIP;
}

static bool is_in_head(const head_frame *frame, vec3s at) {
    /* The heights of the ear lobes and the eyes, and the head's radii with its ears and nose. */
    static const float EAR_LOBES = 1.0f, EYES = 1.7f, HALF_WIDTH = 1.6f, HALF_DEPTH = 2.3f;
    if (is_in_beard(frame, at))
        return true;
    if (at.y < jaw_line(frame, at.z))
        return false;

    /* Where hair or a hood hides the neck, only the face is rigid below the eyes. */
    float ears = frame->is_neck_hidden ? EYES : EAR_LOBES;
    if (at.y < ears && frame->is_neck_hidden)
        return fabsf(at.x) < HALF_FACE && at.z > 0.0f;
    if (at.y < ears)
        return hypotf(at.x / HALF_WIDTH, at.z / HALF_DEPTH) < 1.0f;
    /* Upwards it widens, for a hat or horns. */
    return hypotf(at.x, at.z) < HALF_DEPTH + (at.y - ears);
}

/* The height below which all is body. */
static float neck_foot(const head_frame *frame, vec3s at) {
    /* The neck joins the back higher than it joins the chest, and always has some length. */
    static const float BELOW_COLLARBONES = 0.15f, RISE = 0.2f, NAPE = 2.0f, SHORTEST_NECK = 0.5f;
    float behind = glm_clamp(frame->collarbones.z - at.z, 0.0f, NAPE);
    return glm_min(frame->collarbones.y - BELOW_COLLARBONES + RISE * behind,
                   frame->chin.y - SHORTEST_NECK);
}

/* A beard that lies on the chest needs all its length to bend. */
static bool may_be_beard(const head_frame *frame, vec3s at) {
    static const float DEPTH = 0.9f, BELOW_FOOT = 1.0f, BEFORE_TIP = 1.0f;
    return (frame->is_neck_hidden || frame->chin_runs_on) && fabsf(at.x) < HALF_FACE &&
           at.z > frame->chin.z - DEPTH && at.z < frame->chin.z + BEFORE_TIP &&
           at.y > neck_foot(frame, at) - BELOW_FOOT;
}

static bool is_in_body(const head_frame *frame, vec3s at) {
    /* Shoulders lie this far beside the neck, and up to these heights over the jaw, or under long
     * hair over the collarbones. What is higher may be hair, and gets more room as it rises. */
    static const float BESIDE_NECK = 1.1f, BESIDE_HAIR = 1.5f, OVER_JAW = 0.5f,
                       OVER_COLLARBONES = 0.6f;
    static const float WIDENING = 2.0f;
    if (at.y > frame->base && may_be_beard(frame, at))
        return false;
    if (at.y < glm_max(neck_foot(frame, at), frame->base))
        return true;
    float from_axis = hypotf(at.x - frame->pivot.x, at.z - frame->pivot.z);
    float shoulders = frame->is_neck_hidden ? frame->collarbones.y + OVER_COLLARBONES : OVER_JAW;
    float reach = glm_max(frame->neck_radius + (frame->is_neck_hidden ? BESIDE_HAIR : BESIDE_NECK),
                          BESIDE_HAIR);
    return from_axis > reach + WIDENING * glm_max(at.y - shoulders, 0.0f);
}

typedef struct {
    quarry_surface_voxels voxels;
    uint8_t *zones;
    uint32_t *groups, *queue;
    float *weights;
    quarry_scratch scratch;
} diffusion;

/* With no face, the head is what lies beyond the neck and the body what lies before it. */
static zone zone_by_neck(const quarry_anatomy *anatomy, vec3s point) {
    vec3s offset = glms_vec3_sub(point, anatomy->neck);
    float radius = anatomy->landmarks.neck_radius,
          along = glms_vec3_dot(offset, anatomy->neck_axis);
    float aside = glms_vec3_norm(quarry_along(offset, anatomy->neck_axis, -along));
    if (along > NECK_ENDS * radius && aside < HEAD_REACH * anatomy->span + along)
        return HEAD;
    return along < -NECK_BEGINS * radius || aside > ARMS_REACH * anatomy->span + along ? BODY
                                                                                       : FREE;
}

/* Under a true chin, or a beard's tip, the profile falls back. */
static bool is_under_chin(vec3s chin, vec3s at) {
    static const float FROM = 0.35f, TO = 0.6f, ASIDE = 0.4f, BEHIND = 0.15f;
    return at.y < chin.y - FROM && at.y > chin.y - TO && fabsf(at.x - chin.x) < ASIDE &&
           at.z > chin.z - BEHIND;
}

static void mark_zones(diffusion *work, const quarry_anatomy *anatomy) {
    const quarry_landmarks *marks = &anatomy->landmarks;
    head_frame frame = {
        .chin = in_spans(anatomy, marks->chin),
        .collarbones = in_spans(anatomy, marks->collarbones),
        .pivot = in_spans(anatomy, marks->neck_pivot),
        .neck_radius = marks->neck_radius / anatomy->span,
        .base = (1.5f * work->voxels.spacing - anatomy->head.y) / anatomy->span,
        .is_neck_hidden = anatomy->is_neck_hidden,
    };
    for (uint32_t cell = 0; cell < work->voxels.count && !frame.chin_runs_on; cell++)
        frame.chin_runs_on = is_under_chin(
            frame.chin, in_spans(anatomy, quarry_surface_voxels_centre(&work->voxels, cell)));
    for (uint32_t cell = 0; cell < work->voxels.count; cell++) {
        vec3s centre = quarry_surface_voxels_centre(&work->voxels, cell),
              at = in_spans(anatomy, centre);
        if (!anatomy->has_face)
            work->zones[cell] = at.y > frame.base ? zone_by_neck(anatomy, centre) : BODY;
        else if (at.y > frame.base && is_in_head(&frame, at))
            work->zones[cell] = HEAD;
        else
            work->zones[cell] = is_in_body(&frame, at) ? BODY : FREE;
    }
}

static void add_skin_sample(const quarry_surface_voxels *voxels, vec2s *sums, vec3s point,
                            float weight) {
    uint32_t cell = quarry_surface_voxels_cell(voxels, point);
    if (cell != QUARRY_NO_INDEX && point.y >= 0.0f)
        sums[cell] = glms_vec2_add(sums[cell], quarry_vec2(weight, 1.0f));
}

static void add_skin_triangle(const quarry_surface_voxels *voxels, vec2s *sums,
                              const quarry_skin *skin, size_t triangle) {
    vec4s corners[3];
    float longest = 0.0f;
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = skin->mesh->indices[3 * triangle + i];
        corners[i] =
            glms_vec4(glms_mat4_mulv3(skin->to_statue, skin->mesh->positions[vertex], 1.0f),
                      skin->head_weights[vertex]);
        longest =
            glm_max(longest, glms_vec3_distance(glms_vec3(corners[0]), glms_vec3(corners[i])));
    }
    int rows = (int)glm_min(longest / voxels->spacing, MOST_SKIN_ROWS) + 1;
    for (int row = 0; row <= rows; row++) {
        vec4s from = glms_vec4_lerp(corners[0], corners[1], (float)row / (float)rows);
        vec4s to = glms_vec4_lerp(corners[0], corners[2], (float)row / (float)rows);
        for (int column = 0; column <= row; column++) {
            vec4s at = glms_vec4_lerp(from, to, (float)column / (float)quarry_max(row, 1));
            add_skin_sample(voxels, sums, glms_vec3(at), at.w);
        }
    }
}

/* Cleaning and smoothing have moved the surface a little, so cells that the skin misses stay free.
 */
static bool mark_skin(diffusion *work, const quarry_skin *skin, quarry_job *job) {
    const quarry_surface_voxels *voxels = &work->voxels;
    vec2s *sums = quarry_scratch_alloc(&work->scratch, voxels->count, sizeof *sums, job);
    if (!sums)
        return false;
    for (size_t i = 0; i < skin->mesh->triangle_count; i++)
        add_skin_triangle(voxels, sums, skin, i);
    for (uint32_t cell = 0; cell < voxels->count; cell++) {
        float weight = sums[cell].x / sums[cell].y;
        work->zones[cell] = weight > SKIN_OF_HEAD ? HEAD : weight < SKIN_OF_BODY ? BODY : FREE;
    }
    return true;
}

/* Frees the patches of a zone that are not joined to its main one: a raised hand among the head's,
 * or the tip of a beard among the body's. */
static void free_outliers(diffusion *work, const quarry_anatomy *anatomy) {
    const quarry_surface_voxels *voxels = &work->voxels;
    quarry_surface_voxels_group(work->groups, voxels, work->zones);

    uint32_t head = QUARRY_NO_INDEX;
    uint32_t *is_grounded = work->queue;
    float nearest = INFINITY;
    for (uint32_t cell = 0; cell < voxels->count; cell++) {
        vec3s centre = quarry_surface_voxels_centre(voxels, cell);
        if (work->zones[cell] == BODY && centre.y < voxels->spacing)
            is_grounded[work->groups[cell]] = true;
        if (work->zones[cell] == HEAD && glms_vec3_distance2(centre, anatomy->eyes) < nearest) {
            nearest = glms_vec3_distance2(centre, anatomy->eyes);
            head = work->groups[cell];
        }
    }
    for (uint32_t cell = 0; cell < voxels->count; cell++)
        if (work->groups[cell] != head && !is_grounded[work->groups[cell]])
            work->zones[cell] = FREE;
}

/* Gives each free cell the weight of the nearest pin, and returns the place in the queue where the
 * free cells begin. A cell that touches nothing pinned goes by its height. */
static size_t spread_pins(diffusion *work, float chin_height, size_t *end) {
    const quarry_surface_voxels *voxels = &work->voxels;
    *end = 0;
    for (uint32_t cell = 0; cell < voxels->count; cell++) {
        work->weights[cell] = work->zones[cell] == FREE ? NAN : (float)(work->zones[cell] == HEAD);
        if (work->zones[cell] != FREE)
            work->queue[(*end)++] = cell;
    }
    size_t first_free = *end;
    for (size_t next = 0; next < *end; next++) {
        for (int which = 0; which < 26; which++) {
            uint32_t other = quarry_surface_voxels_neighbour(voxels, work->queue[next], which);
            if (other != QUARRY_NO_INDEX && isnan(work->weights[other])) {
                work->weights[other] = work->weights[work->queue[next]];
                work->queue[(*end)++] = other;
            }
        }
    }
    /* Each loose part goes as a whole, by its first cell. */
    quarry_surface_voxels_group(work->groups, voxels, NULL);
    for (uint32_t cell = 0; cell < voxels->count; cell++)
        if (isnan(work->weights[cell]))
            work->weights[cell] =
                quarry_surface_voxels_centre(voxels, work->groups[cell]).y > chin_height;
    return first_free;
}

static void relax(diffusion *work, const quarry_lists *around, const uint32_t *cells) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t i = 0; i < around->count; i++) {
            float sum = 0.0f;
            for (uint32_t at = around->starts[i]; at < around->starts[i + 1]; at++)
                sum += work->weights[around->items[at]];
            float mean = sum / (float)(around->starts[i + 1] - around->starts[i]);
            work->weights[cells[i]] += OVER_RELAXATION * (mean - work->weights[cells[i]]);
        }
    }
}

static bool solve(diffusion *work, const uint32_t *cells, size_t count, quarry_job *job) {
    quarry_lists around = {.count = count};
    around.starts = quarry_scratch_alloc(&work->scratch, count + 1, sizeof(uint32_t), job);
    around.items = quarry_scratch_alloc(&work->scratch, count, 26 * sizeof(uint32_t), job);
    if (!around.starts || !around.items)
        return false;
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        for (int which = 0; which < 26; which++) {
            uint32_t other = quarry_surface_voxels_neighbour(&work->voxels, cells[i], which);
            if (other != QUARRY_NO_INDEX)
                around.items[used++] = other;
        }
        around.starts[i + 1] = used;
    }
    relax(work, &around, cells);
    return true;
}

static bool diffuse(diffusion *work, const quarry_anatomy *anatomy, const quarry_skin *skin,
                    quarry_job *job) {
    size_t count = work->voxels.count;
    work->zones = quarry_scratch_alloc(&work->scratch, count, sizeof *work->zones, job);
    work->groups = quarry_scratch_alloc(&work->scratch, count, sizeof *work->groups, job);
    work->queue = quarry_scratch_alloc(&work->scratch, count, sizeof *work->queue, job);
    work->weights = quarry_scratch_alloc(&work->scratch, count, sizeof *work->weights, job);
    if (!work->zones || !work->groups || !work->queue || !work->weights)
        return false;
    if (!skin->head_weights) {
        mark_zones(work, anatomy);
        free_outliers(work, anatomy);
    } else if (!mark_skin(work, skin, job)) {
        return false;
    }
    size_t end;
    size_t first_free = spread_pins(work, anatomy->landmarks.chin.y, &end);
    return solve(work, work->queue + first_free, end - first_free, job);
}

bool quarry_bake_head_weight(quarry_rgba *shade, const quarry_mesh *mesh,
                             const quarry_anatomy *anatomy, const quarry_skin *skin,
                             quarry_job *job) {
    if (anatomy->body == QUARRY_BODY_NONE) {
        for (size_t i = 0; i < mesh->vertex_count; i++)
            shade[i].b = UINT8_MAX;
        return true;
    }
    diffusion work = {0};
    float spacing = glm_min(anatomy->span / CELLS_A_SPAN, WIDEST_CELL);
    bool ok = quarry_surface_voxels_create(&work.voxels, mesh, spacing, job) &&
              diffuse(&work, anatomy, skin, job);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        float weight = quarry_surface_voxels_sample(&work.voxels, work.weights, mesh->positions[i]);
        shade[i].b = quarry_to_byte(glm_smoothstep(SLACK, 1.0f - SLACK, weight));
    }
    quarry_scratch_free(&work.scratch);
    quarry_surface_voxels_release(&work.voxels);
    return ok;
}
