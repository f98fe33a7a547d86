quarry_module(USES formats/codecs geometry/transfer)
