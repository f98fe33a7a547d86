# Embree's own CMake package can't be asked for a range of versions, so its files are found here.
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
string(REGEX REPLACE ".*embree([34]).*" "\\1" embree_version ${EMBREE_LIBRARY})
find_path(EMBREE_HEADERS embree${embree_version}/rtcore.h REQUIRED)

quarry_module(USES geometry/mesh LINKS ${EMBREE_LIBRARY})
target_include_directories(quarry_geometry_rays SYSTEM PRIVATE ${EMBREE_HEADERS})
target_compile_definitions(quarry_geometry_rays PRIVATE QUARRY_EMBREE=${embree_version})
