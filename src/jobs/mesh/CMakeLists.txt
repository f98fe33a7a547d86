quarry_module(USES formats/mesh formats/scene geometry/clean)
