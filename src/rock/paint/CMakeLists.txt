quarry_module(USES rock/volume)
quarry_vectorise(quarry_rock_paint paint.c)
