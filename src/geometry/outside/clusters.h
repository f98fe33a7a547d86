/* Small, nearly flat groups of triangles. Rays are cast and labels chosen by the cluster, so the
 * cost of both stays about the same however fine the mesh is. */
#pragma once

#include "geometry/outside/min_cut.h"
#include "geometry/rays/rays.h"
#include "geometry/repair/escape.h"

/* A share of the model. A wall this thin is a generator's, whatever else it looks like. */
#define QUARRY_THIN_WALL 0.012f

typedef struct {
    float area;
    uint32_t piece;    /* as quarry_repair_pieces */
    float front, back; /* the shares of rays that escape from each side */
    float buried;      /* the share of those from the front that meet the back of a face */
    float thickness;   /* the distance to the face behind; infinite if there is none */
    uint32_t behind;   /* that face */
    bool on_shell;     /* its piece is one or both sides of a thin wall */
} quarry_cluster;

/* Starts as {0}. */
typedef struct {
    size_t count, piece_count;
    quarry_cluster *items;
    uint32_t *of_triangle;
    quarry_lists members;
    quarry_graph graph; /* a link costs the length of the border between its clusters */
    float *piece_areas;
    bool *open_pieces; /* those with an edge that is open or not manifold */
    float area;        /* of all of them */
    float usual_area;  /* of one, where the surface is flat and fine enough */
} quarry_clusters;

/* Neighbouring triangles must agree on their winding. */
bool quarry_clusters_create(quarry_clusters *clusters, const quarry_repair *repair,
                            quarry_job *job);
void quarry_clusters_release(quarry_clusters *clusters);

/* Turns each piece so that its more open side is its front, and fills in what the rays find. */
bool quarry_clusters_survey(quarry_clusters *clusters, quarry_repair *repair,
                            const quarry_rays *rays, quarry_job *job);

/* The share of rays that escape other than downward. `side` is 1 for the front, -1 for the back. */
float quarry_cluster_sky(const quarry_clusters *clusters, const quarry_repair *repair,
                         const quarry_rays *rays, size_t cluster, float side);

/* A few rays' opinion of a closed piece that faces outward: that it is no shell and hides little.
 */
bool quarry_looks_sound(const quarry_repair *repair, const quarry_rays *rays);
