quarry_module(USES formats/document geometry/rays)
