quarry_module(USES formats/mesh geometry/shatter)
