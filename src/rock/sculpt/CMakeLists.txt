quarry_module(USES geometry/mesh)
quarry_vectorise(quarry_rock_sculpt carve.c sampler.c)
