#include "rock/volume/erosion.h"

#include "rock/sculpt/facets.glsl"
#include "rock/sculpt/strata.glsl"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    LANES = 32,
    STREAM_EROSION = 49,
};

/* The longest wavelength, in reaches, and the shortest, in voxels. */
static const float LONGEST_WAVE = 14.0f, SHORTEST_WAVE = 4.5f;

/* The patterns are read this share of the way to the body's surface. Read in place, they would
 * change as fast across it as along it, and leave twigs, wafers and tunnels. */
static const float PROJECTION = 0.8f;
/* What is left of erosion on a blockout's level tops, which are there to be walked on. */
static const float TREAD_YIELD = 0.25f;
/* In reaches: the exposure of a boulder's ridges, which stay while its horns break off. */
static const float BOULDER_RIDGE = 1.25f;
/* What is left of erosion on them. A ragged outline gives a made rock away. */
static const float RIDGE_YIELD = 0.5f;
/* And on jointed blocks. */
static const float FRESH_YIELD = 0.7f;
static const float WIDEST_BLOCK = 2.3f; /* metres */

/* Gives basalt its columns, and a bedded preset its blocks. */
static void plan_joints(quarry_erosion *plan, bool is_preset, quarry_random *random) {
    const quarry_body *body = plan->body;
    vec3s size = quarry_box_size(body->box);
    float length = glms_vec3_max(size), least = glms_vec3_min(size);
    /* A fracture across many joints would leave a smooth dome, so a large rock is more stepped. */
    if (plan->geology.column_width > 0.0f) {
        float widest = (is_preset ? 2.2f : 1.8f) * body->reach;
        float width =
            max(min(plan->geology.column_width, widest), (is_preset ? 10.0f : 7.0f) * body->voxel);
        float curve = is_preset ? quarry_random_between(random, -1.0f, 1.0f) : 0.0f;
        plan->columns = quarry_plan_columns(body, width, curve, false);
        plan->step = 0.26f;
        plan->cutting = -0.3f * ramp(9.0f, 14.0f, length / width);
        plan->drops_pegs = is_preset && least > 3.0f * width && size.y > 3.5f * width;
    } else if (is_preset && plan->geology.blocks > 0.0f) {
        float width = max(min(plan->geology.blocks * length, WIDEST_BLOCK), 12.0f * body->voxel);
        /* Blocks that fell from a thin wall would leave windows. */
        if (least > 1.6f * width)
            plan->columns = quarry_plan_columns(body, width, 0.3f, true);
        plan->step = mix(0.05f, 0.22f, ramp(2.0f, 14.0f, length));
        plan->cutting = mix(0.9f, 0.2f, ramp(6.0f, 17.0f, length));
    }
}

quarry_erosion quarry_plan_erosion(const quarry_body *body, const quarry_rock_def *def) {
    quarry_random random = quarry_random_start(def->seed, STREAM_EROSION);
    quarry_erosion plan = {body, quarry_find_preset(def->preset)->geology,
                           .wavelength = QUARRY_FIRST_WAVELENGTH};
    plan.seed = quarry_random_next(&random) >> 8; /* few enough bits for a scene's floats */
    quarry_geology *geology = &plan.geology;
    vec3s across = quarry_random_direction(&random);
    across = glms_vec3_normalize(quarry_along(across, body->bedding, 8.0f * geology->beds));
    plan.dip = make3(body->bedding.x, body->bedding.y - 1.0f, body->bedding.z);
    plan_joints(&plan, !def->shape, &random);
    bool has_blocks = !def->shape && geology->blocks > 0.0f;
    if (has_blocks) {
        /* Only a crag many blocks high shows more joints than theirs, and its beds fully. */
        float large = ramp(7.0f, 18.0f, glms_vec3_max(quarry_box_size(body->box)));
        geology->joints *= 0.45f * large;
        geology->beds *= mix(0.55f, 1.2f, large);
    }
    plan.foliation = scale3(make3(across.x, across.y, across.z), sqrtf(geology->foliation));

    float *strengths[] = {&geology->steps,  &geology->scoops, &geology->lumps,
                          &geology->joints, &geology->beds,   &geology->pits};
    for (size_t i = 0; i < QUARRY_COUNT(strengths); i++)
        *strengths[i] *= def->roughness;
    plan.breaks_edges = geology->column_width == 0.0f;
    plan.has_treads = plan.breaks_edges && def->shape;
    if (!def->shape)
        plan.spared_edge = BOULDER_RIDGE * body->reach * (has_blocks ? 1.9f : 1.0f);
    float longest = plan.breaks_edges ? LONGEST_WAVE * body->reach : 3.0f * plan.columns.width;
    for (; plan.wavelength > max(longest, SHORTEST_WAVE * body->voxel); plan.first_octave++)
        plan.wavelength /= QUARRY_OCTAVE_RATIO;
    plan.end_octave = plan.first_octave;
    for (float wave = plan.wavelength; wave > SHORTEST_WAVE * body->voxel; plan.end_octave++)
        wave /= QUARRY_OCTAVE_RATIO;
    return plan;
}

