quarry_module(USES scene)
