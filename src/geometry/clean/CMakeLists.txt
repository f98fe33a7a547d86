quarry_module(USES geometry/remesh geometry/repair geometry/simplify geometry/transfer)
