find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(USES geometry/shatter geometry/simplify geometry/unwrap rock/paint LINKS meshoptimizer::meshoptimizer PACKAGES qhull_r)
