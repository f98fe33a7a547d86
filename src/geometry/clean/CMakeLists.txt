quarry_module(USES geometry/boolean geometry/outside geometry/remesh geometry/simplify geometry/transfer)
