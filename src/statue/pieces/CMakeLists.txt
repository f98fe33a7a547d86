quarry_module(USES geometry/fracture statue/layout)
