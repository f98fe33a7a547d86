quarry_module(USES formats/annex)
