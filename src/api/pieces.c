/* The public calls that shatter any mesh and save the pieces. */
#include "api/rock/pieces.h"

#include "api/rock/boundary.h"
#include "formats/pieces/piece_files.h"
#include "jobs/shatter/shatter_file.h"

static bool shatter_any(quarry_pieces *pieces, quarry_mesh *mesh, const quarry_mesh *original,
                        const quarry_shatter_def *def, quarry_job *job) {
    quarry_shatter_report report;
    return quarry_shatter_mesh(pieces, &report, mesh, original, quarry_origin_of(original), def,
                               job);
}

quarry_pieces *quarry_shatter(const quarry_mesh *mesh, const quarry_shatter_def *def,
                              quarry_job *job) {
    return quarry_shatter_with(shatter_any, mesh, def, job);
}

bool quarry_pieces_save(const quarry_pieces *pieces, const char *path, quarry_job *job) {
    return quarry_begin(pieces, "set of pieces", job) && quarry_begin(path, "path", job) &&
           quarry_check_pieces_output(path, pieces->engine, job) &&
           quarry_pieces_write(pieces, quarry_origin_of(&pieces->source), path, job);
}
