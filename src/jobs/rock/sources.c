#include "jobs/rock/sources.h"

#include "formats/mesh/mesh_file.h"
#include "formats/texture_set/read.h"

#include <ctype.h>
#include <stdio.h>

/* In sizes of a blockout: nearer to the origin than this, floats hold its rock's detail. */
static const double NEAR = 1024;
static const double WIDEST_CELL = 1024; /* metres */

const quarry_option quarry_rock_shape_option[] = {
    {"shape", QUARRY_OPTION_PATH, offsetof(quarry_rock_sources, shape_path),
     .value_name = "BLOCKOUT", .help = "Turn this rough mesh, in metres, into the preset's stone."},
    {0},
};

const quarry_option quarry_rock_texture_set_option[] = {
    {"texture-set", QUARRY_OPTION_PATH, offsetof(quarry_rock_sources, texture_set_path),
     .value_name = "FOLDER|ZIP",
     .help = "A scanned stone to use in place of the preset's colours."},
    {0},
};

/* Engines act on names with a dash or a dollar sign in them, so only letters and digits are kept.
 */
static void take_stem(quarry_rock_sources *self) {
    const char *end = quarry_path_extension(self->shape_path);
    size_t length = 0;
    for (const char *at = quarry_path_name(self->shape_path);
         at < end && *at && length + 1 < sizeof self->stem; at++)
        if ((*at & 0x80) == 0 && isalnum(*at))
            self->stem[length++] = *at;
    if (length == 0)
        snprintf(self->stem, sizeof self->stem, "shape");
}

/* Beds and joints follow the coordinates, so neighbours must be measured from one point: the middle
 * of their cell in a coarse grid. */
static void settle_origin(quarry_rock_sources *self, quarry_point stated) {
    quarry_mesh *mesh = &self->blockout;
    if (quarry_is_zero_point(stated))
        return;
    double reach = NEAR * glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)));
    double cell = WIDEST_CELL, *xyz = stated.xyz;
    while (cell > reach)
        cell /= 2;
    bool is_far = xyz[0] * xyz[0] + xyz[1] * xyz[1] + xyz[2] * xyz[2] > reach * reach;
    for (int axis = 0; is_far && axis < 3; axis++)
        self->origin.xyz[axis] = round(xyz[axis] / cell) * cell + 0.0;
    for (vec3s *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++) {
        quarry_point point = quarry_point_at(stated, *at);
        *at = quarry_from_origin(&point, self->origin);
    }
}

static bool read_blockout(quarry_rock_sources *self, quarry_job *job) {
    quarry_mesh *mesh = &self->blockout;
    quarry_point origin;
    if (!quarry_mesh_read_local(mesh, &origin, self->shape_path, job))
        return false;
    if (quarry_ends_with(self->shape_path, ".stl")) {
        quarry_note(job, "Took the blockout's Z as up, as is usual in STL");
        for (vec3s *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++)
            *at = quarry_vec3(at->x, at->z, -at->y);
        origin = (quarry_point){{origin.xyz[0], origin.xyz[2], -origin.xyz[1]}};
    }
    settle_origin(self, origin);
    self->view = (quarry_mesh_view){mesh->vertex_count, mesh->triangle_count, mesh->indices,
                                    .positions = mesh->positions->raw};
    take_stem(self);
    return true;
}

static quarry_picture picture_of(const quarry_image *image) {
    return (quarry_picture){image->width, image->height, (const uint8_t *)image->pixels};
}

static bool read_scan(quarry_rock_sources *self, quarry_job *job) {
    quarry_texture_set *maps = &self->maps;
    if (!quarry_texture_set_read(maps, self->texture_set_path, job) ||
        (maps->roughness.values && !quarry_image_create(&self->roughness, maps->roughness.width,
                                                        maps->roughness.height, job)))
        return false;
    for (size_t i = 0; i < quarry_image_area(&self->roughness); i++)
        self->roughness.pixels[i].g = quarry_to_byte(maps->roughness.values[i]);
    for (size_t i = 0;
         maps->normals == QUARRY_NORMALS_DIRECTX && i < quarry_image_area(&maps->normal); i++)
        maps->normal.pixels[i].g ^= UINT8_MAX;
    self->scan = (quarry_rock_scan){picture_of(&maps->color), picture_of(&maps->normal),
                                    picture_of(&self->roughness)};
    return true;
}

bool quarry_rock_sources_read(quarry_rock_sources *sources, quarry_rock_def *def, quarry_job *job) {
    def->shape = sources->shape_path ? &sources->view : def->shape;
    def->texture_set = sources->texture_set_path ? &sources->scan : def->texture_set;
    return (!sources->shape_path || read_blockout(sources, job)) &&
           (!sources->texture_set_path || read_scan(sources, job));
}

void quarry_rock_sources_release(quarry_rock_sources *sources) {
    quarry_mesh_release(&sources->blockout);
    quarry_texture_set_release(&sources->maps);
    quarry_image_free(&sources->roughness);
}
