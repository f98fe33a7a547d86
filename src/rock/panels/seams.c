/* Eight vertices stand for a box's corners, and shortest paths for its edges. No edge of the mesh
 * joins two places of a seam, so no triangle is flattened against a panel's side. */
#include "geometry/mesh/measure.h"
#include "rock/panels/stages.h"

#include <string.h>

enum {
    CORNERS = 8, /* bits 0, 1 and 2 of a corner's number are set where x, y and z are greater */
};

/* Keeps seams to the underside's rim, so that little of it is in the panels that are seen. */
static const float UNDERSIDE_TOLL = 4.0f;

/* Anticlockwise from outside. */
static const int PANEL_CORNERS[QUARRY_PANELS][4] = {{2, 6, 7, 3}, {5, 1, 3, 7}, {0, 4, 6, 2},
                                                    {4, 5, 7, 6}, {1, 0, 2, 3}, {0, 1, 5, 4}};

typedef struct {
    const quarry_mesh *mesh;
    const float *importance;
    quarry_lists around; /* each vertex's corners */
    uint32_t corners[CORNERS];
    float *distances;
    uint32_t *before, *queue;
    bool *is_queued, *is_taken;
    /* The seam from corner a to a greater corner b is `lengths[a][b]` vertices from `starts[a][b]`.
     */
    uint32_t *paths, used, starts[CORNERS][CORNERS], lengths[CORNERS][CORNERS];
} cutter;

/* How many of the vertex's triangles are not on the underside. */
static uint32_t count_seen(const cutter *self, uint32_t vertex) {
    uint32_t seen = 0;
    for (uint32_t i = self->around.starts[vertex]; i < self->around.starts[vertex + 1]; i++)
        seen += self->importance[self->around.items[i] / 3] >= 1.0f;
    return seen;
}

static void choose_corners(cutter *self, vec3s centre) {
    const quarry_mesh *mesh = self->mesh;
    vec3s size = quarry_box_size(quarry_mesh_bounds(mesh));
    for (int corner = 0; corner < CORNERS; corner++) {
        vec3s way = quarry_vec3(corner & 1 ? 1.0f : -1.0f, corner & 2 ? 0.9f : -0.9f,
                                corner & 4 ? 1.0f : -1.0f);
        float best = -INFINITY;
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            /* Three seams leave a corner, so it needs edges to spare. */
            uint32_t edges = self->around.starts[vertex + 1] - self->around.starts[vertex];
            vec3s offset = glms_vec3_div(glms_vec3_sub(mesh->positions[vertex], centre), size);
            float score = glms_vec3_dot(quarry_unit(offset), way) - (edges < 5 ? 0.1f : 0.0f);
            uint32_t seen = corner & 2 ? 0 : count_seen(self, vertex);
            if (seen > 0 && seen < edges)
                score += 0.5f;
            if (score > best && !self->is_taken[vertex]) {
                best = score;
                self->corners[corner] = vertex;
            }
        }
        self->is_taken[self->corners[corner]] = true;
    }
}

static bool are_joined(const cutter *self, uint32_t from, uint32_t to) {
    for (uint32_t i = self->around.starts[from]; i < self->around.starts[from + 1]; i++)
        if (self->mesh->indices[quarry_next_corner(self->around.items[i])] == to)
            return true;
    return false;
}

/* The vertex nearest the path's start that one edge leads to. */
static uint32_t cut_corner(const cutter *self, uint32_t vertex, uint32_t start) {
    uint32_t next = self->before[vertex];
    for (uint32_t later = next; later != start;) {
        later = self->before[later];
        next = are_joined(self, vertex, later) ? later : next;
    }
    return next;
}

/* Bellman and Ford's search, with a queue, round the seams that are already there. */
static bool find_seam(cutter *self, int from, int to) {
    const quarry_mesh *mesh = self->mesh;
    size_t count = mesh->vertex_count, head = 0, tail = 1;
    uint32_t goal = self->corners[from], start = self->corners[to];
    for (size_t vertex = 0; vertex < count; vertex++)
        self->distances[vertex] = INFINITY;
    self->distances[self->queue[0] = start] = 0.0f;
    while (head < tail) {
        uint32_t vertex = self->queue[head++ % count];
        self->is_queued[vertex] = false;
        if (self->distances[vertex] >= self->distances[goal])
            continue;
        float toll = count_seen(self, vertex) == 0 ? UNDERSIDE_TOLL : 1.0f;
        for (uint32_t i = self->around.starts[vertex]; i < self->around.starts[vertex + 1]; i++) {
            uint32_t next = mesh->indices[quarry_next_corner(self->around.items[i])];
            float distance =
                self->distances[vertex] +
                toll * glms_vec3_distance(mesh->positions[vertex], mesh->positions[next]);
            if ((self->is_taken[next] && next != goal) || distance >= self->distances[next] ||
                distance >= self->distances[goal])
                continue;
            self->distances[next] = distance;
            self->before[next] = vertex;
            if (!self->is_queued[next] && next != goal)
                self->is_queued[self->queue[tail++ % count] = next] = true;
        }
    }
    if (self->distances[goal] == INFINITY)
        return false;
    self->starts[from][to] = self->used;
    for (uint32_t vertex = goal; vertex != start; vertex = cut_corner(self, vertex, start))
        self->is_taken[self->paths[self->used++] = vertex] = true;
    self->paths[self->used++] = start;
    self->lengths[from][to] = self->used - self->starts[from][to];
    return true;
}

