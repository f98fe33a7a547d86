# quarry_embed_shaders(TARGET FILES pattern... INCLUDES folder...)
# Turns each shader into a header: statue.vert.glsl becomes "statue.vert.glsl.h", which defines the
# string statue_vert_glsl. An #include must name a file in one of the INCLUDES, which lie in src/.
# For Emscripten the string is minified, and where QUARRY_WEBGPU is on it is WGSL.
function(quarry_embed_shaders target)
  cmake_parse_arguments(arg "" "" "FILES;INCLUDES" ${ARGN})
  file(GLOB shaders CONFIGURE_DEPENDS ${arg_FILES})
  list(TRANSFORM arg_INCLUDES REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.glsl"
       OUTPUT_VARIABLE patterns)
  file(GLOB included CONFIGURE_DEPENDS ${patterns})
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_shader.cmake)
  set(packer ${PROJECT_SOURCE_DIR}/cmake/minify_glsl.mjs)
  if(QUARRY_WEBGPU)
    set(packer ${PROJECT_SOURCE_DIR}/cmake/translate_shader.mjs)
  endif()
  foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}.h)
    set(whole ${header})
    if(EMSCRIPTEN)
      set(whole ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name})
      add_custom_command(
        OUTPUT ${header}
        COMMAND node ${packer} ${whole} ${header}
        DEPENDS ${whole} ${packer} ${PROJECT_SOURCE_DIR}/cmake/minify_wgsl.mjs
        COMMENT "Packing ${name}"
        VERBATIM)
    endif()
    add_custom_command(
      OUTPUT ${whole}
      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src "-DFOLDERS=${arg_INCLUDES}"
              -DSHADER=${shader} -DHEADER=${whole} -DPLAIN=${EMSCRIPTEN} -P ${script}
      DEPENDS ${shader} ${included} ${script}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${header})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
endfunction()
