quarry_module(scene USES base)
