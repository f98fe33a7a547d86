find_package(meshoptimizer CONFIG REQUIRED)

quarry_module(USES formats/builder LINKS meshoptimizer::meshoptimizer PACKAGES jansson)
