quarry_module(
  USES formats/common geometry/mesh
  PACKAGES libpng libjpeg libwebp libwebpdemux libwebpmux zlib)
