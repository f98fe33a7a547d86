#include "export/seams.h"

#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

/* The cosine between a moved triangle's normal and its vertex's, below which it has folded. */
#define LEAST_FACING 0.3f

enum {
    PASSES = 4,
    MOST_SHEETS = 4,
};

/* A point is all the vertices at one position, and is named by the first. */
typedef struct {
    quarry_mesh *mesh;
    float tolerance;
    uint32_t *points;     /* of each vertex */
    quarry_lists copies;  /* the vertices of each point */
    quarry_lists corners; /* of each vertex, as the pass began */
    float *errors;        /* how far the seams beside each point have moved */
    bool *is_touched;     /* of each point, in this pass */
} thinning;

static uint32_t neighbour(const thinning *self, uint32_t corner, uint32_t step) {
    return self->mesh->indices[corner - corner % 3 + (corner + step) % 3];
}

static bool is_gone(const thinning *self, uint32_t corner) {
    uint32_t own = neighbour(self, corner, 0), next = neighbour(self, corner, 1);
    uint32_t last = neighbour(self, corner, 2);
    return own == next || own == last || next == last;
}

/* The vertex's neighbour along its sheet's rim, forward for a `step` of 1 and back for 2; or
 * QUARRY_NO_INDEX unless there is just one. */
static uint32_t along_rim(const thinning *self, uint32_t vertex, uint32_t step) {
    const uint32_t *first = self->corners.items + self->corners.starts[vertex];
    const uint32_t *end = self->corners.items + self->corners.starts[vertex + 1];
    uint32_t found = QUARRY_NO_INDEX;
    int count = 0;
    for (const uint32_t *corner = first; corner < end; corner++) {
        bool is_rim = !is_gone(self, *corner);
        for (const uint32_t *other = first; is_rim && other < end; other++)
            is_rim = is_gone(self, *other) ||
                     neighbour(self, *other, 3 - step) != neighbour(self, *corner, step);
        found = is_rim ? neighbour(self, *corner, step) : found;
        count += is_rim;
    }
    return count == 1 ? found : QUARRY_NO_INDEX;
}

static bool may_move(const thinning *self, uint32_t vertex, uint32_t to) {
    const vec3s *positions = self->mesh->positions;
    for (uint32_t i = self->corners.starts[vertex]; i < self->corners.starts[vertex + 1]; i++) {
        uint32_t corner = self->corners.items[i];
        uint32_t next = neighbour(self, corner, 1), last = neighbour(self, corner, 2);
        if (is_gone(self, corner) || next == to || last == to)
            continue;
        vec3s area = quarry_area_normal(positions[to], positions[next], positions[last]);
        float length = glms_vec3_norm(area);
        float off = glms_vec3_dot(area, glms_vec3_sub(positions[vertex], positions[to]));
        if (glms_vec3_dot(area, self->mesh->normals[vertex]) <= LEAST_FACING * length ||
            fabsf(off) > 2.0f * self->tolerance * length)
            return false;
    }
    return true;
}

static void move(thinning *self, uint32_t vertex, uint32_t to) {
    for (uint32_t i = self->corners.starts[vertex]; i < self->corners.starts[vertex + 1]; i++)
        self->mesh->indices[self->corners.items[i]] = to;
    self->is_touched[self->points[to]] = true;
}

/* Gives each copy's two neighbours along the seam, in the first copy's order. Fails where seams
 * branch or end. */
static bool follow_seam(const thinning *self, const uint32_t *copies, uint32_t count,
                        uint32_t ends[MOST_SHEETS][2]) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ahead = along_rim(self, copies[i], 1), behind = along_rim(self, copies[i], 2);
        if (ahead == QUARRY_NO_INDEX || behind == QUARRY_NO_INDEX)
            return false;
        bool runs_back = i > 0 && self->points[ahead] != self->points[ends[0][0]];
        ends[i][runs_back] = ahead;
        ends[i][!runs_back] = behind;
        for (int k = 0; k < 2; k++)
            if (self->points[ends[i][k]] != self->points[ends[0][k]])
                return false;
    }
    return true;
}

static void thin_at(thinning *self, uint32_t point) {
    const uint32_t *copies = self->copies.items + self->copies.starts[point];
    uint32_t count = self->copies.starts[point + 1] - self->copies.starts[point];
    uint32_t ends[MOST_SHEETS][2];
    if (count < 2 || count > MOST_SHEETS || self->is_touched[point] ||
        !follow_seam(self, copies, count, ends))
        return;
    const vec3s *positions = self->mesh->positions;
    vec3s from = positions[ends[0][0]], span = glms_vec3_sub(positions[ends[0][1]], from);
    vec3s away = glms_vec3_sub(positions[point], from);
    float share = glm_clamp_zo(glms_vec3_dot(away, span) / (glms_vec3_norm2(span) + 1e-20f));
    float error = self->errors[point] + glms_vec3_norm(quarry_along(away, span, -share));
    for (int tries = 0; tries < 2 && error <= self->tolerance; tries++) {
        int end = (share > 0.5f) != tries;
        bool may = true;
        for (uint32_t i = 0; may && i < count; i++)
            may = may_move(self, copies[i], ends[i][end]);
        if (!may)
            continue;
        for (uint32_t i = 0; i < count; i++)
            move(self, copies[i], ends[i][end]);
        for (int k = 0; k < 2; k++) {
            float *beside = &self->errors[self->points[ends[0][k]]];
            *beside = glm_max(*beside, error);
        }
        return;
    }
}

bool quarry_thin_seams(quarry_mesh *mesh, float tolerance, quarry_job *job) {
    size_t count = mesh->vertex_count;
    thinning self = {
        .mesh = mesh,
        .tolerance = tolerance,
        .points = quarry_alloc(count, sizeof *self.points, job),
        .errors = quarry_alloc(count, sizeof *self.errors, job),
        .is_touched = quarry_alloc(count, sizeof *self.is_touched, job),
    };
    bool ok = self.points && self.errors && self.is_touched &&
              quarry_weld_map(self.points, mesh->positions, count, job) &&
              quarry_lists_by_key(&self.copies, self.points, count, count, job);
    for (int pass = 0; ok && pass < PASSES; pass++) {
        memset(self.is_touched, 0, count * sizeof *self.is_touched);
        ok =
            quarry_lists_by_key(&self.corners, mesh->indices, 3 * mesh->triangle_count, count, job);
        for (uint32_t point = 0; ok && point < count; point++)
            thin_at(&self, point);
        quarry_lists_release(&self.corners);
    }
    quarry_lists_release(&self.copies);
    quarry_free(self.points);
    quarry_free(self.errors);
    quarry_free(self.is_touched);
    return ok;
}
