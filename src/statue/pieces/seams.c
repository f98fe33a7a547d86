/* Which seams show as cracks, and from what damage. A seam on a crack of the layout has its width.
 * From those, and from the wounds, cracks run on along the other seams, each at its own pace. */
#include "statue/pieces/ruin.h"

/* In units. */
#define ON_CRACK 0.005f /* a seam this near a crack of the layout is that crack */
#define GOLD_REACH 0.007f
#define SMALL_PIECE 0.06f
#define FINEST 0.0003f /* half width: a finer crack does not show */
#define FARTHEST 0.03f

#define CHIP_REACH 2.5f /* in half widths of a crack */

#define TWIG_START (-0.14f) /* the damage at which cracks left the wounds and the long cracks */
#define NEVER 2.0f

typedef struct {
    uint32_t ends[2];   /* points */
    uint32_t pieces[2]; /* its own, and the one beyond */
    vec3s places[2];
    vec3s facing; /* of its wall */
    bool is_laid; /* along a crack of the layout */
    float delay;  /* in damage, from end to end */
} seam;

typedef struct {
    quarry_ruin *ruin;
    seam *seams; /* each is listed for both its pieces, and in their order */
    size_t count;
    uint32_t *firsts; /* of each piece's seams */
    float *widths;    /* at each point: the half width of a crack of the layout, or -INFINITY */
    float *arrivals;  /* at each point: the damage at which a crack gets there */
} network;

static float pace_between(const quarry_ruin *ruin, uint32_t a, uint32_t b) {
    float chance = quarry_hash_unit(quarry_hash(ruin->def->seed + quarry_hash(a + b) + a * b));
    bool is_guarded = ruin->pieces[a].role >= RUIN_FACE || ruin->pieces[b].role >= RUIN_FACE;
    /* Cracks round the small pieces would close into loops, which look drawn. */
    is_guarded |=
        glm_min(ruin->pieces[a].radius, ruin->pieces[b].radius) < SMALL_PIECE * ruin->survey->size;
    return (is_guarded || chance > 0.36f ? 150.0f
            : chance > 0.2f              ? 4.0f
                                         : 1.5f) /
           ruin->survey->size;
}

/* A skin's open half-edge runs the other way on the wall that it meets. */
static bool list_seams(network *net, quarry_scratch *scratch, quarry_job *job) {
    const quarry_fracture *fracture = &net->ruin->fracture;
    const quarry_mesh *mesh = &fracture->mesh;
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
    uint32_t *leaving = quarry_scratch_alloc(scratch, fracture->point_count, sizeof *leaving, job);
    net->seams = quarry_scratch_alloc(scratch, mesh->vertex_count, sizeof(seam), job);
    bool ok = rings && leaving && net->seams;
    for (uint32_t i = 0; ok && i < fracture->piece_count; i++) {
        const quarry_piece *piece = &fracture->pieces[i];
        net->firsts[i] = (uint32_t)net->count;
        uint32_t walls = 3 * (piece->first_triangle + piece->skin_triangle_count);
        for (uint32_t h = 3 * piece->first_triangle;
             h < 3 * (piece->first_triangle + piece->triangle_count); h++) {
            if (rings[h] != h)
                continue;
            uint32_t from = mesh->indices[h], to = mesh->indices[quarry_next_corner(h)];
            uint32_t start = fracture->points[from], end = fracture->points[to];
            if (h < walls) {
                leaving[start] = end + 1;
            } else if (leaving[end] == start + 1 && net->count < mesh->vertex_count) {
                float length = glms_vec3_distance(mesh->positions[from], mesh->positions[to]);
                net->seams[net->count++] = (seam){
                    {start, end},
                    {i, fracture->across[from]},
                    {mesh->positions[from], mesh->positions[to]},
                    glms_vec3_normalize(glms_vec3_add(mesh->normals[from], mesh->normals[to])),
                    false,
                    length * pace_between(net->ruin, i, fracture->across[from])};
            }
        }
    }
    net->firsts[fracture->piece_count] = (uint32_t)net->count;
    quarry_free(rings);
    return ok;
}

