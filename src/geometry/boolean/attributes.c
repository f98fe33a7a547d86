/* Each corner takes its attributes from its place in the triangle that its face came from. */
#include "geometry/boolean/surface.h"

#include "geometry/mesh/measure.h"
#include "geometry/rays/predicates.h"

#include <string.h>

/* A vertex of the result, as a mix of the input's. */
typedef struct {
    uint32_t vertex; /* of the surface */
    uint32_t from[3];
    float weights[3];
} mix;

/* Weights this small are the rounding of a point that lies on an edge, in float steps. */
static const double ON_EDGE = 4.0;

static mix mix_at(const quarry_mesh *input, uint32_t triangle, vec3s point, double step) {
    mix out = {.weights = {1.0f}};
    vec3s p[3];
    for (int i = 0; i < 3; i++)
        p[i] = input->positions[out.from[i] = input->indices[3 * triangle + i]];
    for (int i = 0; i < 3; i++)
        if (quarry_same_point(p[i], point))
            return (mix){.from = {out.from[i], out.from[i], out.from[i]}, .weights = {1.0f}};
    int axis = quarry_max(quarry_facing_axis(p), 0), x = (axis + 1) % 3, y = (axis + 2) % 3;
    double facing = quarry_turn_about(p[0], p[1], p[2], axis), areas[3], sum = 0.0, kept = 0.0;
    bool on_edge[3];
    for (int i = 0; i < 3; i++) {
        vec3s a = p[(i + 1) % 3], b = p[(i + 2) % 3];
        double dx = (double)b.raw[x] - a.raw[x], dy = (double)b.raw[y] - a.raw[y];
        areas[i] = fmax(0.0, facing * (dx * ((double)point.raw[y] - a.raw[y]) -
                                       dy * ((double)point.raw[x] - a.raw[x])));
        on_edge[i] = areas[i] < ON_EDGE * step * (fabs(dx) + fabs(dy));
        sum += areas[i];
        kept += on_edge[i] ? 0.0 : areas[i];
    }
    for (int i = 0; sum > 0.0 && i < 3; i++)
        out.weights[i] = kept == 0.0 ? areas[i] / sum : on_edge[i] ? 0.0 : areas[i] / kept;
    return out;
}

static bool uses_only(const mix *a, const mix *b) {
    for (int i = 0; i < 3; i++) {
        bool found = a->weights[i] == 0.0f;
        for (int j = 0; j < 3; j++)
            found |= b->from[j] == a->from[i] && b->weights[j] > 0.0f;
        if (!found)
            return false;
    }
    return true;
}

/* Lists the mixes, one for each side of a vertex's seams, and writes each corner's. */
static bool list_mixes(mix **mixes, size_t *count, uint32_t *corners, const quarry_surface *s,
                       int exponent, const quarry_mesh *input, const uint32_t *originals,
                       quarry_job *job) {
    bool plain =
        !input->normals && !input->tangents && !input->uvs && !input->colors && !input->cavity;
    size_t capacity = 0;
    memset(corners, 0xff, 3 * s->edges.face_count * sizeof *corners);
    for (uint32_t edge = 0; edge < 3 * s->edges.face_count; edge++) {
        if (corners[edge] != QUARRY_NO_INDEX || quarry_is_collapsed(s->edges.corners, edge / 3))
            continue;
        uint32_t vertex = s->edges.corners[edge], spoke = edge;
        vec3s point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = ldexpf(s->positions[vertex].raw[axis], exponent);
        for (size_t first = *count; corners[spoke] == QUARRY_NO_INDEX;
             spoke = quarry_next_spoke(&s->edges, spoke)) {
            mix here = plain ? (mix){0}
                             : mix_at(input, originals[s->sources[spoke / 3]], point,
                                      ldexp(QUARRY_FLOAT_STEP, exponent));
            here.vertex = vertex;
            size_t place = first;
            while (place < *count &&
                   !(uses_only(&here, *mixes + place) && uses_only(*mixes + place, &here)))
                place++;
            if (place == *count) {
                if (!quarry_reserve(mixes, &capacity, *count + 1, sizeof here, job))
                    return false;
                (*mixes)[(*count)++] = here;
            }
            corners[spoke] = (uint32_t)place;
        }
    }
    return true;
}