/* Places, and how deep the stone is worn at each. */
typedef struct {
    float x[LANES], y[LANES], z[LANES], depth[LANES];
    float steep[LANES];   /* 1 on a wall, and 0 where the body is level */
    float exposed[LANES]; /* how deep a chamfer would be cut there */
} lanes;

SHARED void break_octave(lanes *block, quarry_erosion self, float wavelength, float voxel,
                         uint32_t seed) {
    float softness = 5.0f * voxel / wavelength, frequency = 1.0f / wavelength;
    for (int i = 0; i < LANES; i++) {
        float3 at = scale3(foliated(make3(block->x[i], block->y[i], block->z[i]), self.foliation),
                           frequency);
        float3 turned = noise_turn(at);
        float swell = noise_smooth(scale3(at, 0.8f), seed + 128u);
        float broken = facet_depth(turned, self.geology.steps, self.geology.scoops, softness, seed);
        block->depth[i] +=
            wavelength * (broken * (0.85f + 0.9f * swell) + 0.02f * self.geology.lumps * swell);
    }
}

/* Edges break off unevenly, so that none stays as straight as it was modelled. */
SHARED void break_edges(lanes *block, float wavelength, uint32_t seed) {
    float frequency = 1.0f / wavelength;
    for (int i = 0; i < LANES; i++) {
        float3 at = scale3(make3(block->x[i], block->y[i], block->z[i]), frequency);
        float bite = 0.55f + 0.5f * noise_facets(noise_turn(at), 0.35f, seed).height;
        block->depth[i] += block->exposed[i] * max(bite, 0.1f);
    }
}

/* Hollows that dissolving leaves, in swarms. */
SHARED void pit_octave(lanes *block, float strength, float wavelength, uint32_t seed) {
    float frequency = 1.0f / wavelength;
    for (int i = 0; i < LANES; i++) {
        float3 at = scale3(make3(block->x[i], 1.3f * block->y[i], block->z[i]), frequency);
        float3 swarm = noise_faceted3(scale3(at, 0.3f), seed + 192u);
        float hollow =
            noise_smooth(add3(noise_turn(at), scale3(swarm, 0.5f)), seed + 193u) + 0.8f * swarm.x;
        float inside = saturated(hollow - 0.62f + 0.25f * strength);
        block->depth[i] +=
            0.2f * wavelength * min(strength + 0.3f, 1.0f) * inside * (2.0f - inside);
    }
}

/* Tall blocks stand forward or back, with open fractures of uneven width between. */
SHARED void open_joints(lanes *block, float strength, float spacing, float voxel, uint32_t seed) {
    float frequency = 1.0f / spacing, softness = min(4.0f * voxel * frequency, 1.0f);
    for (int i = 0; i < LANES; i++) {
        float3 at = scale3(make3(block->x[i], 0.2f * block->y[i], block->z[i]), frequency);
        float3 warp = noise_faceted3(times3(at, make3(2.3f, 8.0f, 2.3f)), seed + 1u);
        facet found = noise_facets(noise_turn(add3(at, scale3(warp, 0.05f))), softness, seed);
        float gape = saturated(0.2f + 0.8f * warp.x + 0.5f * found.tone);
        float crack = gape * saturated(1.0f - found.border / (softness + 0.15f * gape));
        block->depth[i] += strength * spacing * (0.085f * found.height + 0.06f * crack);
    }
}

