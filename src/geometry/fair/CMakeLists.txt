find_library(CXSPARSE_LIBRARY cxsparse REQUIRED)
find_path(CXSPARSE_HEADERS cs.h PATH_SUFFIXES suitesparse REQUIRED)

quarry_module(USES geometry/mesh LINKS ${CXSPARSE_LIBRARY})
target_include_directories(quarry_geometry_fair SYSTEM PRIVATE ${CXSPARSE_HEADERS})