/* Mixes an array of `width` floats a vertex. The first three are a direction if `is_unit`. */
static bool mix_floats(void *array_address, const void *input, int width, bool is_unit,
                       const mix *mixes, size_t count, quarry_job *job) {
    const float *from = input;
    float *values = from ? quarry_alloc(count, width * sizeof *values, job) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        float *value = values + i * width;
        const mix *m = &mixes[i];
        for (int k = 0; k < width; k++)
            for (int corner = 0; corner < 3; corner++)
                value[k] += m->weights[corner] * from[(size_t)m->from[corner] * width + k];
        if (is_unit && m->weights[0] < 1.0f)
            *(vec3s *)value = quarry_unit(*(vec3s *)value);
        if (width == 4)
            value[3] = value[3] < 0.0f ? -1.0f : 1.0f;
    }
    memcpy(array_address, &values, sizeof values);
    return values || !from;
}

static bool mix_colors(quarry_mesh *mesh, const quarry_mesh *input, const mix *mixes,
                       quarry_job *job) {
    if (!input->colors)
        return true;
    mesh->colors = quarry_alloc(mesh->vertex_count, sizeof *mesh->colors, job);
    for (size_t i = 0; mesh->colors && i < 4 * mesh->vertex_count; i++) {
        const mix *m = &mixes[i / 4];
        float sum = 0.0f;
        for (int corner = 0; corner < 3; corner++)
            sum += m->weights[corner] * ((const uint8_t *)&input->colors[m->from[corner]])[i % 4];
        ((uint8_t *)mesh->colors)[i] = quarry_to_byte(sum / 255.0f);
    }
    return mesh->colors;
}

bool quarry_surface_to_mesh(quarry_mesh *mesh, const quarry_surface *surface, int exponent,
                            const quarry_mesh *input, const uint32_t *originals, quarry_job *job) {
    size_t faces = surface->edges.face_count, count = 0;
    mix *mixes = NULL;
    *mesh = (quarry_mesh){.indices = quarry_alloc(3 * faces, sizeof *mesh->indices, job)};
    bool ok = mesh->indices &&
              list_mixes(&mixes, &count, mesh->indices, surface, exponent, input, originals, job) &&
              (mesh->positions = quarry_alloc(count, sizeof *mesh->positions, job));
    mesh->vertex_count = count;
    ok = ok && mix_floats(&mesh->normals, input->normals, 3, true, mixes, count, job) &&
         mix_floats(&mesh->tangents, input->tangents, 4, true, mixes, count, job) &&
         mix_floats(&mesh->uvs, input->uvs, 2, false, mixes, count, job) &&
         mix_floats(&mesh->cavity, input->cavity, 1, false, mixes, count, job) &&
         mix_colors(mesh, input, mixes, job) &&
         (!input->triangle_materials ||
          (mesh->triangle_materials = quarry_alloc(faces, sizeof(uint32_t), job)));
    for (size_t i = 0; ok && i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            mesh->positions[i].raw[axis] =
                ldexpf(surface->positions[mixes[i].vertex].raw[axis], exponent);
    for (size_t face = 0; ok && face < faces; face++) {
        if (quarry_is_collapsed(surface->edges.corners, face))
            continue;
        memmove(mesh->indices + 3 * mesh->triangle_count, mesh->indices + 3 * face,
                3 * sizeof *mesh->indices);
        if (mesh->triangle_materials)
            mesh->triangle_materials[mesh->triangle_count] =
                input->triangle_materials[originals[surface->sources[face]]];
        mesh->triangle_count++;
    }
    quarry_free(mixes);
    if (!ok)
        quarry_mesh_release(mesh);
    return ok;
}
