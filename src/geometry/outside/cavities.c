#include "geometry/outside/cavities.h"

#include "geometry/mesh/sets.h"
#include "geometry/outside/rim_trim.h"
#include "geometry/outside/tessellation.h"

#include <string.h>

/* A region from which a greater share of rays escapes, other than by a base, is in plain view. */
static const float MOST_LIGHT = 0.15f;
/* Shares of a region's area. An opening above these is a mouth, and the hollow behind it real. */
static const float SHELL_MOUTH_UP = 0.015f;
static const float SHELL_MOUTH_ASIDE = 0.04f;
static const float THICK_MOUTH_UP = 0.001f;
static const float THICK_MOUTH_ASIDE = 0.005f;
/* Whatever the region, smaller openings in a shell are punctures: 5 and 8% of the model across. */
static const float LEAST_MOUTH_UP = 0.002f;
static const float LEAST_MOUTH_ASIDE = 0.005f;
/* Shares of the area of a region's piece. Lesser hollows are grooves, nostrils and the like. */
static const float LEAST_MAIN_SHARE = 0.03f;
static const float LEAST_THICK_SHARE = 0.2f;
/* A hollow that is narrower than this many of its wall's thicknesses is a pit in the wall. */
static const float LEAST_WIDTH_IN_WALLS = 3.0f;
/* Shares of the whole area. */
static const float LEAST_SHARE_FOR_SECOND_LOOK = 0.03f;
/* An inner wall has at least this share of the area of the piece that it lines. A pocket has less.
 */
static const float LEAST_TWIN_SHARE = 0.2f;
/* Of the whole area: with less in inner walls, a mesh is not taken for a generator's. */
static const float LEAST_TWINNED_SHARE = 0.03f;
/* A share of the model. No generator gives flat faces a wall as thick as this. */
static const float DESIGNED_WALL = 0.025f;
/* The wall of a vase that an earlier cleaning thickened is within this share of that thickness. */
static const float SHEET_SPREAD = 0.2f;
/* A face whose normal points up by more than this is on a ledge, which can't be seen from below. A
 * bell has less than this share of its hollow in ledges, on its clapper. */
static const float LEDGE_COSINE = 0.2f;
static const float MOST_IN_LEDGES = 0.04f;

typedef struct {
    float area, piece_area;
    float ledges;                  /* their area */
    float light, buried, on_shell; /* areas, weighted by the clusters' shares */
    float thickness_sum, thickness_area;
    float openings, bases;         /* their areas in all */
    float widest_up, widest_aside; /* the area of one opening; a base is neither */
    float widest_base;
    size_t opening_count;
    float tessellations[QUARRY_TESSELLATION_COUNT]; /* the area of each kind */
    float self_backed; /* the area that has its own piece close behind it */
    float lined_area;  /* of the largest piece that lies close behind it */
    bool on_open_piece;
    bool seen; /* some ray escaped from it, on either side */
    bool removed;
} region;

typedef struct {
    quarry_repair *repair;
    const quarry_clusters *clusters;
    const bool *outer;
    uint32_t *region_of_cluster;
    region *regions;
    quarry_lists cuts; /* the half-edges on the outer side of each opening, listed by a point */
    quarry_rim_strip *lips; /* one for each opening */
    size_t rim_strip_count, rim_strip_capacity;
    uint32_t *parents; /* room for a number at each point */
} judging;

static bool is_outer(const judging *work, uint32_t half_edge) {
    return work->outer[work->clusters->of_triangle[half_edge / 3]];
}

static region *region_across(const judging *work, uint32_t half_edge) {
    uint32_t cluster = work->clusters->of_triangle[work->repair->rings[half_edge] / 3];
    return &work->regions[work->region_of_cluster[cluster]];
}

/* Clusters that share a point are one region, which carries it across the tears in an inner wall.
 */
static size_t number_regions(judging *work) {
    const quarry_mesh *shape = &work->repair->shape;
    uint32_t *cluster_at = memset(work->parents, 0xff, shape->vertex_count * sizeof *cluster_at);
    quarry_sets_reset(work->region_of_cluster, work->clusters->count);
    for (uint32_t c = 0; c < 3 * shape->triangle_count; c++) {
        uint32_t cluster = work->clusters->of_triangle[c / 3];
        uint32_t *before = &cluster_at[shape->indices[c]];
        if (work->outer[cluster] || *before == cluster)
            continue;
        if (*before != QUARRY_NO_INDEX)
            quarry_sets_join(work->region_of_cluster, cluster, *before);
        *before = cluster;
    }
    return quarry_sets_number(work->region_of_cluster, work->clusters->count);
}

