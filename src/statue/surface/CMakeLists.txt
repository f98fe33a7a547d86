quarry_module(USES statue/cracks statue/pieces statue/stone)
