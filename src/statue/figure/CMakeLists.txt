quarry_module(USES geometry/clean geometry/cut statue/bake)
