quarry_module(USES formats/builder PACKAGES jansson)
