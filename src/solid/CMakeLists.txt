# Embree's own CMake package can't be asked for a range of versions, so its files are found here.
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
string(REGEX REPLACE ".*embree([34]).*" "\\1" embree_version ${EMBREE_LIBRARY})
find_path(EMBREE_HEADERS embree${embree_version}/rtcore.h REQUIRED)

find_library(CXSPARSE_LIBRARY cxsparse REQUIRED)
find_path(CXSPARSE_HEADERS cs.h PATH_SUFFIXES suitesparse REQUIRED)

quarry_module(solid USES mesh sketch LINKS ${EMBREE_LIBRARY} ${CXSPARSE_LIBRARY})
target_include_directories(quarry_solid SYSTEM PRIVATE ${EMBREE_HEADERS} ${CXSPARSE_HEADERS})
target_compile_definitions(quarry_solid PRIVATE QUARRY_EMBREE=${embree_version})
