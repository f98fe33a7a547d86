quarry_module(USES formats/editing formats/mesh formats/scene geometry/clean scene/statue)
