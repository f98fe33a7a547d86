quarry_module(USES base)
