quarry_module(USES render/gpu)
