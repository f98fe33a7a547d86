quarry_module(USES geometry/raster)
