quarry_module(USES geometry/fracture statue/figure)
