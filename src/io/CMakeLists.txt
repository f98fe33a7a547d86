find_package(meshoptimizer CONFIG REQUIRED)
quarry_module(io
  USES base mesh scene
  LINKS meshoptimizer::meshoptimizer resolv
  PACKAGES jansson draco libpng libturbojpeg libwebp libexif libzip)
