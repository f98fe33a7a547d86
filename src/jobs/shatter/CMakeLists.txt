quarry_module(USES formats/pieces geometry/boolean geometry/clean jobs/mesh)
