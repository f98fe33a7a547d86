# Builds the examples against an installed Quarry:
#   cmake -S examples/c -B /tmp/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.21)
project(quarry_examples C)

if(NOT TARGET quarry::quarry)
  find_package(quarry 0.1 REQUIRED)
endif()

foreach(job load clean rock statue render)
  add_executable(example_${job} ${job}.c)
  target_link_libraries(example_${job} PRIVATE quarry::quarry)
endforeach()

add_executable(example_game game/game.c)
target_link_libraries(example_game PRIVATE quarry::rock)
