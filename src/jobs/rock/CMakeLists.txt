quarry_module(USES formats/pieces geometry/raster jobs/scene rock/asset rock/meadow)
