#include "geometry/mesh/annex.h"

#include "base/random.h"

const quarry_annex *quarry_annex_of(const quarry_mesh *mesh) {
    static const quarry_annex empty;
    return mesh->annex ? mesh->annex : &empty;
}

const char *quarry_next_comment(const quarry_annex *annex, const char *previous) {
    const char *first = (const char *)annex->comments.data;
    size_t place = previous ? (size_t)(previous - first) + strlen(previous) + 1 : 0;
    return place < annex->comments.size ? first + place : NULL;
}

uint32_t quarry_numbering_digest(const quarry_mesh *mesh) {
    uint32_t digest = (uint32_t)mesh->vertex_count;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        digest = quarry_hash(digest + mesh->indices[i] + 1);
    return digest | 1;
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
    for (int i = 0; i < QUARRY_PLY_PART_COUNT; i++)
        quarry_bytes_free(&annex->ply[i]);
    quarry_free(annex->far_positions);
    quarry_free(annex->line_points);
    quarry_free(annex->line_point_colors);
    quarry_free(annex->line_point_normals);
    quarry_free(annex->line_point_uvs);
    quarry_free(annex->line_point_tangents);
    quarry_free(annex->line_point_cavities);
    quarry_bytes_free(&annex->line_point_values);
    quarry_free(annex->line_point_vertices);
    quarry_free(annex->line_materials);
    quarry_free(annex->extras);
    quarry_free(annex->line_ends);
    quarry_free(annex->line_colors);
    quarry_free(annex->fixtures);
    quarry_bytes_free(&annex->comments);
    quarry_free(annex);
}
