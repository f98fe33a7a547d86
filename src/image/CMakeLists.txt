quarry_module(image USES base)
