/* Sites for the fracture. Pieces gather round centres, which crowd near the wounds. Pairs of sites
 * straddle each crack and each wound's outline, so that the cells part there, and each of those
 * joins the nearest centre on its own side. */
#include "statue/pieces/ruin.h"

#include "base/noise.h"

/* In units, for a waist-up man. */
#define OUTLINE_SPACING 0.022f
#define TRACED_SPACING 0.009f
#define RIFT_SPACING 0.014f
#define BREAK_SPACING 0.024f
#define FLOOR_SPACING 0.028f
#define RIFT_FLOOR_SPACING 0.02f
#define FLAKE_SPACING 0.026f
#define LARGEST_SLAB 0.105f /* its radius; a larger one would hang there like a lid */
#define CRACK_STRADDLE 0.007f
#define WHOLE_SPACING 0.035f /* over what stays in one piece */
#define FENCE_REACH 0.13f
#define CLEAR_OF_PAIRS 0.022f

/* A wound's wall leans outward by this much of its height, so that it shows from the front. */
#define SHEER_LEAN 0.6f
#define SHELVING_LEAN 1.0f
#define RIFT_LEAN 0.42f

enum {
    SLABS = 5
};

typedef struct {
    quarry_ruin *ruin;
    const quarry_survey *survey;
    ruin_sites *sites;
    vec3s *centres;
    size_t centre_count;
    vec3s *marks; /* places taken so far by the step under way */
    size_t mark_count;
    quarry_random random;
    quarry_warp warp;
} planter;

static void add_site(planter *plant, vec3s place, uint32_t group, ruin_role role) {
    ruin_sites *sites = plant->sites;
    /* The lip or floor of a rift would otherwise stand on in the break that it leaves. */
    if (sites->count == MOST_SITES ||
        (role != RUIN_FLAKE && quarry_layout_in_break(plant->ruin->layout, place)))
        return;
    sites->places[sites->count] = place;
    sites->groups[sites->count] = group;
    sites->roles[sites->count++] = (uint8_t)role;
}

/* Two sites whose wall runs through three places, and faces the first site. */
static void straddle(const planter *plant, const vec3s places[3], float reach, vec3s pair[2]) {
    dvec3 warped[3];
    for (int k = 0; k < 3; k++)
        warped[k] = quarry_warp_point(&plant->warp, places[k]);
    dvec3 normal = dvec3_area_normal(warped[0], warped[1], warped[2]);
    dvec3 middle = dvec3_scale(dvec3_along(warped[0], warped[1], 1.0), 0.5);
    double step = reach / plant->warp.radius / (dvec3_length(normal) + 1e-30);
    for (int k = 0; k < 2; k++)
        pair[k] = quarry_unwarp_point(&plant->warp, dvec3_along(middle, normal, k ? -step : step));
}

/* The same for a wall through `middle` that runs `along` and faces `facing`. */
static void straddle_plane(const planter *plant, vec3s middle, vec3s along, vec3s facing,
                           float reach, vec3s pair[2]) {
    const vec3s places[3] = {glms_vec3_sub(middle, along), glms_vec3_add(middle, along),
                             quarry_along(middle, glms_vec3_cross(facing, along), 1.5f)};
    straddle(plant, places, reach, pair);
}

static bool is_clear_of(const vec3s *points, size_t count, vec3s place, float distance) {
    for (size_t i = 0; i < count; i++)
        if (glms_vec3_distance2(points[i], place) < distance * distance)
            return false;
    return true;
}

/* Takes the place, unless it is within `spacing` of one that is taken. */
static bool take(planter *plant, vec3s place, float spacing) {
    if (plant->mark_count == MOST_SITES ||
        !is_clear_of(plant->marks, plant->mark_count, place, spacing))
        return false;
    plant->marks[plant->mark_count++] = place;
    return true;
}

static ruin_role role_of(uint32_t group) {
    return group == FACE_GROUP     ? RUIN_FACE
           : group == PLINTH_GROUP ? RUIN_PLINTH
           : group >= SPARED_GROUP ? RUIN_SPARED
                                   : RUIN_STONE;
}

