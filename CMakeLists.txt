cmake_minimum_required(VERSION 3.21)
project(quarry VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Stone for real-time graphics: statues, solids and rocks")

option(QUARRY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(QUARRY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

find_package(PkgConfig REQUIRED)
include(cmake/module.cmake)
include(cmake/embed.cmake)

foreach(folder base scene mesh sketch rock asset solid image statue render io host api cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
    add_subdirectory(src/${folder})
  endif()
endforeach()

if(QUARRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
