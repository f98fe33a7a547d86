quarry_module(USES jobs/mesh jobs/rock jobs/shatter jobs/statue system/serve PACKAGES popt jansson)

file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
add_executable(quarry ${commands})
target_link_libraries(quarry PRIVATE quarry_cli)
set_target_properties(quarry PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
