quarry_module(USES image)
