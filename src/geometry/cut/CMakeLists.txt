quarry_module(USES geometry/mesh)
