find_library(AMD_LIBRARY amd REQUIRED)
find_path(AMD_HEADERS amd.h PATH_SUFFIXES suitesparse REQUIRED)

quarry_module(USES geometry/mesh LINKS ${AMD_LIBRARY})
target_include_directories(quarry_geometry_fair SYSTEM PRIVATE ${AMD_HEADERS})
