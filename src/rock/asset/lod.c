#include "rock/asset/lod.h"

#include <meshoptimizer.h>

/* A skin's vertex has a slot for each of the three charts that it might be in. */
static uint32_t slot_of(uint32_t vertex, int chart) {
    return 3 * vertex + (uint32_t)chart / 2;
}

static void fill_vertices(quarry_mesh *lod, const uint32_t *vertex_of_slot, const quarry_skin *skin,
                          const quarry_atlas *atlas) {
    for (size_t corner = 0; corner < 3 * skin->mesh.triangle_count; corner++) {
        uint32_t from = skin->mesh.indices[corner];
        int chart = quarry_skin_chart(skin, corner / 3);
        uint32_t to = vertex_of_slot[slot_of(from, chart)];
        lod->positions[to] = skin->mesh.positions[from];
        lod->normals[to] = skin->mesh.normals[from];
        lod->uvs[to] = quarry_atlas_uv(atlas, chart, skin->vertices[from].uvs[chart / 2]);
    }
}

bool quarry_lod_from_skin(quarry_mesh *lod, const quarry_skin *skin, const quarry_atlas *atlas,
                          quarry_job *job) {
    size_t corner_count = 3 * skin->mesh.triangle_count, slot_count = 3 * skin->mesh.vertex_count;
    uint32_t *slots = quarry_alloc(corner_count, sizeof *slots, job);
    uint32_t *vertex_of_slot = quarry_alloc(slot_count, sizeof *vertex_of_slot, job);
    bool ok = slots && vertex_of_slot;
    if (ok) {
        for (size_t corner = 0; corner < corner_count; corner++)
            slots[corner] =
                slot_of(skin->mesh.indices[corner], quarry_skin_chart(skin, corner / 3));
        meshopt_optimizeVertexCache(slots, slots, corner_count, slot_count);
        size_t count =
            meshopt_optimizeVertexFetchRemap(vertex_of_slot, slots, corner_count, slot_count);
        ok = quarry_mesh_create(lod, count, skin->mesh.triangle_count, job);
    }
    if (ok) {
        lod->normals = quarry_alloc(lod->vertex_count, sizeof *lod->normals, job);
        lod->uvs = quarry_alloc(lod->vertex_count, sizeof *lod->uvs, job);
        ok = lod->normals && lod->uvs;
    }
    if (ok) {
        meshopt_remapIndexBuffer(lod->indices, slots, corner_count, vertex_of_slot);
        fill_vertices(lod, vertex_of_slot, skin, atlas);
    }
    quarry_free(slots);
    quarry_free(vertex_of_slot);
    return ok;
}
