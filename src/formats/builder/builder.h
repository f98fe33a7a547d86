/* A mesh as files describe one: polygons whose corners may each have their own attributes, in
 * double precision. Every reader fills a builder, so that checking and repairing are done once. */
#pragma once

#include "formats/builder/point.h"
#include "formats/builder/selection.h"
#include "formats/common/bad_file.h"
#include "formats/common/limits.h"
#include "geometry/mesh/mesh.h"

#include <jansson.h>

typedef enum {
    QUARRY_POINTS,   /* quarry_point */
    QUARRY_UVS,      /* vec2s, as in glTF */
    QUARRY_NORMALS,  /* vec3s, of any length */
    QUARRY_COLORS,   /* vec4s, sRGB from 0 to 1 or, throughout a file, to 255 */
    QUARRY_TANGENTS, /* vec4s */
    QUARRY_CAVITIES, /* float */
    /* The same for the points of lines, in a mesh that may have none. */
    QUARRY_LINE_COLORS,
    QUARRY_LINE_NORMALS,
    QUARRY_LINE_UVS,
    QUARRY_LINE_TANGENTS,
    QUARRY_LINE_CAVITIES,
    QUARRY_CHANNEL_COUNT,
} quarry_channel_kind;

extern const size_t quarry_channel_sizes[QUARRY_CHANNEL_COUNT];

/* Without `corners`, value i belongs to point i. Whatever has no value gets a default. */
typedef struct {
    void *values;
    size_t count, capacity;
    uint32_t *corners; /* three a triangle, into the values, or QUARRY_NO_INDEX */
    size_t corner_count, corner_capacity;
} quarry_channel;

/* Triangles from `first` on: a polygon's fan and its corner count, or a material or part. */
typedef struct {
    uint32_t first, value;
} quarry_triangle_run;

typedef struct {
    quarry_triangle_run *items;
    size_t count, capacity;
} quarry_triangle_runs;

bool quarry_add_run(quarry_triangle_runs *runs, size_t first, size_t value, quarry_job *job);

/* Starts as {0}. */
typedef struct {
    quarry_channel channels[QUARRY_CHANNEL_COUNT];
    quarry_triangle_runs polygons, material_runs;
    quarry_mesh appearance; /* holds the materials, the textures and the annex alone */
    size_t material_capacity, texture_capacity, texture_bytes;
    bool keeps_foreign_textures; /* else they cost a warning */
    bool shares_no_points;       /* equal points are to be joined */
    quarry_selection *selection; /* NULL: the whole file is read */

    /* See annex_builder.h. */
    bool keeps_annex;
    json_t *asset; /* a glTF's, for the credit */
    json_t *remainders, *part_numbers;
    quarry_triangle_runs part_runs;
    int ply_color_type; /* if a PLY's colours have more than 8 bits */
    bool needs_tangents;
    bool has_values_of_ends; /* the lines' own channels have two values a line, not one a point */
    size_t line_color_count, line_color_capacity, line_material_count, line_material_capacity;
    size_t part_capacity, line_capacity, property_capacity, property_bytes;
} quarry_builder;

static inline bool quarry_builder_wants_textures(const quarry_builder *builder) {
    return !builder->selection || !builder->selection->is_figure;
}

static inline size_t quarry_builder_triangles(const quarry_builder *builder) {
    return builder->channels[QUARRY_POINTS].corner_count / 3;
}

/* Fails with QUARRY_TOO_LARGE if a mesh of this size would be past the limits. */
bool quarry_check_mesh_size(double vertex_count, double triangle_count, quarry_job *job);

bool quarry_fail_point_cloud(size_t point_count, quarry_job *job);

/* Takes a number of corners, or an index, that a file states. */
bool quarry_check_corner_count(double count, quarry_job *job);
static inline bool quarry_is_index(double value) {
    return value >= 0 && value < QUARRY_NO_INDEX && value == (uint32_t)value;
}

/* Takes memory ahead, for a reader that knows its counts. */
bool quarry_builder_expect(quarry_builder *builder, size_t point_count, size_t triangle_count,
                           quarry_job *job);

/* Appends values and returns the first, or NULL. Colours start white, and the rest zero. */
void *quarry_builder_add(quarry_builder *builder, quarry_channel_kind kind, size_t count,
                         quarry_job *job);

/* The same for values that belong to the last `count` points. */
void *quarry_builder_add_at_points(quarry_builder *builder, quarry_channel_kind kind, size_t count,
                                   quarry_job *job);

/* Gives the last point a value, of which `numbers` are the first `count` floats. */
bool quarry_builder_set_last(quarry_builder *builder, quarry_channel_kind kind,
                             const double *numbers, int count, quarry_job *job);

/* The points need not exist yet. A face of fewer than three is passed over. */
bool quarry_builder_add_face(quarry_builder *builder, const uint32_t *points, size_t count,
                             quarry_job *job);

/* Gives each corner of the face that was added last a value of a channel. */
bool quarry_builder_set_corners(quarry_builder *builder, quarry_channel_kind kind,
                                const uint32_t *values, size_t count, quarry_job *job);

/* Gives the last face, which has `count` corners, one colour. */
bool quarry_builder_color_face(quarry_builder *builder, vec4s color, size_t count, quarry_job *job);

/* Appends a default material and returns it, or NULL. */
quarry_material *quarry_builder_add_material(quarry_builder *builder, quarry_span name,
                                             quarry_job *job);

/* Faces from now on have this material, or with QUARRY_NO_INDEX none. */
bool quarry_builder_use_material(quarry_builder *builder, uint32_t material, quarry_job *job);

/* The one that was used last. */
static inline uint32_t quarry_builder_material(const quarry_builder *builder) {
    return builder->material_runs.items[builder->material_runs.count - 1].value;
}

/* Takes what an attempt to read a texture gave, and sets `index`. A texture that is missing
 * costs a warning and gives QUARRY_NO_INDEX: the shape is still worth having. */
bool quarry_builder_add_texture(quarry_builder *builder, bool was_read, quarry_bytes *encoded,
                                quarry_span name, uint32_t *index, quarry_job *job);

/* The same for a file that the model names. */
bool quarry_builder_read_texture(quarry_builder *builder, const char *folder, quarry_span name,
                                 uint32_t *index, quarry_job *job);

/* Redoes the fans of polygons that are not convex. Every corner's point must exist. */
bool quarry_builder_triangulate(quarry_builder *builder, quarry_job *job);

/* Makes the mesh that quarry_mesh_read promises. With an `origin`, as quarry_mesh_read_local. */
bool quarry_builder_finish(quarry_builder *builder, quarry_mesh *mesh, quarry_point *origin,
                           quarry_job *job);

/* Then, for a builder with a selection, completes the skeleton in its hints. */
bool quarry_builder_finish_skeleton(const quarry_builder *builder, quarry_point origin,
                                    quarry_job *job);

void quarry_builder_release(quarry_builder *builder);
