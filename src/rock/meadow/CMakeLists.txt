quarry_module(USES rock/paint scene)
quarry_vectorise(quarry_rock_meadow)
