/* The ways in which a statue sheds itself. They combine, as bits. */
#ifndef QUARRY_PARTICLES_H
#define QUARRY_PARTICLES_H

typedef enum quarry_particles {
    QUARRY_PARTICLES_DRIFT = 1,
    QUARRY_PARTICLES_BURSTS = 2,
    QUARRY_PARTICLES_SMOKE = 4,
    QUARRY_PARTICLES_SHARDS = 8,
} quarry_particles;

#endif