/* One bed's blocks, which part at joints of its own. */
SHARED float bed_blocks(float x, float z, float depth, int bed, float softness, uint32_t seed) {
    float3 at = make3(x, 7.31f * to_float(bed) + 0.12f * depth, z);
    return noise_facets(noise_turn(at), softness, seed).height;
}

/* `count` beds lie in each thick one. Hard ones stand out as ledges, except where they are massive.
 */
SHARED void wear_beds(lanes *block, const float *depths, float strength, float count, float voxel,
                      uint32_t seed) {
    float blur = min(1.2f * voxel * count, 0.5f), frequency = 0.42f * count;
    for (int i = 0; i < LANES; i++) {
        float depth = depths[i] * count, x = block->x[i] * frequency, z = block->z[i] * frequency;
        int bed = round_down(depth);
        float within = depth - to_float(bed), upper = ramp(0.5f - blur, 0.5f + blur, within);
        float blocks = mix(bed_blocks(x, z, depth, bed, 2.0f * blur, seed),
                           bed_blocks(x, z, depth, bed + 1, 2.0f * blur, seed), upper);
        float3 patches = noise_faceted3(make3(0.5f * x, 0.45f * depth, 0.5f * z), WORLD_BEDS_SEED);
        float parting = saturated(1.0f - fabsf(within - 0.5f) / (0.07f + 1.3f * blur)) *
                        saturated(0.3f + 1.5f * patches.y);
        float ledge =
            0.13f * blocks - 0.11f * strata_steps(depth, blur, WORLD_BEDS_SEED) + 0.1f * parting;
        float shown = saturated(1.4f / count + 1.3f * patches.x);
        block->depth[i] += strength * block->steep[i] * shown * ledge / count;
    }
}

SHARED void erode_lanes(lanes *block, const quarry_erosion *self) {
    const quarry_geology *geology = &self->geology;
    float wavelength = self->wavelength, voxel = self->body->voxel;
    if (self->breaks_edges)
        break_edges(block, wavelength / QUARRY_OCTAVE_RATIO, self->seed + 512u);
    for (int octave = self->first_octave; octave < self->end_octave; octave++) {
        uint32_t seed = self->seed + (uint32_t)octave;
        break_octave(block, *self, wavelength, voxel, seed);
        if (geology->pits > 0.0f && wavelength < 1.1f)
            pit_octave(block, geology->pits, 0.8f * wavelength, seed);
        if (geology->joints > 0.0f && octave < self->first_octave + 2)
            open_joints(block, geology->joints, wavelength, voxel, seed + 256u);
        wavelength /= QUARRY_OCTAVE_RATIO;
    }
    if (geology->beds == 0.0f)
        return;
    float depths[LANES];
    for (int i = 0; i < LANES; i++)
        depths[i] = strata_world_depth(
            strata_levelled(make3(block->x[i], block->y[i], block->z[i]), self->dip));
    /* Thinner beds are added while the voxels can show them; thicker ones, on a large rock. */
    float count = voxel > 0.08f ? 1.0f / 3.3f : 1.0f;
    for (uint32_t level = 0; level < 3 && count * voxel < 0.4f; level++, count *= 3.3f)
        wear_beds(block, depths, geology->beds * min(0.4f + count, 1.0f), count, voxel,
                  self->seed + 300u);
}

QUARRY_WIDE static void erode_wide(lanes *block, const quarry_erosion *self) {
    erode_lanes(block, self);
}

static void erode_narrow(lanes *block, const quarry_erosion *self) {
    erode_lanes(block, self);
}

/* The body's distance a step along an axis. It goes on rising beyond the grid, except under a
 * floor. */
