/* Seen from the front, an empty socket is a run of columns that fall off one lid and climb the
 * other. A dome is fitted to the lids, and replaces the part of the socket that lies behind it.
 * Lengths are in spans (statue/face.h), from the middle of the view. */
#include "statue/figure/eyes.h"

#include "geometry/cut/split.h"
#include "geometry/mesh/axis.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/sets.h"
#include "geometry/raster/raster.h"

enum {
    PIXELS = 96, /* across one span, which is the view of one eye */
    RINGS = 8,
    ROUNDING_PASSES = 6,
};

static const float CLIFF = 0.06f, LEVEL = 0.01f; /* from one row to the next */
static const float SHALLOWEST_CORNER = 0.04f, SHALLOWEST_SOCKET = 0.14f;
static const float LID_OFFSET = 0.15f; /* the most that the lower lid lies behind the upper */
static const float NARROWEST = 0.22f, TALLEST = 0.33f; /* of the opening between the lids */
static const float WIDEST_SOCKET = 1.2f;
/* Half the curvature of an eye, up and down; across, it is fitted within these bounds. */
static const float ROUND = 2.2f, LEAST_ROUND = 1.0f;
static const float CORNER_BEGINS = 0.55f, CORNER_ROUND = 3.5f;
/* How far behind the lids' edges to try the dome, until it cuts the socket in one ring. */
static const float SINKINGS[] = {0.038f, 0.025f, 0.055f, 0.012f};

typedef struct {
    int top, bottom; /* the last row of each lid; both 0 in a column with no opening */
    float depth;
} gap;

typedef struct {
    quarry_view view;
    float span, half_width;
    vec2s middle;
    vec4s dome;    /* the depth is dome . (1, x, y, x * x) - ROUND * y * y, about the middle */
    uint32_t seed; /* a vertex at the back of the socket */
} eye;

static float depth_at(const quarry_raster *raster, const eye *site, int x, int y) {
    return glm_max(quarry_raster_at(raster, x, y)->depth / site->span, -10.0f);
}

/* The deepest hollow that begins with a cliff and ends on a crest. */
static gap find_gap(const quarry_raster *raster, const eye *site, int x) {
    float depths[PIXELS];
    for (int y = 0; y < PIXELS; y++)
        depths[y] = depth_at(raster, site, x, y);

    gap deepest = {.depth = SHALLOWEST_CORNER};
    for (int top = 1; top + 1 < PIXELS; top++) {
        if (depths[top] - depths[top + 1] < CLIFF)
            continue;
        float floor = depths[top + 1];
        for (int y = top + 2; y + 1 < PIXELS && (float)(y - top) <= TALLEST * PIXELS; y++) {
            floor = glm_min(floor, depths[y]);
            float depth = glm_min(depths[top], depths[y]) - floor;
            bool is_crest =
                depths[y + 1] - depths[y] < LEVEL && depths[y] > depths[top] - LID_OFFSET;
            if (is_crest && depth > deepest.depth)
                deepest = (gap){top, y, depth};
            if (is_crest && depth > SHALLOWEST_CORNER)
                break;
        }
    }
    return deepest;
}

static vec2s place_of(const eye *site, float column, float row) {
    vec2s place = quarry_vec2((column + 0.5f) / PIXELS - 0.5f, 0.5f - (row + 0.5f) / PIXELS);
    return glms_vec2_sub(place, site->middle);
}

static vec4s dome_terms(vec2s at) {
    return (vec4s){{1.0f, at.x, at.y, at.x * at.x}};
}

static float dome_depth(const eye *site, vec2s at) {
    /* The dome dives at the corners, where it would break through the skin. */
    float corner = glm_max(fabsf(at.x) - CORNER_BEGINS * site->half_width, 0.0f);
    return glms_vec4_dot(site->dome, dome_terms(at)) - ROUND * at.y * at.y -
           CORNER_ROUND * corner * corner;
}

/* Least squares over the lids' edges, drawn weakly towards a round, level eye. */
static void fit_dome(eye *site, const quarry_raster *raster, const gap *gaps, int first, int end) {
    static const float PULL = 2e-3f;
    mat4s products = glms_mat4_scale(glms_mat4_identity(), PULL);
    vec4s sums = {{0.0f, 0.0f, 0.0f, -ROUND * PULL}};
    for (int i = 2 * first; i < 2 * end; i++) {
        int x = i / 2, y = i % 2 ? gaps[x].bottom : gaps[x].top;
        vec2s at = place_of(site, (float)x, (float)y);
        vec4s terms = dome_terms(at);
        sums = glms_vec4_add(
            sums, glms_vec4_scale(terms, depth_at(raster, site, x, y) + ROUND * at.y * at.y));
        for (int term = 0; term < 4; term++)
            products.col[term] =
                glms_vec4_add(products.col[term], glms_vec4_scale(terms, terms.raw[term]));
    }
    site->dome = glms_mat4_mulv(glms_mat4_inv(products), sums);
    site->dome.w = glm_clamp(site->dome.w, -ROUND, -LEAST_ROUND);
}

