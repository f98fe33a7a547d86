quarry_module(sketch USES mesh)
