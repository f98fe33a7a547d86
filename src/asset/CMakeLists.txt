find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(asset USES base mesh rock LINKS meshoptimizer::meshoptimizer PACKAGES qhull_r)
