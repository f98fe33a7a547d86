#include "geometry/clean/clean.h"

#include <string.h>

#define ADD(member) sum->member += part->member

void quarry_add_report(quarry_clean_report *sum, const quarry_clean_report *part) {
    if (sum->triangles_before == 0 || (sum->passed && !part->passed)) {
        sum->passed = part->passed;
        memcpy(sum->fault, part->fault, sizeof sum->fault);
    }
    ADD(triangles_before);
    ADD(triangles_after);
    ADD(degenerate_triangles);
    ADD(inner_triangles);
    ADD(flipped_triangles);
    ADD(floaters);
    ADD(floater_triangles);
    ADD(stitched_edges);
    ADD(holes);
    ADD(patch_triangles);
    ADD(thickened_sheets);
    ADD(united_crossings);
    ADD(voids);
    ADD(parts);
    ADD(area_before);
    ADD(inner_area);
    ADD(floater_area);
    ADD(patch_area);
    ADD(volume_before);
    ADD(volume_after);
    ADD(crossings);
    sum->capped |= part->capped;
    sum->remeshed |= part->remeshed;
    sum->thin_share = fmax(sum->thin_share, part->thin_share);
    sum->lost_share = fmax(sum->lost_share, part->lost_share);
    sum->hidden_share = fmax(sum->hidden_share, part->hidden_share);
}

void quarry_warn_of_fault(const quarry_clean_report *report, quarry_job *job) {
    if (!report->passed)
        quarry_warn(job, "the mesh could not be cleaned fully: %s", report->fault);
}
