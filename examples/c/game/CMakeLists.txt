# Builds Quarry's rock library as a part of a game, with no GL or libcurl:
#   cmake -S examples/c/game -B /tmp/game -DQUARRY_REPOSITORY=URL && cmake --build /tmp/game
cmake_minimum_required(VERSION 3.21)
project(game C)

set(QUARRY_TAG main CACHE STRING "The branch, tag or commit of Quarry to build")
set(QUARRY_ROCK_ONLY ON)

include(FetchContent)
FetchContent_Declare(quarry GIT_REPOSITORY ${QUARRY_REPOSITORY} GIT_TAG ${QUARRY_TAG})
FetchContent_MakeAvailable(quarry)

add_executable(game game.c)
target_link_libraries(game PRIVATE quarry::rock)
