# Raise this whenever a struct in include/quarry changes. tests/api/abi.test.mjs fails until you do.
set(QUARRY_SOVERSION 1)

# quarry_shared_library(TARGET NAME EXPORT_NAME MODULE...)
# Makes libNAME of the modules' own code and whatever that calls. The rest comes from static
# libraries, whose symbols stay hidden, so only the public names are exported.
function(quarry_shared_library target name export_name)
  add_library(${target} SHARED)
  add_library(quarry::${export_name} ALIAS ${target})
  foreach(module ${ARGN})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:quarry_${module}>)
    target_link_libraries(${target} PRIVATE quarry_${module})
  endforeach()
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/packaging/exports.map
    LINKER:--exclude-libs,ALL)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${export_name} SOVERSION ${QUARRY_SOVERSION}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set_property(GLOBAL APPEND PROPERTY QUARRY_LIBRARIES ${target})
endfunction()