/* Among the centres that lie towards `side`, which may be zero. */
static uint32_t group_near(const planter *plant, vec3s place, vec3s side) {
    vec3s aim = quarry_along(place, side, 0.015f);
    uint32_t best = quarry_ruin_whole_group(plant->ruin, aim, 0.0f);
    float least = best ? 0.0f : INFINITY;
    for (uint32_t i = 0; i < plant->centre_count; i++) {
        float distance = glms_vec3_distance2(plant->centres[i], aim);
        if (glms_vec3_dot(glms_vec3_sub(plant->centres[i], place), side) < 0.0f)
            distance += 1.0f;
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static void add_stone(planter *plant, vec3s place, vec3s from, vec3s side) {
    uint32_t group = group_near(plant, from, side);
    add_site(plant, place, group, role_of(group));
}

static float inside_at(const planter *plant, vec3s place, vec3s normal) {
    return quarry_layout_wounding(plant->ruin->layout, plant->survey, place, normal).inside;
}

/* The way into the wound along the surface, as long as the field is steep. */
static vec3s slope_at(const planter *plant, const quarry_spot *spot, float reach) {
    vec3s axes[2] = {quarry_tangent(GLMS_YUP, spot->normal)}, slope = GLMS_VEC3_ZERO;
    axes[1] = glms_vec3_cross(spot->normal, axes[0]);
    for (int k = 0; k < 2; k++) {
        float rise = inside_at(plant, quarry_along(spot->place, axes[k], reach), spot->normal) -
                     inside_at(plant, quarry_along(spot->place, axes[k], -reach), spot->normal);
        slope = quarry_along(slope, axes[k], 0.5f * rise / reach);
    }
    return slope;
}

static void straddle_outline(planter *plant, const quarry_spot *spot, quarry_wounding wounding) {
    float spacing = wounding.is_traced
                        ? TRACED_SPACING
                        : (wounding.is_rift ? RIFT_SPACING : OUTLINE_SPACING) * plant->survey->size;
    vec3s slope = slope_at(plant, spot, 0.003f);
    float steepness = glms_vec3_norm(slope);
    if (steepness < 0.2f)
        return;
    vec3s inward = glms_vec3_divs(slope, steepness);
    vec3s edge = quarry_along(spot->place, inward, -wounding.inside / steepness);
    /* The mark lies outside, so that the two lips of a narrow rift leave room for each other. */
    if (!take(plant, quarry_along(edge, inward, -0.4f * spacing),
              spacing * quarry_random_between(&plant->random, 0.6f, 1.2f)))
        return;
    /* Each stretch of wall is turned its own way, as flakes break off one by one. */
    float turn = quarry_random_between(&plant->random, -0.12f, 0.12f);
    bool is_narrow = wounding.is_traced || wounding.is_rift;
    inward = glms_vec3_rotate(inward, is_narrow ? 0.3f * turn : turn, spot->normal);
    if (!is_narrow)
        edge = quarry_along(edge, inward,
                            spacing * quarry_random_between(&plant->random, -0.06f, 0.06f));
    /* Some stretches are sheer, and others shelve like the scar of a spall. */
    float3 scar = scale3(make3(edge.x, edge.y, edge.z), 13.0f / plant->survey->size);
    float shelves = is_narrow ? 0.0f : ramp(-0.3f, 0.4f, noise_smooth(scar, 9));
    float lean = (wounding.is_rift ? RIFT_LEAN : glm_lerp(SHEER_LEAN, SHELVING_LEAN, shelves)) *
                 quarry_random_between(&plant->random, 0.85f, 1.15f);
    vec3s up =
        wounding.is_rift ? glms_vec3_negate(glms_vec3_normalize(wounding.to_floor)) : spot->normal;
    inward = quarry_tangent(inward, up);
    vec3s facing = glms_vec3_normalize(quarry_along(inward, up, lean));
    vec3s along = glms_vec3_scale(glms_vec3_cross(inward, up), 0.5f * spacing), pair[2];
    straddle_plane(plant, edge, along, facing, 0.33f * spacing, pair);
    add_site(plant, pair[0], wounding.is_rift ? RUBBLE_GROUP : 0, RUIN_FLAKE);
    add_stone(plant, pair[1], edge, glms_vec3_negate(inward));
}

static void lay_floor(planter *plant, const quarry_spot *spot, quarry_wounding wounding) {
    float spacing = (wounding.is_rift ? RIFT_FLOOR_SPACING : FLOOR_SPACING) * plant->survey->size;
    if (!take(plant, spot->place, glm_min(spacing, 2.5f * wounding.inside)))
        return;
    vec3s up = glms_vec3_negate(glms_vec3_normalize(wounding.to_floor));
    float depth = glms_vec3_norm(wounding.to_floor) +
                  wounding.depth * quarry_random_between(&plant->random, -0.08f, 0.12f);
    /* The floor stays under the lean of the walls. */
    depth *= glm_lerp(0.8f, 1.0f, glm_smoothstep(0.0f, wounding.depth, wounding.inside));
    float half = glm_min(0.5f * depth, 0.01f);
    vec3s floor = quarry_along(spot->place, up, -depth);
    vec3s facing = quarry_along(up, quarry_random_direction(&plant->random), 0.08f);
    facing = glms_vec3_normalize(facing);
    vec3s pair[2];
    straddle_plane(plant, floor, glms_vec3_scale(quarry_tangent(GLMS_YUP, facing), 0.5f * spacing),
                   facing, half, pair);
    add_site(plant, pair[0], RUBBLE_GROUP, RUIN_FLAKE);
    /* The top layer is flakes, some of which will hang by the wound. */
    if (!wounding.is_rift || wounding.inside > RIFT_SPACING * plant->survey->size)
        add_site(plant, quarry_along(spot->place, spot->normal, 0.002f),
                 wounding.is_rift ? RUBBLE_GROUP : 0, RUIN_FLAKE);
    add_site(plant, pair[1], group_near(plant, floor, GLMS_VEC3_ZERO), RUIN_FLOOR);
}

/* A break has no wall: its floor runs out to the skin. */
static void lay_break(planter *plant, const quarry_spot *spot, quarry_wounding wounding) {
    float spacing = BREAK_SPACING * plant->survey->size;
    vec3s floor = glms_vec3_add(spot->place, wounding.to_floor);
    if (!take(plant, floor, spacing * quarry_random_between(&plant->random, 0.8f, 1.3f)))
        return;
    vec3s facing = GLMS_VEC3_ZERO, pair[2];
    for (int k = 0; k < 3; k++) {
        vec3s step = GLMS_VEC3_ZERO;
        step.raw[k] = 0.4f * spacing;
        facing.raw[k] = inside_at(plant, glms_vec3_add(floor, step), spot->normal) -
                        inside_at(plant, glms_vec3_sub(floor, step), spot->normal);
    }
    facing = glms_vec3_normalize(
        quarry_along(glms_vec3_normalize(facing), quarry_random_direction(&plant->random), 0.05f));
    straddle_plane(plant, floor, glms_vec3_scale(quarry_tangent(GLMS_YUP, facing), 0.5f * spacing),
                   facing, 0.45f * spacing, pair);
    add_site(plant, pair[0], 0, RUIN_FLAKE);
    if (wounding.inside > spacing)
        add_site(plant, quarry_along(spot->place, spot->normal, 0.002f), 0, RUIN_FLAKE);
    add_site(plant, pair[1], group_near(plant, floor, GLMS_VEC3_ZERO), RUIN_FLOOR);
}

static bool is_ungrouped(const ruin_sites *sites, size_t site) {
    return sites->roles[site] == RUIN_FLAKE && sites->groups[site] == 0;
}

static void gather_flakes(ruin_sites *sites, vec3s middle, float radius, uint32_t group) {
    for (size_t i = 0; i < sites->count; i++)
        if (is_ungrouped(sites, i) && glms_vec3_distance(sites->places[i], middle) < radius)
            sites->groups[i] = group;
}

/* Each wound has a few slabs, the first on the viewer's side, and the rest of it is chips. */
static void group_flakes(planter *plant) {
    ruin_sites *sites = plant->sites;
    const quarry_layout *layout = plant->ruin->layout;
    uint32_t group = FLAKE_GROUP;
    for (int i = 0; i < SLABS * layout->wound_count; i++, group++) {
        const quarry_wound *wound = &layout->wounds[i / SLABS];
        float rank = (float)(i % SLABS);
        float radius = glm_min(wound->size, LARGEST_SLAB / 0.6f) *
                       quarry_random_between(&plant->random, 0.35f, 0.6f) / (1.0f + 0.1f * rank);
        vec3s way =
            quarry_tangent(quarry_along(plant->survey->ahead,
                                        quarry_random_direction(&plant->random), 0.7f + rank),
                           wound->normal);
        vec3s aim = quarry_along(wound->centre, way, (rank > 0.0f ? 0.8f : 0.25f) * wound->size);
        gather_flakes(sites, quarry_survey_snap(plant->survey, aim).place, radius, group);
    }
    for (size_t i = 0; i < sites->count; i++) {
        if (!is_ungrouped(sites, i))
            continue;
        float radius =
            FLAKE_SPACING * plant->survey->size * quarry_random_between(&plant->random, 0.6f, 1.4f);
        gather_flakes(sites, sites->places[i], radius, group++);
    }
}

static void plant_wounds(planter *plant) {
    const quarry_survey *survey = plant->survey;
    const quarry_layout *layout = plant->ruin->layout;
    for (int pass = 0; pass < 2 && (layout->wound_count > 0 || layout->traced.values); pass++) {
        plant->mark_count = 0;
        for (size_t i = 0; i < survey->spot_count; i++) {
            const quarry_spot *spot = &survey->spots[i];
            quarry_wounding wounding =
                quarry_layout_wounding(layout, survey, spot->place, spot->normal);
            /* A spared place stands up out of a break, and so has a wall. */
            bool has_wall =
                !wounding.is_break || quarry_layout_spared(layout, spot->place) < 0.006f;
            if (pass == 0 && has_wall && fabsf(wounding.inside) < 0.005f)
                straddle_outline(plant, spot, wounding);
            if (pass == 1 && !has_wall && wounding.inside > -0.002f)
                lay_break(plant, spot, wounding);
            if (pass == 1 && !wounding.is_break &&
                wounding.inside > (wounding.is_rift ? 0.25f : 0.4f) * wounding.depth)
                lay_floor(plant, spot, wounding);
        }
    }
    group_flakes(plant);
}

static void straddle_crack(planter *plant, const quarry_crack_point *from,
                           const quarry_crack_point *to, size_t wound_sites) {
    vec3s middle = glms_vec3_center(from->place, to->place);
    vec3s normal = glms_vec3_normalize(glms_vec3_add(from->normal, to->normal));
    vec3s side =
        glms_vec3_cross(normal, quarry_tangent(glms_vec3_sub(to->place, from->place), normal));
    if (inside_at(plant, middle, normal) > -0.002f ||
        quarry_layout_spared(plant->ruin->layout, middle) < 0.0f ||
        !is_clear_of(plant->sites->places, wound_sites, middle, 0.005f))
        return;
    float reach = CRACK_STRADDLE * plant->survey->size;
    uint32_t groups[2];
    for (int k = 0; k < 2; k++)
        groups[k] = group_near(plant, middle, glms_vec3_scale(side, k ? -1.0f : 1.0f));
    /* A crack that was asked for may cross the face. */
    if (groups[0] == groups[1])
        groups[1] = groups[0] == FACE_GROUP ? MOST_SITES - 1 : MOST_SITES - 2;
    const vec3s places[3] = {from->place, to->place, quarry_along(middle, normal, -2.0f * reach)};
    vec3s pair[2];
    straddle(plant, places, reach, pair);
    for (int k = 0; k < 2; k++)
        add_site(plant, pair[k], groups[k], role_of(groups[k]));
}

static void plant_cracks(planter *plant) {
    const quarry_layout *layout = plant->ruin->layout;
    size_t wound_sites = plant->sites->count;
    for (int i = 0; i < layout->crack_count; i++) {
        const quarry_crack *crack = &layout->cracks[i];
        for (int k = 0; k + 1 < crack->count; k += 2)
            straddle_crack(plant, &crack->points[k],
                           &crack->points[quarry_min(k + 2, crack->count - 1)], wound_sites);
    }
    for (size_t i = 0; i < layout->stretch_count; i++)
        straddle_crack(plant, &layout->stretches[2 * i], &layout->stretches[2 * i + 1],
                       wound_sites);
}

static void plant_wholes(planter *plant, size_t pair_sites) {
    const quarry_survey *survey = plant->survey;
    plant->mark_count = 0;
    for (size_t i = 0; i < survey->spot_count; i++) {
        vec3s place = survey->spots[i].place;
        uint32_t group = quarry_ruin_whole_group(plant->ruin, place, 0.0f);
        float spacing = WHOLE_SPACING * (group == PLINTH_GROUP ? 2.0f : 0.6f * survey->size);
        if (fabsf(quarry_layout_spared(plant->ruin->layout, place) + 0.015f) < 0.015f)
            spacing = glm_min(spacing, 0.012f);
        float clear = role_of(group) == RUIN_SPARED ? 0.008f : CLEAR_OF_PAIRS;
        if (group && is_clear_of(plant->marks, plant->mark_count, place, spacing) &&
            is_clear_of(plant->sites->places, pair_sites, place, clear) && take(plant, place, 0.0f))
            add_site(plant, place, group, role_of(group));
    }
}

static bool is_bitten_off(const planter *plant, vec3s place) {
    quarry_spot skin = quarry_survey_snap(plant->survey, place);
    quarry_wounding wounding =
        quarry_layout_wounding(plant->ruin->layout, plant->survey, skin.place, skin.normal);
    return wounding.inside > 0.0f &&
           glms_vec3_distance(place, skin.place) < glms_vec3_norm(wounding.to_floor);
}

/* Nothing may bound a flake's cell past the wound's tips, or across a gap, and it would then scar
 * the skin there. */
static void fence_wounds(planter *plant) {
    const ruin_sites *sites = plant->sites;
    for (size_t i = 0; i < plant->survey->spot_count / 2; i++) {
        const quarry_spot *spot = &plant->survey->spots[i];
        float outside = -inside_at(plant, spot->place, spot->normal), least = INFINITY;
        bool is_flake = false;
        for (size_t k = 0; k < sites->count && outside > 0.006f && outside < FENCE_REACH; k++) {
            vec3s away = glms_vec3_sub(sites->places[k], spot->place);
            /* The warp may bring a flake this much nearer. */
            float distance = glms_vec3_norm2(quarry_squashed(away, plant->ruin->cut.grain)) *
                             (sites->roles[k] == RUIN_FLAKE && outside > 0.02f ? 0.7f : 1.0f);
            is_flake = distance < least ? sites->roles[k] == RUIN_FLAKE : is_flake;
            least = glm_min(least, distance);
        }
        if (is_flake)
            add_stone(plant, spot->place, spot->place, GLMS_VEC3_ZERO);
    }
}

bool quarry_ruin_place_sites(quarry_ruin *ruin, int piece_count, quarry_job *job) {
    quarry_scratch scratch = {0};
    ruin_sites *sites = &ruin->sites;
    planter plant = {ruin, ruin->survey, sites, .random = quarry_random_start(ruin->def->seed, 7),
                     .warp = quarry_fracture_warp(&ruin->survey->figure->mesh, &ruin->cut)};
    plant.centre_count = (size_t)piece_count;
    bool ok =
        (sites->places = quarry_alloc(MOST_SITES, sizeof(vec3s), job)) &&
        (sites->groups = quarry_alloc(MOST_SITES, sizeof(uint32_t), job)) &&
        (sites->roles = quarry_alloc(MOST_SITES, 1, job)) &&
        (plant.marks = quarry_scratch_alloc(&scratch, MOST_SITES, sizeof(vec3s), job)) &&
        (plant.centres = quarry_scratch_alloc(&scratch, piece_count, sizeof(vec3s), job)) &&
        quarry_ruin_choose_centres(ruin, plant.centres, &plant.centre_count, &plant.random, job);
    if (ok) {
        plant_wounds(&plant);
        plant_cracks(&plant);
        size_t pair_sites = sites->count;
        plant_wholes(&plant, pair_sites);
        for (uint32_t i = 0; i < plant.centre_count; i++)
            if (is_clear_of(sites->places, pair_sites, plant.centres[i],
                            CLEAR_OF_PAIRS * ruin->survey->size) &&
                !is_bitten_off(&plant, plant.centres[i]))
                add_site(&plant, plant.centres[i], i, RUIN_STONE);
        fence_wounds(&plant);
    }
    quarry_scratch_free(&scratch);
    return ok;
}
