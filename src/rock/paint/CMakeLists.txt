quarry_module(USES rock/sculpt)
quarry_vectorise(quarry_rock_paint paint.c)
