quarry_module(USES scene/statue statue/views)
