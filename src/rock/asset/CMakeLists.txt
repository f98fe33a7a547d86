find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(USES geometry/shatter geometry/simplify rock/paint rock/panels LINKS meshoptimizer::meshoptimizer PACKAGES qhull_r)
quarry_vectorise(quarry_rock_asset bake.c)
