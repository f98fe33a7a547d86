quarry_module(USES formats/codecs system/http PACKAGES jansson)