static bool find_opening(eye *site, const quarry_raster *raster, const quarry_mesh *mesh) {
    gap gaps[PIXELS];
    int first = 0, end = 0;
    for (int x = 0, start = 0; x < PIXELS; x++) {
        gaps[x] = find_gap(raster, site, x);
        if (gaps[x].top == 0)
            start = x + 1;
        else if (x > start &&
                 (gaps[x].top > gaps[x - 1].bottom || gaps[x].bottom < gaps[x - 1].top))
            start = x;
        if (x + 1 - start > end - first) {
            first = start;
            end = x + 1;
        }
    }
    if ((float)(end - first) < NARROWEST * PIXELS)
        return false;
    int column = (first + end) / 2, row = (gaps[column].top + gaps[column].bottom) / 2;
    uint32_t triangle = quarry_raster_at(raster, column, row)->triangle;
    if (triangle == QUARRY_NO_INDEX || gaps[column].depth < SHALLOWEST_SOCKET ||
        gaps[column].bottom - gaps[column].top > end - first)
        return false;
    site->seed = mesh->indices[3 * (size_t)triangle];
    site->half_width = 0.5f * (float)(end - first) / PIXELS;
    site->middle = place_of(site, (float)column, (float)row);
    fit_dome(site, raster, gaps, first, end);
    return true;
}

static vec3s from_middle(const eye *site, vec3s point) {
    vec3s offset = glms_vec3_divs(glms_vec3_sub(point, site->view.centre), site->span);
    return quarry_vec3(glms_vec3_dot(offset, site->view.right) - site->middle.x,
                       glms_vec3_dot(offset, site->view.up) - site->middle.y,
                       glms_vec3_dot(offset, site->view.back));
}

static float before_dome(const eye *site, vec3s point) {
    vec3s at = from_middle(site, point);
    return at.z - dome_depth(site, quarry_vec2(at.x, at.y));
}

static vec3s onto_dome(const eye *site, vec3s point) {
    return quarry_along(point, site->view.back, -before_dome(site, point) * site->span);
}

typedef struct {
    const eye *site;
    size_t old_count;
    uint32_t *groups; /* of the old vertices: those behind the dome are joined */
} socket;

static bool is_in_socket(const socket *hollow, uint32_t vertex) {
    return vertex < hollow->old_count && quarry_sets_root(hollow->groups, vertex) ==
                                             quarry_sets_root(hollow->groups, hollow->site->seed);
}

/* False if the surface behind the dome runs on into the rest of the head. */
static bool mark_socket(socket *hollow, const quarry_mesh *mesh) {
    const eye *site = hollow->site;
    quarry_sets_reset(hollow->groups, mesh->vertex_count);
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++)
        if (before_dome(site, quarry_edge_start(mesh, edge)) < 0.0f &&
            before_dome(site, quarry_edge_end(mesh, edge)) < 0.0f)
            quarry_sets_join(hollow->groups, mesh->indices[edge],
                             mesh->indices[quarry_next_corner(edge)]);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (is_in_socket(hollow, i) &&
            glms_vec3_norm(from_middle(site, mesh->positions[i])) > WIDEST_SOCKET)
            return false;
    return before_dome(site, mesh->positions[site->seed]) < 0.0f;
}

static bool place_on_rim(void *context, const quarry_mesh *mesh, uint32_t edge, vec3s *point) {
    const socket *hollow = context;
    if (is_in_socket(hollow, mesh->indices[edge]) ==
        is_in_socket(hollow, mesh->indices[quarry_next_corner(edge)]))
        return false;
    vec3s from = quarry_edge_start(mesh, edge), to = quarry_edge_end(mesh, edge);
    float here = before_dome(hollow->site, from), there = before_dome(hollow->site, to);
    *point = glms_vec3_lerp(from, to, glm_clamp(here / (here - there), 0.05f, 0.95f));
    return true;
}

/* Once the edges are split, each triangle of the socket has a corner in it. Writes for each vertex
 * of the rim the next one, the way that those triangles ran, and returns how many there are. */
static size_t trace_rim(uint32_t *next, bool *keep, const socket *hollow, const quarry_mesh *mesh) {
    size_t count = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[3 * triangle];
        keep[triangle] = true;
        for (int i = 0; i < 3; i++) {
            uint32_t from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
            if (!is_in_socket(hollow, corners[i]))
                continue;
            keep[triangle] = false;
            if (from >= hollow->old_count && to >= hollow->old_count) {
                next[from - hollow->old_count] = (uint32_t)(to - hollow->old_count);
                count++;
            }
        }
    }
    return count;
}

static bool is_one_ring(const uint32_t *next, size_t count) {
    size_t steps = 1;
    for (uint32_t at = next[0]; at != 0 && steps <= count; at = next[at])
        steps++;
    return steps == count && count >= 3;
}

static vec3s dome_top(const eye *site) {
    vec3s top = quarry_along(site->view.centre, site->view.right, site->middle.x * site->span);
    return onto_dome(site, quarry_along(top, site->view.up, site->middle.y * site->span));
}