/* Adds a side to the rim, without its last vertex. Returns its length. */
static float add_side(quarry_rims *rims, const cutter *self, int panel, int side) {
    static const vec2s square[5] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}, {{0, 0}}};
    int from = PANEL_CORNERS[panel][side], to = PANEL_CORNERS[panel][(side + 1) % 4];
    int low = quarry_min(from, to), high = quarry_max(from, to);
    const uint32_t *path = self->paths + self->starts[low][high];
    uint32_t last = self->lengths[low][high] - 1;
    quarry_rim_point *points = rims->points + rims->starts[panel + 1];
    float length = 0.0f;
    for (uint32_t i = 0; i < last; i++) {
        uint32_t vertex = path[from < to ? i : last - i],
                 next = path[from < to ? i + 1 : last - i - 1];
        points[i] = (quarry_rim_point){vertex, side, quarry_vec2(length, 0.0f)};
        length += glms_vec3_distance(self->mesh->positions[vertex], self->mesh->positions[next]);
    }
    for (uint32_t i = 0; i < last; i++)
        points[i].place =
            glms_vec2_lerp(square[side], square[side + 1], points[i].place.x / length);
    rims->starts[panel + 1] += last;
    return length;
}

static uint32_t half_edge(const cutter *self, uint32_t from, uint32_t to) {
    const uint32_t *corner = self->around.items + self->around.starts[from];
    while (self->mesh->indices[quarry_next_corner(*corner)] != to)
        corner++;
    return *corner;
}

/* Floods each panel from its rim. False if two meet, as when seams leave a corner out of order. */
static bool fill_panels(uint32_t *panels, const cutter *self, const quarry_rims *rims,
                        bool *is_seam, uint32_t *stack) {
    const quarry_mesh *mesh = self->mesh;
    size_t count = 0;
    memset(panels, 0xff, mesh->triangle_count * sizeof *panels);
    for (uint32_t panel = 0; panel < QUARRY_PANELS; panel++) {
        for (size_t i = rims->starts[panel]; i < rims->starts[panel + 1]; i++) {
            size_t next = i + 1 < rims->starts[panel + 1] ? i + 1 : rims->starts[panel];
            uint32_t edge = half_edge(self, rims->points[i].vertex, rims->points[next].vertex);
            is_seam[edge] = true;
            if (panels[edge / 3] == QUARRY_NO_INDEX)
                panels[stack[count++] = edge / 3] = panel;
            if (panels[edge / 3] != panel)
                return false;
        }
    }
    while (count > 0) {
        uint32_t triangle = stack[--count];
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            uint32_t other =
                half_edge(self, mesh->indices[quarry_next_corner(edge)], mesh->indices[edge]) / 3;
            if (!is_seam[edge] && panels[other] == QUARRY_NO_INDEX)
                panels[stack[count++] = other] = panels[triangle];
            if (!is_seam[edge] && panels[other] != panels[triangle])
                return false;
        }
    }
    return true;
}

static bool trace_rims(quarry_rims *rims, cutter *self) {
    /* The upright seams go first: they are the shortest, and have the least room to go round. */
    static const int bits[3] = {2, 1, 4};
    for (int i = 0; i < 3 * CORNERS; i++) {
        int bit = bits[i / CORNERS], from = i % CORNERS;
        if (!(from & bit) && !find_seam(self, from, from | bit))
            return false;
    }
    for (int panel = 0; panel < QUARRY_PANELS; panel++) {
        float lengths[2] = {0};
        rims->starts[panel + 1] = rims->starts[panel];
        for (int side = 0; side < 4; side++)
            lengths[side & 1] += add_side(rims, self, panel, side);
        rims->aspects[panel] = lengths[0] / lengths[1];
    }
    return true;
}

bool quarry_cut_panels(quarry_rims *rims, uint32_t *panels, const quarry_mesh *mesh, vec3s centre,
                       const float *importance, quarry_job *job) {
    quarry_scratch scratch = {0};
    size_t count = mesh->vertex_count, most = count + (size_t)2 * CORNERS;
    cutter self = {.mesh = mesh, .importance = importance};
    self.distances = quarry_scratch_alloc(&scratch, count, sizeof(float), job);
    self.before = quarry_scratch_alloc(&scratch, most, 3 * sizeof(uint32_t), job);
    self.is_queued = quarry_scratch_alloc(&scratch, count, 2 * sizeof(bool), job);
    bool *is_seam = quarry_scratch_alloc(&scratch, mesh->triangle_count, 3 * sizeof(bool), job);
    uint32_t *stack = quarry_scratch_alloc(&scratch, mesh->triangle_count, sizeof *stack, job);
    rims->points = quarry_alloc(most, 2 * sizeof *rims->points, job);
    bool ok = self.distances && self.before && self.is_queued && is_seam && stack && rims->points &&
              quarry_vertex_corners(&self.around, quarry_mesh_triangles(mesh), job);
    if (ok && count >= CORNERS) {
        self.queue = self.before + most;
        self.paths = self.queue + most;
        self.is_taken = self.is_queued + count;
        choose_corners(&self, centre);
        rims->is_sound =
            trace_rims(rims, &self) && fill_panels(panels, &self, rims, is_seam, stack);
    }
    quarry_lists_release(&self.around);
    quarry_scratch_free(&scratch);
    return ok;
}
