quarry_module(USES geometry/rays statue/anatomy)
