quarry_module(USES geometry/remesh rock/sculpt)
quarry_vectorise(quarry_rock_volume columns.c erosion.c slivers.c)
