quarry_module(USES geometry/fracture geometry/rays)
