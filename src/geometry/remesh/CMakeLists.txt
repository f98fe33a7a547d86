quarry_module(USES geometry/raster geometry/rays)
