quarry_module(USES geometry/mesh)
quarry_vectorise(quarry_geometry_rays)
