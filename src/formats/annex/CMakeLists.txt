quarry_module(USES formats/codecs geometry/rays geometry/unwrap)
