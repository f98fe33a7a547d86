/* What rays find in front of and behind each cluster. */
#include "geometry/outside/clusters.h"

#include "base/random.h"

enum {
    USUAL_RAYS = 24, /* from the front of a cluster of the usual area */
    FEWEST_RAYS = 8,
    MOST_RAYS = 64,
    VOTE_RAYS = 64, /* from each side of a piece, at least */
    PROBE_COUNT = 256,
    THICKNESS_BINS = 40,
    CLUSTERS_IN_BATCH = 512, /* between batches the caller may cancel */
};

/* A piece is a shell if half of it is thinner than QUARRY_THIN_WALL, as a generator's walls are, or
 * if most of it has one thickness below THICKEST_WALL. The bins are a quarter of an octave wide. */
static const float THICKEST_WALL = 0.08f;
static const float EVEN_SHARE = 0.65f;
static const float BINS_AN_OCTAVE = 4.0f;
/* A share of the root of its area: a bead is thin and even too, but is no shell. */
static const float THICKEST_IN_PIECE = 0.06f;

/* A sound figure hides less of itself than this, in its mouth and under its arms. */
static const float MOST_HIDDEN_SHARE = 0.15f;

typedef struct {
    const quarry_repair *repair;
    const quarry_rays *rays;
    const uint32_t *triangles;
    size_t count;
    float area;
    vec3s ground; /* zero, or the direction in which no ray escapes */
} ray_source;

/* Walks through a source's triangles, so that rays start evenly over its area. */
typedef struct {
    size_t place;
    float area_passed;
} source_cursor;

static uint32_t triangle_at(const ray_source *source, source_cursor *cursor, float share) {
    for (; cursor->place + 1 < source->count; cursor->place++) {
        float area = quarry_repair_area(source->repair, source->triangles[cursor->place]);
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
    const quarry_mesh *shape = &source->repair->shape;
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
        if (glms_vec3_dot(direction, source->ground) > 0.0f)
            continue;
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
    vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(&source->repair->shape, triangle));
    vec3s origin = quarry_along(quarry_mesh_centroid(&source->repair->shape, triangle), inward,
                                QUARRY_RAY_LIFT);
    return quarry_rays_hit(source->rays, origin, inward, THICKEST_WALL);
}

static ray_source source_of_cluster(const quarry_clusters *clusters, const quarry_repair *repair,
                                    const quarry_rays *rays, size_t cluster) {
    const uint32_t *start = clusters->members.starts + cluster;
    return (ray_source){repair, rays, clusters->members.items + start[0], start[1] - start[0],
                        .area = clusters->items[cluster].area};
}

float quarry_cluster_sky(const quarry_clusters *clusters, const quarry_repair *repair,
                         const quarry_rays *rays, size_t cluster, float side) {
    ray_source source = source_of_cluster(clusters, repair, rays, cluster);
    source.ground = glms_vec3_negate(repair->up);
    return cast(&source, 2 * FEWEST_RAYS, side, NULL).escaped;
}

/* Areas by the thickness of the wall there, thickest first. */
typedef struct {
    float bins[THICKNESS_BINS];
    float thin, total;
    float thickest; /* that counts as a wall in this piece */
} thickness_histogram;

static thickness_histogram start_histogram(float piece_area) {
    return (thickness_histogram){.thickest =
                                     fminf(THICKEST_WALL, THICKEST_IN_PIECE * sqrtf(piece_area))};
}

static void count_wall(thickness_histogram *histogram, float thickness, float area) {
    histogram->total += area;
    if (thickness >= histogram->thickest)
        return;
    float bin = BINS_AN_OCTAVE * log2f(THICKEST_WALL / fmaxf(thickness, QUARRY_RAY_LIFT));
    histogram->bins[quarry_min((int)bin, THICKNESS_BINS - 1)] += area;
    histogram->thin += thickness < QUARRY_THIN_WALL ? area : 0.0f;
}

static bool is_shell(const thickness_histogram *histogram) {
    for (int bin = 2; bin < THICKNESS_BINS; bin++)
        if (histogram->bins[bin - 2] + histogram->bins[bin - 1] + histogram->bins[bin] >
            EVEN_SHARE * histogram->total)
            return true;
    return histogram->thin > 0.5f * histogram->total;
}

bool quarry_looks_sound(const quarry_repair *repair, const quarry_rays *rays) {
    double step = repair->report->area_before / (repair->size * repair->size) / PROBE_COUNT;
    double ahead = step / 2.0;
    thickness_histogram histogram = start_histogram((float)step * PROBE_COUNT);
    float hidden = 0.0f;
    for (uint32_t t = 0; t < repair->shape.triangle_count; t++) {
        ray_source source = {repair, rays, &t, 1, .area = quarry_repair_area(repair, t)};
        ahead -= source.area;
        if (ahead >= 0.0)
            continue;
        float probes = (float)ceil(-ahead / step);
        ahead += probes * step;
        count_wall(&histogram, look_behind(&source).distance, probes);
        hidden += cast(&source, USUAL_RAYS, 1.0f, NULL).escaped == 0.0f ? probes : 0.0f;
    }
    return !is_shell(&histogram) && hidden < MOST_HIDDEN_SHARE * histogram.total;
}

