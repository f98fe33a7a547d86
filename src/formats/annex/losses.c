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

    if (annex->lacks_ply_data)
        quarry_warn(job,
                    "%s goes without the input's further lists, and its elements besides vertices, "
                    "faces and edges",
                    output);

    char names[200] = "";
    for (size_t i = 0; i < annex->property_count; i++) {
        const quarry_property *property = &annex->properties[i];
        size_t length = strlen(names);
        if (losses & (property->is_per_triangle ? QUARRY_LOST_FACE_PROPERTIES
                                                : QUARRY_LOST_VERTEX_PROPERTIES))
            snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                     property->name);
    }
    if (names[0])
        quarry_warn(job, "%s goes without the input's further properties: %s", output, names);
}
