# The settings of the command's WebAssembly build. Its modules are those of the native command.
include(cmake/makers/flags.cmake)
set(QUARRY_WEBGPU ON)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_CXX_FLAGS_RELEASE ${CMAKE_C_FLAGS_RELEASE})

list(PREPEND CMAKE_FIND_ROOT_PATH ${QUARRY_MAKERS})
set(ENV{PKG_CONFIG_LIBDIR} ${QUARRY_MAKERS}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")

set(headers ${PROJECT_SOURCE_DIR}/src/host/makers/include)
include_directories(SYSTEM ${QUARRY_MAKERS}/include ${headers})
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fopenmp;-include${headers}/extensions.h>")

add_subdirectory(src/host/makers)
