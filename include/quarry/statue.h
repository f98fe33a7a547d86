/* A figure becomes a cracked marble statue. */
#ifndef QUARRY_STATUE_H
#define QUARRY_STATUE_H

#include <quarry/axis.h>
#include <quarry/job.h>
#include <quarry/look.h>
#include <quarry/particles.h>
#include <quarry/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_cracks {
    QUARRY_CRACKS_AUTO = -1, /* traced if there is a concept or masks, else fractures */
    QUARRY_CRACKS_TRACED,
    QUARRY_CRACKS_FRACTURES,
    QUARRY_CRACKS_SCAN,
    QUARRY_CRACKS_CELLS,
    QUARRY_CRACKS_NONE,
} quarry_cracks;

typedef enum quarry_inlay {
    QUARRY_INLAY_OBSIDIAN,
    QUARRY_INLAY_GOLD,
    QUARRY_INLAY_KINTSUGI,
    QUARRY_INLAY_EMBER,
} quarry_inlay;

typedef enum quarry_stone_kind {
    QUARRY_STONE_WHITE,
    QUARRY_STONE_BLACK,
    QUARRY_STONE_GREEN,
    QUARRY_STONE_BRONZE,
    QUARRY_STONE_SANDSTONE,
} quarry_stone_kind;

typedef enum quarry_pose {
    QUARRY_POSE_CALM, /* arms that a skeleton holds in a T- or A-pose are lowered */
    QUARRY_POSE_FILE,
} quarry_pose;

/* Where a normal map's green points: up in OpenGL's style, down in DirectX's. */
typedef enum quarry_normal_style {
    QUARRY_NORMALS_AUTO = -1,
    QUARRY_NORMALS_OPENGL,
    QUARRY_NORMALS_DIRECTX,
} quarry_normal_style;

/* The members are the flags of `quarry statue`, which the reference describes. */
typedef struct quarry_statue_def {

    /* The figure. */
    quarry_text_list without;
    quarry_pose pose;
    quarry_axis up, front;
    quarry_numbers rotate;
    const char *cut;
    bool no_clean;
    bool rigid;
    float turn;
    bool hollow_eyes;
    quarry_text_list fair;
    int triangles;

    /* Landmarks that overrule those found: a height alone, or x, y and z. */
    quarry_numbers chest, collarbones, chin, neck_pivot;
    float neck_radius;

    /* The surface. */
    uint32_t seed;
    quarry_cracks cracks;
    quarry_stone_kind stone;
    quarry_inlay inlay;
    quarry_numbers stone_color;
    quarry_numbers inlay_color;
    uint32_t particles; /* bits of quarry_particles */

    /* How it is broken. */
    float wear;
    quarry_text_list wounds, crack_lines, spared;
    int pieces;
    float damage;

    /* The light, and where the camera rests. */
    quarry_look_def look;
    float orbit, zoom;
    quarry_numbers center;

    /* Pictures to take the surface from: paths, or NULL. */
    const char *concept_art;
    const char *masks;
    const char *marble;

    /* How those pictures are read. */
    quarry_normal_style scan_normals;
    int scan_size;
    quarry_numbers align;
    quarry_text_list exclude;
} quarry_statue_def;

/* Full. */
QUARRY_API quarry_statue_def quarry_default_statue_def(void);

/* Full. Leaves `figure` as it is. */
QUARRY_API quarry_scene *quarry_statue(const quarry_mesh *figure, const quarry_statue_def *def,
                                       quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
