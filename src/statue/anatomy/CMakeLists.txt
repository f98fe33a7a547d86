quarry_module(USES scene statue/views)
