quarry_module(USES export formats/texture_set jobs/generate jobs/scene statue/surface statue/trace)
