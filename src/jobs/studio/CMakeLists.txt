quarry_module(USES system)
