quarry_module(USES geometry/unwrap)
