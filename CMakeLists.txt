cmake_minimum_required(VERSION 3.21)
project(quarry VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Stone for real-time graphics: statues, solids and rocks")

option(QUARRY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(QUARRY_FUZZ "Build libFuzzer programs, which needs Clang" OFF)
option(QUARRY_COVERAGE "Count the lines of src/formats and src/geometry/mesh that run" OFF)
option(QUARRY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(QUARRY_WEB "Build the web runtime, which needs Emscripten and npm" ON)
option(QUARRY_WEBGPU "With Emscripten, draw with WebGPU rather than WebGL 2" OFF)
option(QUARRY_ROCK_ONLY "Build libquarry-rock alone, which needs no GL or libcurl" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(PkgConfig REQUIRED)
include(cmake/module.cmake)
include(cmake/embed.cmake)

# web/build/makers.mjs builds the whole command as WebAssembly, on the libraries in QUARRY_MAKERS.
if(QUARRY_MAKERS)
  include(cmake/makers.cmake)
  return()
endif()

# web/build/runtime.mjs builds the project a second time, for the browser.
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_subdirectory(src/host/web)
  return()
endif()

include(GNUInstallDirs)
include(cmake/libraries.cmake)

# Each module brings in those that it uses.
if(QUARRY_ROCK_ONLY)
  quarry_add_modules(api/rock)
else()
  quarry_add_modules(api cli)
endif()
add_subdirectory(packaging)

if(QUARRY_TESTS AND NOT QUARRY_ROCK_ONLY)
  enable_testing()
  add_subdirectory(examples/c)
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()
