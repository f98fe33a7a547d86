/* What a meadow's scene holds, and how its camera and wind move.
 *
 * The meshes are in metres: the hero, the pebbles, and a disc of turf for viewers that draw no
 * grass. A vertex's shade is its linear colour, with its cavity in alpha. The meadow itself is laid
 * out in units that suit the hero, whatever its size. */
#pragma once

#include "scene/orbit.h"
#include "scene/scene.h"

enum {
    QUARRY_MEADOW_PEBBLES = 14,
    QUARRY_MEADOW_ROCKS = 1 + QUARRY_MEADOW_PEBBLES,
    QUARRY_MEADOW_ATLAS_WIDTH = 1232,
    QUARRY_MEADOW_ATLAS_HEIGHT = 784,
};

/* Two atlases with a disc for each rock, which shows it from above in the azimuthal equidistant
 * projection: its normals in its own frame, and its cavity. */
#define QUARRY_MEADOW_NORMALS "normals"
#define QUARRY_MEADOW_CAVITY "cavity"
/* A scanned stone, which repeats: its colour, and its normals with roughness in place of blue. */
#define QUARRY_MEADOW_SCAN_COLOR "scan-color"
#define QUARRY_MEADOW_SCAN_RELIEF "scan-relief"
/* The ground around the hero, from above, with +X to the right and +Z down. Red is the square root
 * of the distance in units to the nearest stone, and green is the share of the sky in view. */
#define QUARRY_MEADOW_CLEARING "clearing"

/* The shaders have the same three. */
#define QUARRY_MEADOW_CLEARING_REACH 5.0f /* units from the middle to the map's edge */
#define QUARRY_MEADOW_DISC_ANGLE 2.4f     /* radians from the top of a rock to its disc's rim */
#define QUARRY_MEADOW_CAVITY_RANGE 2.0f   /* the cavity that is stored as white */

/* One rock's place and paint, in the rows of four that its shader reads. */
typedef struct {
    vec3s centre;
    float radius;
    vec3s radii;
    float seed;
    vec2s heading; /* where its own X axis points, on the scene's X and Z */
    float grain, ground;
    vec2s disc_centre, disc_radius; /* in the atlases, from 0 to 1 */
    vec3s light;
    float accents;
    vec3s dark;
    float speckle;
    vec3s accent;
    float veins;
    vec3s bedding;
    float strata;
    float lichen, moss, dust, roughness;
    float relief, upright, top, column_width;
} quarry_meadow_rock;

/* The paint that all the rocks share, likewise. */
typedef struct {
    vec3s moss_color;
    float snow;
    vec3s dust_color;
    float wet;
    vec3s lichen_color;
    float film;
    vec3s fleck_color;
    float steps;
    vec3s snow_color;
    float scoops;
    vec3s wet_color;
    float octave;
    vec3s foliation;
    /* Above 0 if the rocks are volumes. These have no discs, and dense meshes in their place. */
    float wavelength;
    vec2s scan_repeats; /* in a metre; 0 without a scan */
    float unused[2];
    /* The frame of the hero's columns: three axes, with the fan and the bend, and an origin. */
    vec4s columns[4];
} quarry_meadow_finish;

typedef struct {
    float unit;   /* metres */
    float height; /* of the hero above the ground, in units */
    quarry_meadow_rock rocks[QUARRY_MEADOW_ROCKS];
    quarry_meadow_finish finish;
} quarry_meadow;

bool quarry_meadow_store(quarry_scene *scene, const quarry_meadow *meadow, quarry_job *job);
quarry_meadow quarry_meadow_of(const quarry_scene *scene);

/* Starts as {0}. */
typedef struct {
    quarry_orbit orbit;
    double wind_seconds, loop_seconds;
    bool is_lap_before;
} quarry_meadow_motion;

/* Returns whether the picture changes. */
bool quarry_meadow_step(quarry_meadow_motion *motion, const quarry_input *input, bool first);

/* The phase of each of the wind's waves, in radians. */
typedef struct {
    float gust, ripple, flutter, clouds;
} quarry_meadow_wind;

quarry_meadow_wind quarry_meadow_wind_of(const quarry_meadow_motion *motion);

typedef struct {
    vec3s eye, target; /* in units */
} quarry_meadow_camera;

quarry_meadow_camera quarry_meadow_camera_of(const quarry_meadow *meadow,
                                             const quarry_meadow_motion *motion);