static void measure_regions(judging *work) {
    for (size_t i = 0; i < work->clusters->count; i++) {
        const quarry_cluster *cluster = &work->clusters->items[i];
        region *hollow = &work->regions[work->region_of_cluster[i]];
        hollow->area += cluster->area;
        hollow->piece_area = fmaxf(hollow->piece_area, work->clusters->piece_areas[cluster->piece]);
        hollow->on_open_piece |= work->clusters->open_pieces[cluster->piece];
        hollow->seen |= cluster->front + cluster->back > 0.0f;
        hollow->light += cluster->area * cluster->front;
        hollow->buried += cluster->area * cluster->buried;
        hollow->on_shell += cluster->on_shell ? cluster->area : 0.0f;
        if (isfinite(cluster->thickness)) {
            hollow->thickness_sum += cluster->area * cluster->thickness;
            hollow->thickness_area += cluster->area;
            uint32_t lined =
                work->clusters->items[work->clusters->of_triangle[cluster->behind]].piece;
            hollow->lined_area = fmaxf(hollow->lined_area, work->clusters->piece_areas[lined]);
            hollow->self_backed += lined == cluster->piece ? cluster->area : 0.0f;
        }
        uint32_t sample = work->clusters->members.items[work->clusters->members.starts[i]];
        vec3s normal = quarry_mesh_face_normal(&work->repair->shape, sample);
        hollow->ledges +=
            glms_vec3_dot(normal, work->repair->up) > LEDGE_COSINE ? cluster->area : 0.0f;
        hollow->tessellations[quarry_tessellation_at(work->repair, sample, cluster->thickness)] +=
            cluster->area;
    }
}

static bool is_cut(const judging *work, uint32_t half_edge) {
    return !is_outer(work, work->repair->rings[half_edge]) && is_outer(work, half_edge) &&
           quarry_repair_across(work->repair, half_edge) != QUARRY_NO_INDEX;
}

static bool list_openings(judging *work, quarry_job *job) {
    const quarry_mesh *shape = &work->repair->shape;
    uint32_t *edges = NULL;
    size_t count = 0;
    size_t capacity = 0;
    bool ok = true;
    quarry_sets_reset(work->parents, shape->vertex_count);
    for (uint32_t h = 0; ok && h < 3 * shape->triangle_count; h++) {
        if (!is_cut(work, h))
            continue;
        quarry_sets_join(work->parents, shape->indices[h], shape->indices[quarry_next_corner(h)]);
        ok = quarry_reserve(&edges, &capacity, count + 1, sizeof *edges, job);
        if (ok)
            edges[count++] = h;
    }
    uint32_t *keys = ok ? quarry_alloc(count, sizeof *keys, job) : NULL;
    for (size_t i = 0; keys && i < count; i++)
        keys[i] = quarry_sets_root(work->parents, shape->indices[edges[i]]);
    ok = keys && quarry_lists_by_key(&work->cuts, keys, count, shape->vertex_count, job);
    for (size_t i = 0; ok && i < count; i++)
        work->cuts.items[i] = edges[work->cuts.items[i]];
    quarry_free(keys);
    quarry_free(edges);
    return ok;
}

static void add_opening(region *hollow, const quarry_repair *repair,
                        const quarry_opening *opening) {
    hollow->openings += opening->area;
    hollow->opening_count++;
    if (quarry_opening_is_base(repair, opening)) {
        hollow->bases += opening->area;
        hollow->widest_base = fmaxf(hollow->widest_base, opening->area);
    } else if (quarry_opening_faces_up(repair, opening)) {
        hollow->widest_up = fmaxf(hollow->widest_up, opening->area);
    } else {
        hollow->widest_aside = fmaxf(hollow->widest_aside, opening->area);
    }
}

/* By reciprocity a region's light is the area through which it is seen. That is far less than a rim
 * encloses if another runs beside it, as round a collar. */
