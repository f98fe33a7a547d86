quarry_module(USES statue/cracks statue/stone)
