# Each tests/FOLDER/test_NAME.c is a cmocka program, and each tests/FOLDER/NAME.test.mjs a script for
# Node's test runner that finds the command in $QUARRY. Both are named FOLDER/NAME in CTest.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
find_program(NODE node REQUIRED)
get_property(modules GLOBAL PROPERTY QUARRY_MODULES)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ${modules} PkgConfig::cmocka)

add_executable(write_figure tools/write_figure.c)
target_link_libraries(write_figure PRIVATE test_support)
add_executable(pose_statue tools/pose_statue.c)
target_link_libraries(pose_statue PRIVATE test_support)

# Tests run side by side, so an idle thread must sleep rather than spin.
set(environment OMP_WAIT_POLICY=passive QUARRY=$<TARGET_FILE:quarry>)
if(QUARRY_SANITIZE)
  list(APPEND environment LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
endif()

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${programs})
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()

set(render ${PROJECT_SOURCE_DIR}/src/render)
quarry_embed_shaders(test_render_statue_shaders
  FILES render/*.glsl ${render}/shaders/depth.frag.glsl ${render}/statue/shaders/shard.frag.glsl
  INCLUDES base scene render/shaders render/statue/shaders render/surface)

quarry_embed_shaders(pose_statue FILES tools/pose_statue.vert.glsl
  INCLUDES base render/shaders render/statue/shaders render/surface)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.mjs)
foreach(script ${scripts})
  string(REPLACE ".test.mjs" "" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600 LABELS script)
endforeach()
# The longest starts first, or the run would end on one core.
set_tests_properties(web/element PROPERTIES COST 600 TIMEOUT 900)

if(NOT TARGET node_makers)
  return()
endif()
add_custom_target(test_makers ALL DEPENDS node_makers)

# `ctest -C wasm -L wasm` runs the command's tests again on the npm package's command. Its WebGPU
# rejects Mesa's software driver, and takes Chromium's.
list(FILTER scripts INCLUDE REGEX "^(cli|jobs|render|rock/asset)/|meadow_command|web/serve")
list(FILTER scripts EXCLUDE REGEX "cli/manual")
set(environment QUARRY=${PROJECT_BINARY_DIR}/web/makers/quarry.js
                VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json)
foreach(script ${scripts})
  string(REGEX REPLACE "(.*)\\.test\\.mjs" "wasm/\\1" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${script}
           CONFIGURATIONS wasm)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200 LABELS wasm)
endforeach()