static bool is_mouth(const region *hollow, float opening, float least) {
    const float least_beside = 0.3f;
    bool ringed = hollow->openings - opening > least_beside * opening;
    return (ringed ? fminf(opening, 2.0f * hollow->light) : opening) > least;
}

static float wall_thickness(const region *hollow) {
    return hollow->thickness_sum / fmaxf(hollow->thickness_area, FLT_MIN);
}

static bool is_on_shell(const region *hollow) {
    return hollow->on_shell > 0.5f * hollow->area;
}

static bool is_main_hollow(const region *hollow) {
    return hollow->area > LEAST_MAIN_SHARE * hollow->piece_area;
}

static bool is_inner_wall(const region *hollow, bool keep_hollow) {
    if (keep_hollow && hollow->widest_base > LEAST_MOUTH_ASIDE)
        return false;
    float least_width = LEAST_WIDTH_IN_WALLS * wall_thickness(hollow);
    if (!is_main_hollow(hollow) && hollow->area < least_width * least_width)
        return false;
    float light = hollow->light - (is_main_hollow(hollow) ? hollow->bases : 0.0f);
    return light < MOST_LIGHT * hollow->area &&
           !is_mouth(hollow, hollow->widest_up,
                     fmaxf(LEAST_MOUTH_UP, SHELL_MOUTH_UP * hollow->area)) &&
           !is_mouth(hollow, hollow->widest_aside,
                     fmaxf(LEAST_MOUTH_ASIDE, SHELL_MOUTH_ASIDE * hollow->area));
}

static bool is_inside(const judging *work, const region *hollow) {
    if (hollow->openings == 0.0f)
        return hollow->light <= MOST_LIGHT * hollow->area;
    if (hollow->area < QUARRY_LEAST_HOLLOW_DEPTH * hollow->openings)
        return false;
    if (is_on_shell(hollow))
        return is_inner_wall(hollow, work->repair->def->hollow);
    if (hollow->buried > 0.5f * hollow->area)
        return false;
    float widest = fmaxf(hollow->widest_aside, hollow->widest_base);
    return hollow->area > LEAST_THICK_SHARE * hollow->piece_area &&
           !is_mouth(hollow, hollow->widest_up, THICK_MOUTH_UP * hollow->area) &&
           !is_mouth(hollow, widest, THICK_MOUTH_ASIDE * hollow->area);
}

static bool measure_openings(judging *work, quarry_job *job) {
    const quarry_lists *cuts = &work->cuts;
    for (const uint32_t *start = cuts->starts; start < cuts->starts + cuts->count; start++) {
        if (start[0] == start[1])
            continue;
        if (!quarry_reserve(&work->lips, &work->rim_strip_capacity, work->rim_strip_count + 1,
                            sizeof *work->lips, job))
            return false;
        quarry_rim_strip rim_strip = {.cuts = cuts->items + start[0], .count = start[1] - start[0]};
        rim_strip.opening = quarry_repair_opening(work->repair, rim_strip.cuts, rim_strip.count);
        region *hollow = region_across(work, rim_strip.cuts[0]);
        rim_strip.thickness = wall_thickness(hollow);
        add_opening(hollow, work->repair, &rim_strip.opening);
        work->lips[work->rim_strip_count++] = rim_strip;
    }
    return true;
}

/* All of a bell's hollow shows from below, and its wall is whole but for a hole to hang it by. The
 * head of a bust is out of sight behind its neck. */
static bool is_bell(const region *hollow) {
    return !hollow->on_open_piece && hollow->widest_base > LEAST_MOUTH_ASIDE &&
           hollow->widest_aside == 0.0f && hollow->opening_count <= 2 &&
           (hollow->ledges < MOST_IN_LEDGES * hollow->area ||
            wall_thickness(hollow) > DESIGNED_WALL);
}

/* A vase, a bell or a pipe that someone modelled, as against a shell that a generator left. */
static bool is_designed(const region *hollow) {
    const float *areas = hollow->tessellations;
    float wall = wall_thickness(hollow);
    if (areas[QUARRY_FACETED] > areas[QUARRY_IRREGULAR] + areas[QUARRY_REGULAR])
        return hollow->opening_count > 0 || wall > DESIGNED_WALL;
    bool has_neck = !hollow->on_open_piece && hollow->opening_count == 1 &&
                    fmaxf(hollow->widest_up, hollow->widest_aside) > QUARRY_LEAST_NECK;
    bool was_thickened =
        hollow->widest_up > 0.0f && fabsf(wall / QUARRY_SHEET_THICKNESS - 1.0f) < SHEET_SPREAD;
    return is_bell(hollow) || (has_neck && (wall > QUARRY_THIN_WALL || was_thickened ||
                                            areas[QUARRY_REGULAR] > 0.5f * hollow->area));
}

