/* An atlas's triangles as skinned primitives. */
#include "export/write.h"

#include "geometry/mesh/edit.h"

#include <meshoptimizer.h>

/* When compressed. */
enum {
    POSITION_BITS = 12, /* a step is a quarter of a pixel if the statue is a thousand tall */
    NORMAL_BITS = 8,
    WALL_NORMAL_BITS = 5,
    TANGENT_BITS = 4, /* a tangent only says which way a slight tilt leans */
};

/* Of the statue's size: how far a compressed wall may move. Its normal map hides that. */
#define WALL_ERROR 0.0015f

/* Some of an atlas's triangles, in the order that suits the GPU and the codec. */
typedef struct {
    quarry_glb *glb;
    const quarry_statue_atlas *atlas;
    const quarry_skeleton *skeleton;
    bool is_shared;
    size_t triangle_count, vertex_count;
    uint32_t *indices;
    uint32_t *sources; /* the atlas's vertex for each of the slice's */
    vec4s *values;     /* room for any attribute */
    json_t *attributes;
} slice;

static bool put(slice *self, const char *name, int accessor, quarry_job *job) {
    return accessor >= 0 && quarry_json_put(self->attributes, name, json_integer(accessor), job);
}

static bool put_floats(slice *self, const char *name, const float *all, int width, int bits,
                       quarry_job *job) {
    float *values = (float *)self->values;
    for (size_t i = 0; i < self->vertex_count; i++)
        memcpy(values + i * width, all + (size_t)self->sources[i] * width, width * sizeof *all);
    quarry_glb_array array = {values, self->vertex_count, .type = QUARRY_GLTF_FLOAT,
                              .components = width, .bounded = width == 3};
    int view = quarry_glb_add_floats(self->glb, values, self->vertex_count, width, bits, job);
    int accessor = view < 0 ? -1 : quarry_glb_add_bare_accessor(self->glb, array, job);
    return put(self, name, accessor, job) &&
           quarry_json_put(quarry_glb_item(self->glb, "accessors", accessor), "bufferView",
                           json_integer(view), job) &&
           quarry_json_put(quarry_glb_item(self->glb, "bufferViews", view), "target",
                           json_integer(GLB_VERTEX_TARGET), job);
}

/* From `values`. */
static bool put_directions(slice *self, const char *name, int width, int bits, quarry_job *job) {
    quarry_glb_array array = {self->values, self->vertex_count, sizeof(vec4s), QUARRY_GLTF_FLOAT,
                              .components = width};
    if (!self->glb->compress)
        return put(self, name, quarry_glb_add_attribute(self->glb, array, job), job);
    int8_t(*packed)[4] = quarry_alloc(self->vertex_count, sizeof *packed, job);
    if (!packed)
        return false;
    meshopt_encodeFilterOct(packed, self->vertex_count, sizeof *packed, bits, self->values->raw);
    array = (quarry_glb_array){packed, self->vertex_count, sizeof *packed, QUARRY_GLTF_INT8,
                               width,  .normalized = true};
    int index = quarry_glb_add_attribute(self->glb, array, job);
    quarry_free(packed);
    return put(self, name, index, job) &&
           quarry_glb_filter_last_view(self->glb, "OCTAHEDRAL", job) &&
           quarry_glb_declare(self->glb, "KHR_mesh_quantization", true, job);
}

static bool put_frames(slice *self, float sign, quarry_job *job) {
    const quarry_mesh *mesh = &self->atlas->mesh;
    for (size_t i = 0; i < self->vertex_count; i++)
        self->values[i] = glms_vec4(glms_vec3_scale(mesh->normals[self->sources[i]], sign), 0.0f);
    if (!put_directions(self, "NORMAL", 3, self->is_shared ? WALL_NORMAL_BITS : NORMAL_BITS, job))
        return false;
    for (size_t i = 0; i < self->vertex_count; i++) {
        self->values[i] = mesh->tangents[self->sources[i]];
        self->values[i].w *= sign;
    }
    return put_directions(self, "TANGENT", 4, TANGENT_BITS, job);
}

/* The two sides of a wall have the same weights. */
static bool put_influences(slice *self, int side, quarry_job *job) {
    quarry_influences *all = (quarry_influences *)self->values;
    for (size_t i = 0; i < self->vertex_count; i++) {
        const quarry_atlas_vertex *vertex = &self->atlas->vertices[self->sources[i]];
        uint16_t piece = vertex->pieces[side && vertex->pieces[1] != QUARRY_NO_PIECE];
        all[i] = quarry_influences_at(self->skeleton, self->atlas->mesh.positions[self->sources[i]],
                                      vertex->shade.b, piece);
    }
    quarry_glb_array joints = {all->joints, self->vertex_count, sizeof *all, QUARRY_GLTF_UINT16,
                               .components = 4};
    quarry_glb_array weights = {all->weights,      self->vertex_count, sizeof *all,
                                QUARRY_GLTF_UINT8, .components = 4,    .normalized = true};
    return put(self, "JOINTS_0", quarry_glb_add_attribute(self->glb, joints, job), job) &&
           (side > 0 ||
            put(self, "WEIGHTS_0", quarry_glb_add_attribute(self->glb, weights, job), job));
}

