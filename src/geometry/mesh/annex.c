#include "geometry/mesh/annex.h"

const quarry_annex *quarry_annex_of(const quarry_mesh *mesh) {
    static const quarry_annex empty;
    return mesh->annex ? mesh->annex : &empty;
}

void quarry_annex_free(quarry_annex *annex) {
    if (!annex)
        return;
    quarry_free(annex->credit);
    quarry_free(annex->remainders);
    quarry_mesh_release(
        &(quarry_mesh){.texture_count = annex->texture_count, .textures = annex->textures});
    quarry_bytes_free(&annex->names);
    quarry_free(annex->parts);
    quarry_free(annex->triangle_parts);
    for (size_t i = 0; i < annex->property_count; i++)
        quarry_free(annex->properties[i].values);
    quarry_free(annex->properties);
    quarry_free(annex->line_points);
    quarry_free(annex->line_ends);
    quarry_free(annex);
}
