quarry_module(USES geometry/repair)
