quarry_module(USES formats/pieces formats/texture_set geometry/raster geometry/transfer jobs/scene rock/asset rock/meadow)
