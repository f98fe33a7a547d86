find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(USES rock/paint LINKS meshoptimizer::meshoptimizer PACKAGES qhull_r)
