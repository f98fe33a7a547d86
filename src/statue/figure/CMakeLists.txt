quarry_module(USES geometry/clean statue/anatomy)
