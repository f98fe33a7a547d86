quarry_module(USES base PACKAGES libzip)
