quarry_module(USES formats/texture_set jobs/generate jobs/scene statue/surface statue/trace)
