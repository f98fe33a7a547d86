get_property(modules GLOBAL PROPERTY QUARRY_MODULES)
quarry_module(api LINKS ${modules})
