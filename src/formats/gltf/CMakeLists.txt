find_package(meshoptimizer CONFIG REQUIRED)

# Debian 13's draco.pc has a relative include path, which CMake refuses.
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(DRACO_HEADERS draco/compression/decode.h REQUIRED)

quarry_module(
  USES formats/builder
  LINKS meshoptimizer::meshoptimizer ${DRACO_LIBRARY}
  PACKAGES jansson)
target_include_directories(quarry_formats_gltf SYSTEM PRIVATE ${DRACO_HEADERS})