typedef void cluster_look(quarry_cluster *cluster, const quarry_clusters *clusters,
                          const ray_source *source, const bool *turned);

static bool look_from_each(cluster_look *look, quarry_clusters *clusters,
                           const quarry_repair *repair, const quarry_rays *rays, const bool *turned,
                           quarry_job *job) {
    for (size_t first = 0; first < clusters->count; first += CLUSTERS_IN_BATCH) {
        size_t end = first + CLUSTERS_IN_BATCH < clusters->count ? first + CLUSTERS_IN_BATCH
                                                                 : clusters->count;
#pragma omp parallel for schedule(dynamic, 16) num_threads(quarry_threads(job))
        for (size_t i = first; i < end; i++) {
            ray_source source = source_of_cluster(clusters, repair, rays, i);
            look(&clusters->items[i], clusters, &source, turned);
        }
        float done = (turned ? 0.6f : 0.4f) + 0.2f * (float)end / (float)clusters->count;
        if (!quarry_progress(job, "Finding the outside", fminf(done, 0.8f)))
            return false;
    }
    return true;
}

static void vote(quarry_cluster *cluster, const quarry_clusters *clusters, const ray_source *source,
                 const bool *turned) {
    float piece_area = fmaxf(clusters->piece_areas[cluster->piece], clusters->usual_area);
    float wanted = cluster->area / clusters->usual_area + VOTE_RAYS * cluster->area / piece_area;
    int count = (int)glm_clamp(wanted, 2.0f, VOTE_RAYS);
    cluster->front = cast(source, count, 1.0f, turned).escaped;
    cluster->back = cast(source, count, -1.0f, turned).escaped;
}

/* `turned` has room for a mark on each triangle. */
static bool turn_pieces(quarry_clusters *clusters, quarry_repair *repair, bool *turned,
                        quarry_job *job) {
    double *leads = quarry_alloc(clusters->piece_count, sizeof *leads, job);
    if (!leads)
        return false;
    for (const quarry_cluster *cluster = clusters->items;
         cluster < clusters->items + clusters->count; cluster++)
        leads[cluster->piece] += cluster->area * (cluster->front - cluster->back);
    for (quarry_cluster *cluster = clusters->items; cluster < clusters->items + clusters->count;
         cluster++)
        cluster->back = leads[cluster->piece] < 0.0 ? cluster->front : cluster->back;
    for (size_t t = 0; t < repair->shape.triangle_count; t++)
        turned[t] = leads[clusters->items[clusters->of_triangle[t]].piece] < 0.0;
    quarry_free(leads);
    return quarry_repair_flip(repair, turned, job);
}

static void look_round(quarry_cluster *cluster, const quarry_clusters *clusters,
                       const ray_source *source, const bool *turned) {
    int count =
        (int)glm_clamp(USUAL_RAYS * cluster->area / clusters->usual_area, FEWEST_RAYS, MOST_RAYS);
    ray_tally tally = cast(source, count, 1.0f, turned);
    quarry_hit hit = look_behind(source);
    cluster->front = tally.escaped;
    cluster->buried = tally.buried;
    cluster->thickness = hit.distance;
    cluster->behind = hit.triangle;
}

static bool find_shells(quarry_clusters *clusters, quarry_job *job) {
    quarry_lists pieces = {0};
    uint32_t *keys = quarry_alloc(clusters->count, sizeof *keys, job);
    for (size_t i = 0; keys && i < clusters->count; i++)
        keys[i] = clusters->items[i].piece;
    bool ok =
        keys && quarry_lists_by_key(&pieces, keys, clusters->count, clusters->piece_count, job);
    for (size_t piece = 0; piece < pieces.count; piece++) {
        thickness_histogram histogram = start_histogram(clusters->piece_areas[piece]);
        for (uint32_t i = pieces.starts[piece]; i < pieces.starts[piece + 1]; i++)
            count_wall(&histogram, clusters->items[pieces.items[i]].thickness,
                       clusters->items[pieces.items[i]].area);
        bool shell = is_shell(&histogram);
        for (uint32_t i = pieces.starts[piece]; i < pieces.starts[piece + 1]; i++)
            clusters->items[pieces.items[i]].on_shell = shell;
    }
    quarry_lists_release(&pieces);
    quarry_free(keys);
    return ok;
}

bool quarry_clusters_survey(quarry_clusters *clusters, quarry_repair *repair,
                            const quarry_rays *rays, quarry_job *job) {
    bool *turned = quarry_alloc(repair->shape.triangle_count, sizeof *turned, job);
    bool ok = turned && look_from_each(vote, clusters, repair, rays, NULL, job) &&
              turn_pieces(clusters, repair, turned, job) &&
              look_from_each(look_round, clusters, repair, rays, turned, job);
    quarry_free(turned);
    for (size_t t = 0; ok && t < repair->shape.triangle_count; t++) {
        const quarry_cluster *cluster = &clusters->items[clusters->of_triangle[t]];
        repair->faces[t].front = quarry_to_byte(cluster->front);
        repair->faces[t].back = quarry_to_byte(cluster->back);
    }
    return ok && find_shells(clusters, job);
}