/* Each ring is rounder than the last, so that a notch in the rim does not fold those inside. */
static void place_ring(vec3s *points, const vec3s *outer, const uint32_t *next, uint32_t count,
                       const eye *site, float share) {
    for (uint32_t i = 0; i < count; i++)
        points[i] = glms_vec3_lerp(outer[i], dome_top(site), share);
    for (uint32_t step = 0, at = 0; step < ROUNDING_PASSES * count; step++, at = next[at]) {
        vec3s between = glms_vec3_center(points[at], points[next[next[at]]]);
        points[next[at]] = glms_vec3_center(points[next[at]], between);
    }
    for (uint32_t i = 0; i < count; i++)
        points[i] = onto_dome(site, points[i]);
}

/* The rim is the mesh's last `count` vertices. Rings of as many close in on the dome's top. */
static bool add_dome(quarry_mesh *mesh, const eye *site, const uint32_t *next, uint32_t count,
                     quarry_job *job) {
    uint32_t rim = (uint32_t)mesh->vertex_count - count, apex = rim + RINGS * count;
    size_t corner = 3 * mesh->triangle_count;
    if (!quarry_mesh_grow(mesh, (RINGS - 1) * count + 1, (2 * RINGS - 1) * count, job))
        return false;
    mesh->positions[apex] = dome_top(site);

    for (uint32_t ring = 1; ring <= RINGS; ring++) {
        uint32_t outer = rim + (ring - 1) * count, inner = outer + count;
        if (ring < RINGS)
            place_ring(&mesh->positions[inner], &mesh->positions[outer], next, count, site,
                       1.0f / (float)(RINGS + 1 - ring));
        for (uint32_t i = 0; i < count; i++) {
            uint32_t quad[6] = {outer + i, outer + next[i], ring < RINGS ? inner + i : apex,
                                inner + i, outer + next[i], inner + next[i]};
            for (int k = 0; k < (ring < RINGS ? 6 : 3); k++)
                mesh->indices[corner++] = quad[k];
        }
    }
    return true;
}

/* Leaves `*filled` false, and the mesh with needless vertices, if the rim is not one ring. */
static bool replace_socket(quarry_mesh *mesh, socket *hollow, bool *filled, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
    bool ok = rings && quarry_mesh_split_edges(mesh, rings, place_on_rim, hollow, job);
    quarry_free(rings);
    if (!ok)
        return false;

    size_t count = mesh->vertex_count - hollow->old_count, old_triangles = mesh->triangle_count;
    uint32_t *next = quarry_alloc(count + 1, sizeof *next, job);
    bool *keep = quarry_alloc(old_triangles + 2 * RINGS * count, sizeof *keep, job);
    ok = next && keep;
    *filled = ok && trace_rim(next, keep, hollow, mesh) == count && is_one_ring(next, count);
    if (*filled) {
        ok = add_dome(mesh, hollow->site, next, (uint32_t)count, job);
        for (size_t i = old_triangles; i < mesh->triangle_count; i++)
            keep[i] = true;
        ok = ok && quarry_mesh_keep_triangles(mesh, keep, job);
    }
    quarry_free(keep);
    quarry_free(next);
    return ok;
}

static bool fill_socket(quarry_mesh *mesh, eye site, bool *filled, quarry_job *job) {
    float level = site.dome.x;
    bool ok = true;
    for (size_t i = 0; ok && !*filled && i < QUARRY_COUNT(SINKINGS); i++) {
        site.dome.x = level - SINKINGS[i];
        socket hollow = {&site, mesh->vertex_count,
                         quarry_alloc(mesh->vertex_count, sizeof(uint32_t), job)};
        ok = hollow.groups &&
             (!mark_socket(&hollow, mesh) || replace_socket(mesh, &hollow, filled, job));
        quarry_free(hollow.groups);
    }
    return ok;
}

bool quarry_fill_eye_sockets(quarry_mesh *mesh, const quarry_anatomy *anatomy, quarry_job *job) {
    bool filled[2] = {false, false};
    for (int side = 0; side < 2 && anatomy->has_face; side++) {
        eye site = {.span = anatomy->span};
        site.view = quarry_view_from((quarry_box){anatomy->eyes, anatomy->eyes}, anatomy->facing,
                                     quarry_axis_vector(QUARRY_AXIS_Y), PIXELS, PIXELS);
        site.view.pixels_per_unit = PIXELS / site.span;
        site.view.centre = quarry_along(anatomy->eyes, site.view.right, (side - 0.5f) * site.span);

        quarry_raster raster;
        if (!quarry_rasterize(&raster, mesh, &site.view, job))
            return false;
        bool is_empty = find_opening(&site, &raster, mesh);
        quarry_raster_release(&raster);
        if (is_empty && !fill_socket(mesh, site, &filled[side], job))
            return false;
    }
    if (filled[0] || filled[1])
        quarry_note(job, "gave the empty sockets blank eyes (--hollow-eyes leaves them)");
    return true;
}
