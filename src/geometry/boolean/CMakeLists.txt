quarry_module(USES geometry/rays)
