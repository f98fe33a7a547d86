#include "statue/views/volume.h"

#include "geometry/mesh/axis.h"

enum {
    /* A whole figure's neck is then at least ten cells wide. */
    MOST_CELLS_ACROSS = 224,
    MOST_CELLS = 600000,
    /* Empty layers all round, so that neighbours are read with no test. */
    BORDER = 2,
    MAP_SIZE = 256,
};

static void lay_out(quarry_volume *volume) {
    vec3s sides = quarry_box_size(volume->box);
    volume->spacing = glm_max(glms_vec3_max(sides) / MOST_CELLS_ACROSS,
                              cbrtf(sides.x * sides.y * sides.z / MOST_CELLS));
    for (int axis = 0, stride = 1; axis < 3; stride *= volume->size[axis++]) {
        volume->size[axis] = (int)(sides.raw[axis] / volume->spacing + 0.5f) + 2 * BORDER;
        volume->stride[axis] = stride;
        volume->origin.raw[axis] = quarry_box_centre(volume->box).raw[axis] -
                                   0.5f * volume->spacing * (float)(volume->size[axis] - 1);
    }
}

/* Seen from two of the six sides, a point is outside. The inside of a bust that is open below is
 * seen from one. */
static bool is_inside(const quarry_volume *volume, vec3s point) {
    int views = 0;
    for (int axis = 0; axis < 3 && views < 2; axis++) {
        const quarry_depth_map *map = &volume->maps[axis];
        if (point.raw[axis] < volume->box.min.raw[axis] ||
            point.raw[axis] > volume->box.max.raw[axis])
            return false;
        vec3s pixel = quarry_depth_pixel(map, point);
        int x = (int)(pixel.x + 0.5f), y = (int)(pixel.y + 0.5f);
        views +=
            (pixel.z > quarry_depth_near(map, x, y)) + (-pixel.z > quarry_depth_far(map, x, y));
    }
    return views < 2;
}

/* One pass of Saito and Toriwaki's transform, on squared distances in cells. The empty border ends
 * each search. */
static void transform_along(float *to, const float *from, int count, int stride) {
    for (int cell = 0; cell < count; cell++) {
        float least = from[cell];
        for (int step = 1; (float)(step * step) < least; step++) {
            float other = glm_min(from[cell - step * stride], from[cell + step * stride]);
            least = glm_min(least, other + (float)(step * step));
        }
        to[cell] = least;
    }
}

static void measure(quarry_volume *volume, float *spare) {
    int count = quarry_volume_cells(volume), inside = 0;
    volume->centroid = quarry_box_centre(volume->box);
    for (int cell = 0; cell < count; cell++) {
        vec3s centre = quarry_volume_centre(volume, cell);
        spare[cell] = is_inside(volume, centre) ? INFINITY : 0.0f;
        if (spare[cell] > 0.0f)
            volume->centroid = glms_vec3_lerp(volume->centroid, centre, 1.0f / (float)++inside);
    }
    transform_along(volume->radii, spare, count, volume->stride[0]);
    transform_along(spare, volume->radii, count, volume->stride[1]);
    transform_along(volume->radii, spare, count, volume->stride[2]);
    /* The nearest empty cell's centre lies a little beyond the surface. */
    for (int cell = 0; cell < count; cell++)
        volume->radii[cell] = volume->spacing * glm_max(sqrtf(volume->radii[cell]) - 0.2f, 0.0f);
}

bool quarry_volume_create(quarry_volume *volume, const quarry_mesh *mesh, quarry_job *job) {
    *volume = (quarry_volume){.box = quarry_mesh_bounds(mesh)};
    for (int axis = 0; axis < 3; axis++) {
        quarry_view view = quarry_depth_view(volume->box, quarry_axis_vector(axis),
                                             quarry_axis_vector((axis + 1) % 3), MAP_SIZE);
        if (!quarry_depth_map_draw(&volume->maps[axis], mesh, view, job))
            return false;
    }
    lay_out(volume);
    size_t count = (size_t)quarry_volume_cells(volume);
    volume->radii = quarry_alloc(count, sizeof *volume->radii, job);
    float *spare = quarry_alloc(count, sizeof *spare, job);
    bool ok = volume->radii && spare;
    if (ok)
        measure(volume, spare);
    quarry_free(spare);
    return ok;
}

void quarry_volume_release(quarry_volume *volume) {
    for (int axis = 0; axis < 3; axis++)
        quarry_depth_map_release(&volume->maps[axis]);
    quarry_free(volume->radii);
    *volume = (quarry_volume){0};
}

vec3s quarry_volume_centre(const quarry_volume *volume, int cell) {
    vec3s centre = volume->origin;
    for (int axis = 0; axis < 3; cell /= volume->size[axis++])
        centre.raw[axis] += volume->spacing * (float)(cell % volume->size[axis]);
    return centre;
}

float quarry_volume_radius(const quarry_volume *volume, vec3s point) {
    int cell = 0;
    float shares[3];
    for (int axis = 0; axis < 3; axis++) {
        float along = (point.raw[axis] - volume->origin.raw[axis]) / volume->spacing;
        if (!(along >= 0.0f && along < (float)(volume->size[axis] - 1)))
            return 0.0f;
        cell += (int)along * volume->stride[axis];
        shares[axis] = along - (float)(int)along;
    }
    float rows[4];
    for (int i = 0; i < 4; i++) {
        const float *row =
            &volume->radii[cell + i % 2 * volume->stride[1] + i / 2 * volume->stride[2]];
        rows[i] = glm_lerp(row[0], row[1], shares[0]);
    }
    return glm_lerp(glm_lerp(rows[0], rows[1], shares[1]), glm_lerp(rows[2], rows[3], shares[1]),
                    shares[2]);
}

float quarry_volume_level(const quarry_volume *volume, vec3s point, vec3s up) {
    float height = glms_vec3_dot(quarry_box_size(volume->box), glms_vec3_abs(up));
    return 0.5f + glms_vec3_dot(glms_vec3_sub(point, quarry_box_centre(volume->box)), up) / height;
}
