/* What is drawn, as plain data: meshes, named pictures and named lists of numbers. The makers, the
 * file reader and the web element all fill a scene through these calls, so none of the readers
 * knows what a statue or a meadow is. A scene starts as {0}. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"

enum {
    QUARRY_SCENE_NAME_SIZE = 40
};

typedef enum {
    QUARRY_SCENE_STATUE,
    QUARRY_SCENE_MEADOW,
    QUARRY_SCENE_MODEL, /* a plain mesh, shown with its own textures; never stored */
} quarry_scene_kind;

/* What a vertex of a broken statue belongs to, as scene/statue/pieces.h describes. */
typedef struct {
    uint16_t own, other, distance, width;
} quarry_piece_vertex;

typedef struct {
    size_t vertex_count, triangle_count;
    vec3s *positions; /* in the scene's frame */
    vec3s *normals;
    quarry_rgba *shade; /* baked values, whose meaning the scene's kind gives */
    uint32_t *indices;
    vec2s *uvs; /* models alone have these two, and may lack them */
    vec4s *tangents;
    quarry_piece_vertex *pieces; /* a broken statue's alone */
    bool is_late;                /* not needed for the first frame, and so stored last */
} quarry_scene_mesh;

typedef struct {
    char name[QUARRY_SCENE_NAME_SIZE];
    quarry_image image; /* opaque in stored scenes: browsers round colour under alpha */
    bool exact;         /* a mask or a field, which must be stored without loss */
} quarry_scene_image;

typedef struct {
    char name[QUARRY_SCENE_NAME_SIZE]; /* dots part the levels: "landmarks.chin" */
    size_t count;
    float *values;
} quarry_scene_numbers;

typedef struct quarry_scene {
    quarry_scene_kind kind;
    quarry_scene_mesh *meshes;
    size_t mesh_count, mesh_capacity;
    quarry_scene_image *images;
    size_t image_count, image_capacity;
    quarry_scene_numbers *numbers;
    size_t numbers_count, numbers_capacity;
    char *recipe; /* owned JSON text of the options that made the scene, or NULL */
    char *credit; /* the owned credit of the model that it was made from, as JSON, or NULL */
} quarry_scene;

/* Each of these three returns zeroed room for the caller to fill, or NULL. A name that is already
 * there is replaced. The returned mesh and image move when another is added; their arrays don't. */
quarry_scene_mesh *quarry_scene_add_mesh(quarry_scene *scene, size_t vertex_count,
                                         size_t triangle_count, quarry_job *job);
quarry_scene_image *quarry_scene_add_image(quarry_scene *scene, const char *name, int width,
                                           int height, quarry_job *job);
float *quarry_scene_add_numbers(quarry_scene *scene, const char *name, size_t count,
                                quarry_job *job);

bool quarry_scene_mesh_add_pieces(quarry_scene_mesh *mesh, quarry_job *job);

/* NULL if the scene has none of that name. */
const quarry_image *quarry_scene_find_image(const quarry_scene *scene, const char *name);
const quarry_scene_numbers *quarry_scene_find_numbers(const quarry_scene *scene, const char *name);

/* Ties a name to `count` floats in a struct. A table ends with an entry of no name. */
typedef struct {
    const char *name;
    size_t offset, count;
} quarry_scene_binding;

/* Members that the scene lacks, or holds with another count, keep their values. */
void quarry_scene_get(const quarry_scene *scene, const quarry_scene_binding *table, void *members);
bool quarry_scene_put(quarry_scene *scene, const quarry_scene_binding *table, const void *members,
                      quarry_job *job);

/* Fails unless every index names a vertex and every number is finite. */
bool quarry_scene_check(const quarry_scene *scene, quarry_job *job);

/* Frees what the scene owns, and leaves it as {0}. */
void quarry_scene_release(quarry_scene *scene);
