/* A mesh while it is being cleaned: what the steps in *.c share. */
#pragma once

#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"

#include <quarry/clean.h>

typedef struct {
    uint8_t front, back; /* the shares of rays that escape from each side, in 255ths */
    bool flipped;
    bool beside_cut; /* an inner triangle next to it was removed */
    bool on_sheet;   /* its piece can't be patched, and is to be thickened */
    bool on_hollow;  /* its piece is a vase or an empty cloak, and is to be thickened too */
    bool lined;      /* it gets a back, and the patch that closes its piece starts from that */
    bool added;
    bool on_wide_patch;             /* which is too wide to borrow the texels round it */
    bool begins_patch, begins_back; /* one face of each hole's patch, and of each sheet's back */
} quarry_face;

/* `mesh` and `shape` have the same triangles and the same number of vertices. The mesh's indices
 * name each corner's attributes. The shape's name its point, which is the vertex whose position the
 * corner gets in the end, and decide what is joined. The shape is centred and about one unit long,
 * so every length in the steps is a share of the model's size. */
typedef struct {
    quarry_mesh *mesh;
    quarry_mesh shape;
    uint32_t *rings; /* as quarry_edge_rings; two half-edges at most once edges are paired */
    quarry_face *faces;

    size_t input_vertex_count;
    double centre[3], size; /* of the shape's frame, in the mesh's units */
    vec3s up;
    float bottom, height; /* along `up` */

    bool spares_view; /* a patch may not cover what could be seen, as under a coat */
    bool may_be_flat; /* a lone flat sheet is thickened, not refused */

    const quarry_clean_def *def;
    quarry_clean_report *report;
} quarry_repair;

/* Takes `mesh`, `def` and `report` from the mesh, and fills in the rest. Welds equal positions
 * and the ends of hairline cracks, and drops triangles that are collapsed, repeated or not finite.
 */
bool quarry_repair_begin(quarry_repair *repair, quarry_job *job);
void quarry_repair_release(quarry_repair *repair);

bool quarry_repair_keep(quarry_repair *repair, const bool *keep, quarry_job *job);
bool quarry_repair_flip(quarry_repair *repair, const bool *flip, quarry_job *job);

/* New triangles are marked as added, and their edges are open. */
bool quarry_repair_grow(quarry_repair *repair, size_t more_vertices, size_t more_triangles,
                        quarry_job *job);

/* Puts a point at a place in the shape's frame. */
void quarry_repair_place(quarry_repair *repair, uint32_t point, vec3s place);

/* Sets a new triangle's points. Its corners get the vertices from `first_vertex` on, as copies of
 * those at the corners `sources`; its material is that of the first of these. */
void quarry_repair_set_triangle(quarry_repair *repair, uint32_t triangle, const uint32_t points[3],
                                const uint32_t sources[3], uint32_t first_vertex);

/* Hangs two new triangles, with six vertices, from an open half-edge down to the points under its
 * ends. Returns the half-edge between those. It is open, and so are the wall's sides. */
uint32_t quarry_repair_add_wall(quarry_repair *repair, uint32_t edge, const uint32_t feet[2],
                                uint32_t triangle, uint32_t first_vertex);

/* Flipping exchanges a triangle's first and last half-edges. */
static inline uint32_t quarry_flipped_half_edge(uint32_t half_edge) {
    return half_edge + 2 - 2 * (half_edge % 3);
}

size_t quarry_repair_open_edges(const quarry_repair *repair);
/* Whether every half-edge has just one twin, which runs the other way. */
bool quarry_repair_is_closed(const quarry_repair *repair);

/* Numbers the sets of triangles that manifold edges connect. Returns a new array, or NULL. */
uint32_t *quarry_repair_pieces(const quarry_repair *repair, size_t *count, quarry_job *job);

static inline vec3s quarry_repair_from(const quarry_repair *repair, uint32_t half_edge) {
    return repair->shape.positions[repair->shape.indices[half_edge]];
}

static inline vec3s quarry_repair_to(const quarry_repair *repair, uint32_t half_edge) {
    return quarry_repair_from(repair, quarry_next_corner(half_edge));
}

/* The angle between the directions of two half-edges. */
float quarry_repair_turn(const quarry_repair *repair, uint32_t first, uint32_t second);

static inline float quarry_repair_area(const quarry_repair *repair, size_t triangle) {
    return 0.5f * glms_vec3_norm(quarry_mesh_area_normal(&repair->shape, triangle));
}

/* The twin, if there is just one and it runs the other way; else QUARRY_NO_INDEX. */
static inline uint32_t quarry_repair_across(const quarry_repair *repair, uint32_t half_edge) {
    uint32_t twin = quarry_edge_twin(repair->rings, half_edge);
    bool agrees =
        twin != QUARRY_NO_INDEX && repair->shape.indices[twin] != repair->shape.indices[half_edge];
    return agrees ? twin : QUARRY_NO_INDEX;
}

/* Whether a base may lie at this height along `up`. */
bool quarry_repair_is_low(const quarry_repair *repair, float height);

/* The mouth of a hole or a cavity. */
typedef struct {
    vec3s centre;
    vec3s normal; /* away from the solid that closing it would make */
    float area, perimeter;
    float lowest, highest; /* along `up` */
    float warp;            /* how far the rim strays from its plane */
    float agreement;       /* the mean cosine between its normal and those of the faces round it */
    bool is_cut;           /* most of it was made by removing an inner wall */
} quarry_opening;

/* Measures half-edges of the outer skin that run round an opening, in any order. */
quarry_opening quarry_repair_opening(const quarry_repair *repair, const uint32_t *half_edges,
                                     size_t count);
/* Whether the model would stand on it. */
bool quarry_opening_is_base(const quarry_repair *repair, const quarry_opening *opening);
/* A base that is too wide to be a puncture. */
bool quarry_opening_is_cap(const quarry_repair *repair, const quarry_opening *opening);
bool quarry_opening_faces_up(const quarry_repair *repair, const quarry_opening *opening);
/* Whether the faces round it leave its plane, as at the cut end of a limb. */
bool quarry_opening_is_crease(const quarry_opening *opening);

/* A share of the model: the wall that an image-to-3D generator gives a sheet. */
#define QUARRY_SHEET_THICKNESS 0.002f
/* A disc 4% of the model across: the neck of a narrow vase. */
#define QUARRY_LEAST_NECK 0.00125f
/* A mouth has at least this many edges; a box that lacks its top face is a box. */
#define QUARRY_FEWEST_MOUTH_EDGES 8

/* Rays start this far off the surface. */
#define QUARRY_RAY_LIFT 1e-5f

/* What lies behind an opening is a hollow, not a sheet, with this many times its area. A
 * hemisphere has 2, and a shallow tray little more than 1. */
#define QUARRY_LEAST_HOLLOW_DEPTH 1.6f
