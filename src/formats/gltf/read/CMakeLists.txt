# Debian 13's draco.pc has a relative include path, which CMake refuses.
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(DRACO_HEADERS draco/compression/decode.h REQUIRED)

quarry_module(USES formats/gltf LINKS ${DRACO_LIBRARY})
target_include_directories(quarry_formats_gltf_read SYSTEM PRIVATE ${DRACO_HEADERS})
