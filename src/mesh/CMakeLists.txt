quarry_module(mesh USES base)
