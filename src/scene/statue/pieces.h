/* The pieces of a statue, and where each is at a given damage and time.
 *
 * The first mesh is the skin. The others are walls, each stored once for the two pieces that it
 * parts: it faces away from its own piece, and is drawn again, turned over, for the other. */
#pragma once

#include "scene/scene.h"

enum {
    QUARRY_NO_PIECE = UINT16_MAX, /* beyond the wall of a wound */
    QUARRY_MOST_PIECES = 2048,
    /* The control points of a path, which is a quadratic B-spline over the damage. */
    QUARRY_PATH_POINTS = 12,
};

/* The lists hold thousandths, as whole numbers, which take less room in the file. */
#define QUARRY_PIECES "pieces.list"
#define QUARRY_PIECE_PATHS "pieces.paths"
/* The share of its size that each piece loses once it is loose, which keeps air between them. */
#define QUARRY_PIECE_EROSION "pieces.erosion"
#define QUARRY_PIECE_UNIT 0.001f

typedef struct {
    vec3s pivot;
    float radius;
    vec3s axis;
    float head;     /* the mean of its head weight */
    float own_dark; /* the share of its skin's occlusion that it casts itself */
    float leaves;   /* the damage at which it starts to move */
} quarry_stored_piece;

/* A view of a scene's numbers. Each point of a path is an offset and an angle in radians. */
typedef struct {
    size_t count;
    const quarry_stored_piece *pieces;
    const vec4s *paths;
    const float *erosion; /* or NULL */
} quarry_statue_pieces;

/* A count of 0 for a statue that does not break. */
quarry_statue_pieces quarry_statue_pieces_of(const quarry_scene *scene);

/* In the figure at rest, before the rig poses it: the piece turns and shrinks about its pivot, then
 * shifts. */
typedef struct {
    vec3s pivot, offset;
    versors turn;
    float shrink;  /* its scale is 1 less this */
    float loose;   /* from 0, in its place, to 1, well clear of it */
    float opening; /* 1 while it comes away, and less before and after */
} quarry_piece_pose;

/* Without the drift. */
quarry_piece_pose quarry_piece_on_path(const quarry_statue_pieces *pieces, size_t number,
                                       float damage);

/* The drift repeats after QUARRY_CYCLE_SECONDS. */
quarry_piece_pose quarry_piece_at(const quarry_statue_pieces *pieces, size_t number, float damage,
                                  float seconds);

/* How much of its erosion a piece has undergone. */
static inline float quarry_eroded_share(float leaves, float damage) {
    return glm_smoothstep(leaves, glm_min(leaves + 0.45f, 1.01f), damage);
}

/* The damage that control point `point` of a path stands for. */
static inline float quarry_path_damage(int point) {
    return glm_clamp_zo(((float)point - 0.5f) / (QUARRY_PATH_POINTS - 2));
}

/* A quarry_piece_vertex on the skin holds the distance to the nearest crack, that crack's half
 * width at a damage of 0, and the piece beyond it. On a wall the distance is that into the core.
 * Each length is a number of steps from QUARRY_LENGTH_ZERO. */
#define QUARRY_DISTANCE_STEP 0.0002f
#define QUARRY_WIDTH_STEP 0.0001f
#define QUARRY_CORE_STEP 0.001f
#define QUARRY_LENGTH_ZERO 64

static inline float quarry_piece_length(uint16_t steps, float step) {
    return ((float)steps - QUARRY_LENGTH_ZERO) * step;
}

/* How much wider a crack grows on each side, from a damage of 0 to 1. */
#define QUARRY_CRACK_GROWTH 0.003f