static inline float width_between(const quarry_crack_point *from, const quarry_crack_point *to,
                                  const seam *edge) {
    vec3s place = edge->places[0];
    if (glms_vec3_distance2(from->place, place) > 0.05f * 0.05f)
        return -INFINITY;
    /* A seam that only ends on the crack faces along it. */
    vec3s way = glms_vec3_normalize(glms_vec3_sub(to->place, from->place));
    if (fabsf(glms_vec3_dot(way, edge->facing)) > 0.7f)
        return -INFINITY;
    float share = quarry_share_along(place, from->place, to->place);
    float off = glms_vec3_distance(place, glms_vec3_lerp(from->place, to->place, share));
    return off > 2.0f * ON_CRACK ? -INFINITY
                                 : glm_lerp(from->half_width, to->half_width, share) -
                                       0.2f * glm_max(off - ON_CRACK, 0.0f);
}

static float width_at(const quarry_layout *layout, const seam *edge) {
    float width = -INFINITY;
    for (int i = 0; i < layout->crack_count; i++) {
        const quarry_crack_point *points = layout->cracks[i].points;
        for (int k = 1; k < layout->cracks[i].count; k++)
            width = glm_max(width, width_between(&points[k - 1], &points[k], edge));
    }
    for (const quarry_crack_point *at = layout->stretches;
         at && at < layout->stretches + 2 * layout->stretch_count; at += 2)
        width = glm_max(width, width_between(at, at + 1, edge));
    return quarry_layout_spared(layout, edge->places[0]) < -0.01f ? -INFINITY : width;
}

static bool is_rim(const quarry_ruin *ruin, const seam *edge) {
    return ruin->pieces[edge->pieces[0]].role == RUIN_FLAKE ||
           ruin->pieces[edge->pieces[1]].role == RUIN_FLAKE;
}

static void start_cracks(network *net) {
    const quarry_ruin *ruin = net->ruin;
    for (size_t i = 0; i < ruin->fracture.point_count; i++) {
        net->widths[i] = -INFINITY;
        net->arrivals[i] = NEVER;
    }
    for (size_t i = 0; i < net->count; i++) {
        seam *edge = &net->seams[i];
        uint32_t point = edge->ends[0];
        float width = width_at(ruin->layout, edge);
        edge->is_laid = width > 0.0f;
        for (int k = 0; k < 2; k++) {
            uint32_t end = edge->ends[k];
            net->widths[end] = glm_max(net->widths[end], width);
            net->arrivals[end] =
                glm_clamp(-width / QUARRY_CRACK_GROWTH, TWIG_START, net->arrivals[end]);
        }
        /* A seam cracks shortly before it opens, if nothing has reached it by then. */
        float opens =
            glm_min(ruin->pieces[edge->pieces[0]].leaves, ruin->pieces[edge->pieces[1]].leaves);
        net->arrivals[point] = glm_min(
            net->arrivals[point], is_rim(ruin, edge) ? TWIG_START : glm_max(opens - 0.06f, 0.03f));
    }
}

/* Each loop of seams is listed in no order, so this sweeps until nothing changes. */
static void spread_cracks(network *net) {
    bool has_changed = true;
    for (int sweep = 0; has_changed && sweep < 200; sweep++) {
        has_changed = false;
        for (size_t i = 0; i < net->count; i++) {
            const seam *edge = &net->seams[sweep % 2 ? net->count - 1 - i : i];
            float arrival = net->arrivals[edge->ends[0]] + edge->delay;
            if (arrival < net->arrivals[edge->ends[1]]) {
                net->arrivals[edge->ends[1]] = arrival;
                has_changed = true;
            }
        }
    }
}

static float half_width_at(const network *net, uint32_t point) {
    if (net->ruin->def->inlay == QUARRY_INLAY_KINTSUGI)
        return net->widths[point];
    return fmaxf(net->widths[point], -QUARRY_CRACK_GROWTH * net->arrivals[point]);
}

/* Whether it gets wide enough to be seen before its pieces part. Gold mends the long cracks alone.
 */
static bool can_show(const network *net, const seam *edge) {
    const quarry_ruin *ruin = net->ruin;
    if (ruin->def->inlay == QUARRY_INLAY_KINTSUGI)
        return edge->is_laid;
    float opens =
        glm_min(ruin->pieces[edge->pieces[0]].leaves, ruin->pieces[edge->pieces[1]].leaves);
    float at_rest = glm_max(half_width_at(net, edge->ends[0]), half_width_at(net, edge->ends[1]));
    return !is_rim(ruin, edge) && at_rest + QUARRY_CRACK_GROWTH * opens > FINEST;
}