static float distance_along(const quarry_body *body, vec3s place, int axis, float step) {
    place.raw[axis] += step;
    place.y = max(place.y, body->floor);
    float offset = place.raw[axis] - body->origin.raw[axis];
    float under = max(-offset, 0.0f);
    return quarry_body_at(body, place).x +
           max(under, offset - (float)(body->size[axis] - 1) * body->cell);
}

/* Differences of the body, taken widely enough that a chamfer doesn't become a notch. Returns the
 * gradient, and in w the depth of a chamfer, from the Laplacian. */
static vec4s survey_body(const quarry_body *body, vec3s place, float here) {
    float step = max(2.2f * body->reach, body->cell);
    vec4s found = glms_vec4_zero();
    for (int axis = 0; axis < 3; axis++) {
        float ahead = distance_along(body, place, axis, step),
              behind = distance_along(body, place, axis, -step);
        found.raw[axis] = (ahead - behind) / (2.0f * step);
        found.w += 0.3f * (ahead + behind - 2.0f * here);
    }
    return found;
}

/* Returns how much the place yields. `here` is the body's sample. */
static float fill_lane(lanes *block, int lane, const quarry_erosion *erosion, vec3s place,
                       vec2s here) {
    const quarry_body *body = erosion->body;
    vec4s form = erosion->breaks_edges ? survey_body(body, place, here.x) : glms_vec4_zero();
    vec3s normal = glms_vec3_divs(glms_vec3(form), max(glms_vec3_norm(glms_vec3(form)), 0.5f));
    /* A stair's treads are too narrow for the survey to see. */
    float up = erosion->has_treads
                   ? (distance_along(body, place, 1, body->cell) - here.x) / body->cell
                   : 0.0f;
    place = quarry_along(place, normal, -PROJECTION * here.x);
    block->x[lane] = place.x;
    block->y[lane] = place.y;
    block->z[lane] = place.z;
    block->depth[lane] = 0.0f;
    block->steep[lane] = ramp(0.95f, 0.35f, fabsf(normal.y));
    block->exposed[lane] = max(form.w - erosion->spared_edge, 0.0f);
    if (erosion->spared_edge > 0.0f)
        return here.y * mix(1.0f, RIDGE_YIELD, ramp(0.2f, 0.9f, form.w / body->reach));
    if (!erosion->has_treads)
        return here.y;
    float tread = ramp(0.2f, 0.8f, up) * ramp(1.2f, 0.6f, block->exposed[lane] / body->reach);
    return here.y * mix(1.0f, TREAD_YIELD, tread);
}

void quarry_erode_brick(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin) {
    const quarry_body *body = erosion->body;
    bool has_columns = erosion->columns.width > 0.0f;
    float reach = erosion->breaks_edges ? body->reach : 0.08f * erosion->columns.width;
    if (has_columns)
        quarry_cut_columns(distances, erosion, origin);
    lanes block = {0};
    int nodes[LANES], used = 0;
    float yields[LANES];
    for (int node = 0; node < QUARRY_BRICK_NODES; node++) {
        int x = node % SIDE, y = node / SIDE % SIDE, z = node / (SIDE * SIDE);
        vec3s place = quarry_along(origin, quarry_vec3(x, y, z), body->voxel);
        vec2s here = has_columns
                         ? quarry_vec2(distances[node], erosion->breaks_edges ? FRESH_YIELD : 1.0f)
                         : quarry_body_at(body, place);
        distances[node] = here.x;
        if (reach > 0.0f && fabsf(here.x) < reach * here.y + 2.0f * body->voxel) {
            yields[used] = fill_lane(&block, used, erosion, place, here);
            nodes[used++] = node;
        }
        if (used == 0 || (used < LANES && node < QUARRY_BRICK_NODES - 1))
            continue;
        (quarry_has_wide_vectors() ? erode_wide : erode_narrow)(&block, erosion);
        for (int i = 0; i < used; i++) {

            /* Levels off at the reach, and hardly changes what is well within it. */
            float share = block.depth[i] / reach, squared = share * share;
            distances[nodes[i]] +=
                yields[i] * block.depth[i] / sqrtf(sqrtf(1.0f + squared * squared));
        }
        used = 0;
    }
}
