find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(io
  USES base mesh scene
  LINKS meshoptimizer::meshoptimizer resolv
  PACKAGES jansson draco libpng libjpeg libwebp libwebpdemux libexif libzip)
add_subdirectory(generate)
