quarry_module(USES statue/figure)
