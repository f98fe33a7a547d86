quarry_module(USES geometry/raster jobs/scene rock/asset rock/meadow)
