cmake_minimum_required(VERSION 3.21)
project(quarry VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Stone for real-time graphics: statues, solids and rocks")

option(QUARRY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(QUARRY_FUZZ "Build libFuzzer programs, which needs Clang" OFF)
option(QUARRY_COVERAGE "Count the lines of src/io and src/mesh that run" OFF)
option(QUARRY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(QUARRY_WEB "Build the web runtime, which needs Emscripten and npm" ON)

find_package(PkgConfig REQUIRED)
include(cmake/module.cmake)
include(cmake/embed.cmake)

# web/build/runtime.mjs builds the project a second time, for the browser.
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  foreach(folder base scene mesh rock render)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
      add_subdirectory(src/${folder} EXCLUDE_FROM_ALL)
    endif()
  endforeach()
  add_subdirectory(src/host/web)
  return()
endif()

foreach(folder base scene mesh sketch rock asset solid image statue render io host api cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
    add_subdirectory(src/${folder})
  endif()
endforeach()

if(QUARRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()
