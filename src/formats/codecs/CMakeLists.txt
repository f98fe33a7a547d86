quarry_module(
  USES formats/common geometry/mesh
  PACKAGES libpng libjpeg libwebp libwebpdemux libwebpmux zlib)

# stb_image is a header, which is found as cglm is.
find_path(STB_FOLDER stb/stb_image.h PATHS /usr/include /usr/local/include REQUIRED
          NO_CMAKE_FIND_ROOT_PATH)
file(CREATE_LINK ${STB_FOLDER}/stb ${PROJECT_BINARY_DIR}/third_party/stb SYMBOLIC)
# It would copy the stack into the pixels of a BMP that names colours past the end of its palette.
set_property(SOURCE bitmap.c PROPERTY COMPILE_OPTIONS -ftrivial-auto-var-init=pattern)
