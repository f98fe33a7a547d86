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
# Through Emscripten's SSE headers, cglm adds up its products in the order that it does on x86.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-D__SSE__;-D__SSE2__>")

add_subdirectory(src/host/makers)

# Browsers download the program, so only the modules that take the time are compiled for speed.
get_property(modules GLOBAL PROPERTY QUARRY_MODULES)
foreach(module ${modules} quarry_commands)
  if(module MATCHES "^quarry_(cli|commands|jobs|system|host|render|scene)")
    target_compile_options(${module} PRIVATE -Oz)
  elseif(NOT module MATCHES "^quarry_(base|image|geometry|rock|statue_(stone|surface))"
         OR module MATCHES "^quarry_geometry_(clean|repair|boolean|raster|shatter|cut)")
    target_compile_options(${module} PRIVATE -Os)
  endif()
endforeach()
