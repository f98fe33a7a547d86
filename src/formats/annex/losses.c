#include "formats/annex/losses.h"

#include <stdio.h>

void quarry_warn_of_losses(const quarry_mesh *mesh, int losses, const char *output,
                           quarry_job *job) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    if (losses & QUARRY_LOST_CREDIT && annex->credit)
        quarry_warn(job, "%s goes without the input's copyright and credits", output);
    if (losses & QUARRY_LOST_PARTS && annex->part_count > 1)
        quarry_warn(job, "%s goes without the input's division into named objects", output);
    if (losses & QUARRY_LOST_LINES && annex->line_count > 0)
        quarry_warn(job, "%s goes without the input's points and lines", output);

    if (losses & QUARRY_LOST_COMMENTS && annex->comments.size > 0)
        quarry_warn(job, "%s goes without the input's comments", output);
    if (losses & QUARRY_LOST_EXTRAS && annex->extras)
        quarry_warn(job, "%s goes without the extras of the input's asset and scene", output);
    if (annex->lacks_data || (losses & QUARRY_LOST_PLY_PROPERTIES && annex->has_ply_data))
        quarry_warn(job, "%s goes without some of the input's data besides vertices and faces",
                    output);

    char names[200] = "";
    for (size_t i = 0; i < annex->property_count; i++) {
        const quarry_property *property = &annex->properties[i];
        size_t length = strlen(names);
        if (!property->is_fine_color &&
            losses & (property->is_per_triangle || property->ply_count_type
                          ? QUARRY_LOST_PLY_PROPERTIES
                          : QUARRY_LOST_VERTEX_PROPERTIES))
            snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                     property->name);
    }
    if (names[0])
        quarry_warn(job, "%s goes without the input's further properties: %s", output, names);
}
