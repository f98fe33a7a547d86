# quarry_embed_shaders(TARGET FILE...)
# Turns each shader into a header: shaders/statue.vert.glsl becomes "statue.vert.glsl.h", which
# defines the string statue_vert_glsl. An #include is resolved against src/, and comments go.
function(quarry_embed_shaders target)
  file(GLOB_RECURSE all_shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.glsl)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_shader.cmake)
  foreach(shader ${ARGN})
    get_filename_component(name ${shader} NAME)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}.h)
    add_custom_command(
      OUTPUT ${header}
      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src -DSHADER=${shader}
              -DHEADER=${header} -P ${script}
      DEPENDS ${all_shaders} ${script}
      COMMENT "Embedding ${name}")
    target_sources(${target} PRIVATE ${header})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
endfunction()
