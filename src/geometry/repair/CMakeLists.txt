quarry_module(USES geometry/fair geometry/rays)
