/* What rays find in front of and behind each tile. */
#include "geometry/clean/clusters.h"

#include "base/random.h"

enum {
    USUAL_RAYS = 24, /* from the front of a tile of the usual area */
    FEWEST_RAYS = 8,
    MOST_RAYS = 64,
    VOTE_RAYS = 64, /* from each side of a piece, at least */
    PROBE_COUNT = 256,
    THICKNESS_BINS = 40,
};

/* A piece is a shell if half of it is thinner than THIN_WALL, as a generator's walls are, or if
 * most of it has one thickness below THICKEST_WALL. The bins are a quarter of an octave wide. */
static const float THIN_WALL = 0.012f;
static const float THICKEST_WALL = 0.08f;
static const float EVEN_SHARE = 0.65f;
static const float BINS_AN_OCTAVE = 4.0f;
/* A share of the root of its area: a bead is thin and even too, but is no shell. */
static const float THICKEST_IN_PIECE = 0.06f;

/* A sound figure hides less of itself than this, in its mouth and under its arms. */
static const float MOST_HIDDEN_SHARE = 0.15f;

typedef struct {
    const quarry_envelope *envelope;
    const quarry_rays *rays;
    const uint32_t *triangles;
    size_t count;
    float area;
} ray_source;

/* Walks through a source's triangles, so that rays start evenly over its area. */
typedef struct {
    size_t place;
    float area_passed;
} source_cursor;

static uint32_t triangle_at(const ray_source *source, source_cursor *cursor, float share) {
    for (; cursor->place + 1 < source->count; cursor->place++) {
        float area = quarry_envelope_area(source->envelope, source->triangles[cursor->place]);
        if (cursor->area_passed + area >= share * source->area)
            break;
        cursor->area_passed += area;
    }
    return source->triangles[cursor->place];
}

typedef struct {
    float escaped, buried; /* shares of the rays */
} ray_tally;

/* `side` is 1 for the front and -1 for the back. `turned` marks the triangles that were flipped
 * since the rays' scene was built; without it, buried rays are not told from other blocked ones. */
static ray_tally cast(const ray_source *source, int count, float side, const bool *turned) {
    const quarry_mesh *shape = &source->envelope->shape;
    uint32_t seed = quarry_hash(source->triangles[0]);
    source_cursor cursor = {0};
    ray_tally tally = {0};
    for (int i = 0; i < count; i++) {
        uint32_t triangle = triangle_at(source, &cursor, ((float)i + 0.5f) / (float)count);
        vec3s normal = glms_vec3_scale(quarry_mesh_face_normal(shape, triangle), side);
        vec3s origin =
            quarry_along(quarry_point_on(shape, triangle, seed + i), normal, QUARRY_RAY_LIFT);
        vec3s direction = quarry_cosine_direction(normal, (int)((seed / 2 + i) % count), count,
                                                  quarry_hash_unit(seed));
        if (!turned) {
            tally.escaped += !quarry_rays_blocked(source->rays, origin, direction, INFINITY);
            continue;
        }
        quarry_hit hit = quarry_rays_hit(source->rays, origin, direction, INFINITY);
        if (hit.triangle == QUARRY_NO_INDEX)
            tally.escaped++;
        else
            tally.buried += hit.back != turned[hit.triangle];
    }
    return (ray_tally){tally.escaped / (float)count, tally.buried / (float)count};
}

static quarry_hit look_behind(const ray_source *source) {
    uint32_t triangle = triangle_at(source, &(source_cursor){0}, 0.25f);
    vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(&source->envelope->shape, triangle));
    vec3s origin = quarry_along(quarry_mesh_centroid(&source->envelope->shape, triangle), inward,
                                QUARRY_RAY_LIFT);
    return quarry_rays_hit(source->rays, origin, inward, THICKEST_WALL);
}

static ray_source source_of_tile(const quarry_tiles *tiles, const quarry_envelope *envelope,
                                 const quarry_rays *rays, size_t tile) {
    const uint32_t *start = tiles->members.starts + tile;
    return (ray_source){envelope, rays, tiles->members.items + start[0], start[1] - start[0],
                        tiles->items[tile].area};
}

/* Areas by the thickness of the wall there, thickest first. */
typedef struct {
    float bins[THICKNESS_BINS];
    float thin, total;
    float thickest; /* that counts as a wall in this piece */
} wall_census;

static wall_census start_census(float piece_area) {
    return (wall_census){.thickest = fminf(THICKEST_WALL, THICKEST_IN_PIECE * sqrtf(piece_area))};
}

static void count_wall(wall_census *census, float thickness, float area) {
    census->total += area;
    if (thickness >= census->thickest)
        return;
    float bin = BINS_AN_OCTAVE * log2f(THICKEST_WALL / fmaxf(thickness, QUARRY_RAY_LIFT));
    census->bins[quarry_min((int)bin, THICKNESS_BINS - 1)] += area;
    census->thin += thickness < THIN_WALL ? area : 0.0f;
}

static bool is_shell(const wall_census *census) {
    for (int bin = 2; bin < THICKNESS_BINS; bin++)
        if (census->bins[bin - 2] + census->bins[bin - 1] + census->bins[bin] >
            EVEN_SHARE * census->total)
            return true;
    return census->thin > 0.5f * census->total;
}

