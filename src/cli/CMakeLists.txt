quarry_module(USES jobs/mesh jobs/rock jobs/shatter jobs/statue jobs/studio system/serve PACKAGES popt jansson)

file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
add_library(quarry_commands OBJECT ${commands})
target_link_libraries(quarry_commands PRIVATE quarry_cli)

# src/host/makers links the same objects as WebAssembly.
if(NOT QUARRY_MAKERS)
  add_executable(quarry)
  target_link_libraries(quarry PRIVATE quarry_commands quarry_cli)
  set_target_properties(quarry PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
