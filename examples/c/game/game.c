/* Builds a rock in memory and breaks it, as a game would for its own renderer and physics. */
#include <quarry/quarry.h>

#include <stdio.h>

int main(void) {
    quarry_rock_def def = quarry_default_rock_def();
    def.seed = 7;
    quarry_asset_def asset = quarry_default_asset_def();
    asset.triangles = 1000;
    asset.texture = 256;

    quarry_job job = quarry_default_job();
    quarry_rock *rock = quarry_rock_build(&def, &asset, &job);
    if (!rock) {
        fprintf(stderr, "%s\n", job.message);
        return 1;
    }
    for (int level = 0; level < asset.lods; level++) {
        quarry_mesh_view lod = quarry_mesh_get_view(quarry_rock_lod(rock, level));
        printf("LOD %d: %zu triangles, within %.3f m\n", level, lod.triangle_count,
               quarry_rock_lod_error(rock, level));
    }
    const quarry_picture *color = quarry_rock_map(rock, QUARRY_ROCK_COLOR);
    printf("Colour: %d by %d pixels\n", color->width, color->height);
    printf("Collider: %zu corners\n",
           quarry_mesh_get_view(quarry_rock_collider(rock)).vertex_count);

    quarry_shatter_def blow = quarry_default_shatter_def();
    blow.pieces = 5;
    quarry_pieces *pieces = quarry_shatter(quarry_rock_lod(rock, 0), &blow, &job);
    if (!pieces)
        fprintf(stderr, "%s\n", job.message);
    for (size_t i = 0; i < quarry_pieces_count(pieces); i++) {
        quarry_piece_view piece = quarry_pieces_get(pieces, i);
        printf("Piece %zu: %.3f cubic metres, %zu neighbours\n", i, piece.volume,
               piece.neighbour_count);
    }
    quarry_pieces_free(pieces);
    quarry_rock_free(rock);
    return job.status != QUARRY_OK;
}
