quarry_module(USES formats/builder)
