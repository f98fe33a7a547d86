quarry_module(USES geometry/rays geometry/unwrap)
