quarry_module(USES formats/codecs)