static void drop_unseen_seams(network *net) {
    uint32_t kept = 0;
    size_t count = net->ruin->fracture.piece_count;
    for (size_t piece = 0; piece < count; piece++) {
        uint32_t first = net->firsts[piece];
        net->firsts[piece] = kept;
        for (uint32_t i = first; i < net->firsts[piece + 1]; i++)
            if (can_show(net, &net->seams[i]))
                net->seams[kept++] = net->seams[i];
    }
    net->count = net->firsts[count] = kept;
}

static ruin_crack no_crack(uint32_t piece) {
    return (ruin_crack){FARTHEST, -QUARRY_CRACK_GROWTH, piece};
}

static void measure_vertex(const network *net, uint32_t piece, uint32_t vertex) {
    quarry_ruin *ruin = net->ruin;
    vec3s place = ruin->fracture.mesh.positions[vertex];
    ruin_crack best = no_crack(piece);
    for (uint32_t i = net->firsts[piece]; i < net->firsts[piece + 1]; i++) {
        const seam *edge = &net->seams[i];
        if (glms_vec3_distance2(place, edge->places[0]) > glm_pow2(best.distance + 0.02f))
            continue;
        float share = quarry_share_along(place, edge->places[0], edge->places[1]);
        ruin_crack crack = {
            glms_vec3_distance(place, glms_vec3_lerp(edge->places[0], edge->places[1], share)),
            glm_lerp(half_width_at(net, edge->ends[0]), half_width_at(net, edge->ends[1]), share),
            edge->pieces[1],
        };
        if (crack.distance - 3.0f * crack.half_width < best.distance - 3.0f * best.half_width)
            best = crack;
    }
    ruin->cracks[vertex] = best;
}

/* Only the triangles that a crack can reach need the field, and a constant takes no room. */
static void forget_far_vertices(quarry_ruin *ruin, bool *is_needed) {
    const quarry_fracture *fracture = &ruin->fracture;
    for (uint32_t i = 0; i < fracture->piece_count; i++) {
        const quarry_piece *piece = &fracture->pieces[i];
        const uint32_t *corners = fracture->mesh.indices + 3 * (size_t)piece->first_triangle;
        for (uint32_t h = 0; h < 3 * piece->skin_triangle_count; h++) {
            ruin_crack crack = ruin->cracks[corners[h]];
            float opens = glm_min(ruin->pieces[i].leaves, ruin->pieces[crack.beyond].leaves);
            float widest = crack.half_width + QUARRY_CRACK_GROWTH * opens;
            float reach = ruin->def->inlay == QUARRY_INLAY_KINTSUGI && crack.half_width > 0.0f
                              ? GOLD_REACH
                              : CHIP_REACH * widest;
            for (uint32_t k = 0; k < 3 && crack.distance < reach; k++)
                is_needed[corners[h - h % 3 + k]] = true;
        }
        for (uint32_t v = piece->first_vertex; v < piece->first_vertex + piece->skin_vertex_count;
             v++)
            if (!is_needed[v])
                ruin->cracks[v] = no_crack(i);
    }
}

bool quarry_ruin_open_cracks(quarry_ruin *ruin, quarry_job *job) {
    const quarry_fracture *fracture = &ruin->fracture;
    size_t vertices = fracture->mesh.vertex_count, points = fracture->point_count;
    quarry_scratch scratch = {0};
    network net = {.ruin = ruin};
    bool *is_needed = quarry_scratch_alloc(&scratch, vertices, sizeof(bool), job);
    bool ok = is_needed && (ruin->cracks = quarry_alloc(vertices, sizeof(ruin_crack), job)) &&
              (net.firsts = quarry_scratch_alloc(&scratch, fracture->piece_count + 1,
                                                 sizeof(uint32_t), job)) &&
              (net.widths = quarry_scratch_alloc(&scratch, points, sizeof(float), job)) &&
              (net.arrivals = quarry_scratch_alloc(&scratch, points, sizeof(float), job)) &&
              list_seams(&net, &scratch, job) && quarry_progress(job, NULL, 0.0f);
    if (ok) {
        start_cracks(&net);
        spread_cracks(&net);
        drop_unseen_seams(&net);
    }
    for (uint32_t i = 0; ok && i < fracture->piece_count; i++) {
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
        for (uint32_t v = 0; v < fracture->pieces[i].skin_vertex_count; v++)
            measure_vertex(&net, i, fracture->pieces[i].first_vertex + v);
        ok = quarry_progress(job, NULL, 0.0f);
    }
    if (ok)
        forget_far_vertices(ruin, is_needed);
    quarry_scratch_free(&scratch);
    return ok;
}
