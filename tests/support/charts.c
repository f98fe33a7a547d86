#include "support/charts.h"

#include "support/check.h"

static double turn(vec2s a, vec2s b, vec2s c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static size_t mark_points(bool *marks, int size, const vec2s uv[3]) {
    vec2s low = glms_vec2_minv(uv[0], glms_vec2_minv(uv[1], uv[2]));
    vec2s high = glms_vec2_maxv(uv[0], glms_vec2_maxv(uv[1], uv[2]));
    size_t twice = 0;
    for (int y = quarry_max(low.y * size, 0); y < quarry_min(high.y * size + 1, size); y++) {
        for (int x = quarry_max(low.x * size, 0); x < quarry_min(high.x * size + 1, size); x++) {
            vec2s at = quarry_vec2((x + 0.37f) / size, (y + 0.61f) / size);
            if (turn(uv[0], uv[1], at) < 0 && turn(uv[1], uv[2], at) < 0 &&
                turn(uv[2], uv[0], at) < 0) {
                twice += marks[y * size + x];
                marks[y * size + x] = true;
            }
        }
    }
    return twice;
}

static double mean_stretch(const quarry_mesh *mesh) {
    double mean = 1.0;
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0.0, total = 0.0;
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            uint32_t a = mesh->indices[i], b = mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
            double length = glms_vec3_distance(mesh->positions[a], mesh->positions[b]);
            double ratio = glms_vec2_distance(mesh->uvs[a], mesh->uvs[b]) / length / mean;
            sum += length > 0.0 ? length * (pass == 0 ? ratio : fmax(ratio, 1.0 / ratio)) : 0.0;
            total += length;
        }
        mean = sum / total;
    }
    return mean;
}

chart_measures measure_charts(const quarry_mesh *mesh, int grid_size) {
    chart_measures measures = {.mean_stretch = mean_stretch(mesh)};
    bool *marks = test_calloc((size_t)grid_size * grid_size, sizeof *marks);
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        vec2s uv[3];
        for (int i = 0; i < 3; i++) {
            uv[i] = mesh->uvs[mesh->indices[3 * triangle + i]];
            measures.outside += !(uv[i].x >= 0 && uv[i].x <= 1 && uv[i].y >= 0 && uv[i].y <= 1);
        }
        /* v runs down, so an unmirrored triangle turns clockwise. */
        measures.mirrored += turn(uv[0], uv[1], uv[2]) > 1e-9;
        measures.overlaps += mark_points(marks, grid_size, uv);
    }
    test_free(marks);
    return measures;
}
