find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(USES geometry/shatter geometry/unwrap rock/paint LINKS meshoptimizer::meshoptimizer PACKAGES qhull_r)