/* A thin plate in the dark is all of one piece with its other side, and lines nothing. */
static bool is_twin_wall(const region *hollow) {
    bool is_plate = hollow->opening_count == 0 && hollow->self_backed > 0.5f * hollow->area;
    return is_on_shell(hollow) && !is_plate && hollow->buried < 0.5f * hollow->area &&
           hollow->area > LEAST_TWIN_SHARE * fmaxf(hollow->piece_area, hollow->lined_area);
}

/* Only a twin wall is evidence that hollows are accidents. Without one, just the loose faces that
 * nothing sees go here; closed parts are left to the union. */
static void choose_regions(judging *work, size_t region_count, quarry_inside *inside) {
    const region *end = work->regions + region_count;
    float twin_area = 0.0f;
    float designed_area = 0.0f;
    for (region *hollow = work->regions; hollow < end; hollow++) {
        bool enclosed = is_inside(work, hollow);
        hollow->removed = enclosed && (work->repair->def->solid || !is_designed(hollow));
        designed_area += enclosed && !hollow->removed ? hollow->area : 0.0f;
        twin_area += hollow->removed && is_twin_wall(hollow) ? hollow->area : 0.0f;
    }
    inside->twin_found |= twin_area > LEAST_TWINNED_SHARE * work->clusters->area;
    inside->vessel_found |= designed_area > LEAST_TWINNED_SHARE * work->clusters->area;
    bool believed =
        inside->rule == QUARRY_SPARINGLY || (!inside->twin_found && !work->repair->def->solid);
    for (region *hollow = work->regions; believed && hollow < end; hollow++)
        hollow->removed &= hollow->opening_count == 0 && hollow->on_open_piece && !hollow->seen;
}

static bool judge(bool *keep, judging *work, size_t region_count, quarry_inside *inside,
                  quarry_job *job) {
    measure_regions(work);
    bool ok = list_openings(work, job) && measure_openings(work, job);
    choose_regions(work, region_count, inside);
    for (size_t t = 0; t < work->repair->shape.triangle_count; t++) {
        uint32_t cluster = work->clusters->of_triangle[t];
        keep[t] &= work->outer[cluster] || !work->regions[work->region_of_cluster[cluster]].removed;
    }
    for (size_t i = 0; ok && i < work->rim_strip_count; i++) {
        const region *hollow = region_across(work, work->lips[i].cuts[0]);
        if (hollow->removed && is_on_shell(hollow) && is_main_hollow(hollow))
            ok = quarry_trim_rim(keep, work->repair, &work->lips[i], job);
    }
    return ok;
}

bool quarry_remove_cavities(bool *keep, bool *outer, quarry_inside *inside,
                            const quarry_clusters *clusters, quarry_repair *repair,
                            quarry_job *job) {
    if (!memchr(outer, false, clusters->count))
        return true;
    quarry_scratch scratch = {0};
    judging work = {.repair = repair, .clusters = clusters, .outer = outer};
    work.region_of_cluster = quarry_scratch_alloc(&scratch, clusters->count, sizeof(uint32_t), job);
    work.parents =
        quarry_scratch_alloc(&scratch, repair->shape.vertex_count, sizeof(uint32_t), job);
    size_t region_count = work.region_of_cluster && work.parents ? number_regions(&work) : 0;
    work.regions = quarry_scratch_alloc(&scratch, region_count, sizeof *work.regions, job);
    bool ok = region_count > 0 && work.regions && judge(keep, &work, region_count, inside, job);
    for (size_t i = 0; ok && i < clusters->count; i++) {
        const region *hollow = &work.regions[work.region_of_cluster[i]];
        outer[i] |= hollow->removed || hollow->area < LEAST_SHARE_FOR_SECOND_LOOK * clusters->area;
    }
    quarry_lists_release(&work.cuts);
    quarry_free(work.lips);
    quarry_scratch_free(&scratch);
    return ok;
}