static bool add_side(slice *self, json_t *primitives, int side, int material, quarry_job *job) {
    for (size_t i = 0; side > 0 && i < self->triangle_count; i++)
        quarry_flip_triangle(self->indices, i);
    if (!put_frames(self, side > 0 ? -1.0f : 1.0f, job) || !put_influences(self, side, job))
        return false;
    int indices = quarry_glb_add_indices(self->glb, self->indices, self->triangle_count, job);
    return indices >= 0 &&
           (json_array_append_new(primitives, json_pack("{s:o,s:i,s:i}", "attributes",
                                                        json_copy(self->attributes), "indices",
                                                        indices, "material", material)) == 0 ||
            quarry_fail_memory(job));
}

static bool order_slice(slice *self, const uint32_t *indices, quarry_scratch *scratch,
                        quarry_job *job) {
    size_t count = self->atlas->mesh.vertex_count, corners = 3 * self->triangle_count;
    uint32_t *places = quarry_scratch_alloc(scratch, count, sizeof *places, job);
    self->sources = quarry_scratch_alloc(scratch, count, sizeof *self->sources, job);
    self->values = quarry_scratch_alloc(scratch, count, sizeof *self->values, job);
    self->indices = quarry_scratch_alloc(scratch, corners, sizeof *self->indices, job);
    if (!places || !self->sources || !self->values || !self->indices)
        return false;
    memcpy(self->indices, indices, corners * sizeof *indices);
    /* Each wall is a chart, and its rim stays where it meets the skin and the other walls. */
    if (self->is_shared && self->glb->compress)
        corners = meshopt_simplify(self->indices, indices, corners,
                                   (const float *)self->atlas->mesh.positions, count, sizeof(vec3s),
                                   0, WALL_ERROR, meshopt_SimplifyLockBorder, NULL);
    self->triangle_count = corners / 3;
    meshopt_optimizeVertexCacheStrip(self->indices, self->indices, corners, count);
    self->vertex_count = meshopt_optimizeVertexFetchRemap(places, self->indices, corners, count);
    meshopt_remapIndexBuffer(self->indices, self->indices, corners, places);
    for (uint32_t i = 0; i < count; i++)
        if (places[i] != QUARRY_NO_INDEX)
            self->sources[places[i]] = i;
    return true;
}

/* A shared wall becomes two primitives, which have one copy of what they have in common. */
static bool add_slice(slice *self, const uint32_t *indices, json_t *primitives, int material,
                      quarry_job *job) {
    const quarry_mesh *mesh = &self->atlas->mesh;
    int uv_bits = (int)log2f((float)self->atlas->size) + (self->is_shared ? 0 : 1);
    quarry_scratch scratch = {0};
    self->attributes = json_object();
    bool ok = order_slice(self, indices, &scratch, job) &&
              put_floats(self, "POSITION", (const float *)mesh->positions, 3, POSITION_BITS, job) &&
              put_floats(self, "TEXCOORD_0", (const float *)mesh->uvs, 2, uv_bits, job);
    for (int side = 0; ok && side <= self->is_shared; side++)
        ok = add_side(self, primitives, side, material, job);
    json_decref(self->attributes);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_write_atlas_mesh(quarry_glb *glb, const quarry_statue_atlas *atlas,
                             quarry_atlas_side side, const quarry_skeleton *skeleton,
                             size_t *triangles, quarry_job *job) {
    const char *name = side == QUARRY_ATLAS_OUTSIDE ? "outside" : "inside";
    json_t *item = json_pack("{s:s,s:[]}", "name", name, "primitives");
    int mesh = quarry_glb_add(glb, "meshes", item, job);
    const size_t starts[] = {0, atlas->first_shared, atlas->mesh.triangle_count};
    bool ok = mesh >= 0;
    for (int i = 0; ok && i < 2; i++) {
        slice part = {glb, atlas, skeleton, i == 1, .triangle_count = starts[i + 1] - starts[i]};
        ok = part.triangle_count == 0 || add_slice(&part, atlas->mesh.indices + 3 * starts[i],
                                                   json_object_get(item, "primitives"), side, job);
        *triangles += part.triangle_count << part.is_shared;
    }
    return ok && quarry_glb_add(glb, "nodes",
                                json_pack("{s:s,s:i,s:i}", "name", name, "mesh", mesh, "skin", 0),
                                job) >= 0;
}
