quarry_module(USES render/statue)