bool quarry_looks_sound(const quarry_envelope *envelope, const quarry_rays *rays) {
    double step = envelope->report->area_before / (envelope->size * envelope->size) / PROBE_COUNT;
    double ahead = step / 2.0;
    wall_census census = start_census((float)step * PROBE_COUNT);
    float hidden = 0.0f;
    for (uint32_t t = 0; t < envelope->shape.triangle_count; t++) {
        ray_source source = {envelope, rays, &t, 1, quarry_envelope_area(envelope, t)};
        ahead -= source.area;
        if (ahead >= 0.0)
            continue;
        float probes = (float)ceil(-ahead / step);
        ahead += probes * step;
        count_wall(&census, look_behind(&source).distance, probes);
        hidden += cast(&source, USUAL_RAYS, 1.0f, NULL).escaped == 0.0f ? probes : 0.0f;
    }
    return !is_shell(&census) && hidden < MOST_HIDDEN_SHARE * census.total;
}

static void vote(quarry_tiles *tiles, const quarry_envelope *envelope, const quarry_rays *rays,
                 quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
    for (size_t i = 0; i < tiles->count; i++) {
        quarry_tile *tile = &tiles->items[i];
        ray_source source = source_of_tile(tiles, envelope, rays, i);
        float piece_area = fmaxf(tiles->piece_areas[tile->piece], tiles->usual_area);
        float wanted = tile->area / tiles->usual_area + VOTE_RAYS * tile->area / piece_area;
        int count = (int)glm_clamp(wanted, 2.0f, VOTE_RAYS);
        tile->front = cast(&source, count, 1.0f, NULL).escaped;
        tile->back = cast(&source, count, -1.0f, NULL).escaped;
    }
}

/* `turned` has room for a mark on each triangle. */
static bool turn_pieces(quarry_tiles *tiles, quarry_envelope *envelope, bool *turned,
                        quarry_job *job) {
    double *leads = quarry_alloc(tiles->piece_count, sizeof *leads, job);
    if (!leads)
        return false;
    for (const quarry_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++)
        leads[tile->piece] += tile->area * (tile->front - tile->back);
    for (quarry_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++)
        tile->back = leads[tile->piece] < 0.0 ? tile->front : tile->back;
    for (size_t t = 0; t < envelope->shape.triangle_count; t++)
        turned[t] = leads[tiles->items[tiles->of_triangle[t]].piece] < 0.0;
    quarry_free(leads);
    return quarry_envelope_flip(envelope, turned, job);
}

static void look_round(quarry_tiles *tiles, const quarry_envelope *envelope,
                       const quarry_rays *rays, const bool *turned, quarry_job *job) {
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
    for (size_t i = 0; i < tiles->count; i++) {
        quarry_tile *tile = &tiles->items[i];
        ray_source source = source_of_tile(tiles, envelope, rays, i);
        int count =
            (int)glm_clamp(USUAL_RAYS * tile->area / tiles->usual_area, FEWEST_RAYS, MOST_RAYS);
        ray_tally tally = cast(&source, count, 1.0f, turned);
        quarry_hit hit = look_behind(&source);
        tile->front = tally.escaped;
        tile->buried = tally.buried;
        tile->thickness = hit.distance;
        tile->behind = hit.triangle;
    }
}

static bool find_shells(quarry_tiles *tiles, quarry_job *job) {
    quarry_lists pieces = {0};
    uint32_t *keys = quarry_alloc(tiles->count, sizeof *keys, job);
    for (size_t i = 0; keys && i < tiles->count; i++)
        keys[i] = tiles->items[i].piece;
    bool ok = keys && quarry_lists_by_key(&pieces, keys, tiles->count, tiles->piece_count, job);
    for (size_t piece = 0; piece < pieces.count; piece++) {
        wall_census census = start_census(tiles->piece_areas[piece]);
        for (uint32_t i = pieces.starts[piece]; i < pieces.starts[piece + 1]; i++)
            count_wall(&census, tiles->items[pieces.items[i]].thickness,
                       tiles->items[pieces.items[i]].area);
        bool shell = is_shell(&census);
        for (uint32_t i = pieces.starts[piece]; i < pieces.starts[piece + 1]; i++)
            tiles->items[pieces.items[i]].on_shell = shell;
    }
    quarry_lists_release(&pieces);
    quarry_free(keys);
    return ok;
}

bool quarry_tiles_survey(quarry_tiles *tiles, quarry_envelope *envelope, const quarry_rays *rays,
                         quarry_job *job) {
    vote(tiles, envelope, rays, job);
    bool *turned = quarry_alloc(envelope->shape.triangle_count, sizeof *turned, job);
    bool ok = turned && turn_pieces(tiles, envelope, turned, job);
    if (ok)
        look_round(tiles, envelope, rays, turned, job);
    quarry_free(turned);
    for (size_t t = 0; ok && t < envelope->shape.triangle_count; t++) {
        const quarry_tile *tile = &tiles->items[tiles->of_triangle[t]];
        envelope->faces[t].front = quarry_to_byte(tile->front);
        envelope->faces[t].back = quarry_to_byte(tile->back);
    }
    return ok && find_shells(tiles, job);
}
