# The programs that browsers run. Each becomes programs/NAME/FILE.wasm, and needs none of
# Emscripten's JavaScript: web/element has all that it imports.
function(quarry_web_program name file source)
  add_executable(${name} ${source})
  target_link_options(${name} PRIVATE
    -Oz --no-entry -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sMALLOC=emmalloc
    -sSUPPORT_ERRNO=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs/${name})
endfunction()

if(QUARRY_WEBGPU)
  set(back_end webgpu)
  set(viewer quarry-webgpu)
else()
  set(back_end gles)
  set(viewer quarry)
  quarry_add_modules(rock/meadow)
  quarry_web_program(carve quarry-worker carve_exports.c)
  target_link_libraries(carve PRIVATE quarry_rock_meadow)
endif()

# The renderer with one stage, quarry_KIND_stage.
foreach(kind statue meadow)
  quarry_add_modules(render/${kind} render/gpu/${back_end})
  quarry_web_program(${kind} ${viewer} viewer_exports.c)
  target_link_libraries(${kind} PRIVATE quarry_render_${kind} quarry_render_gpu_${back_end})
  target_compile_definitions(${kind} PRIVATE WEB_STAGE=quarry_${kind}_stage)
endforeach()

# Every stage, for the page that the npm package's `quarry view` opens.
if(NOT QUARRY_WEBGPU)
  quarry_add_modules(render/model)
  quarry_web_program(window window window_exports.c)
  target_sources(window PRIVATE viewer_exports.c)
  target_link_libraries(window PRIVATE quarry_render_statue quarry_render_meadow quarry_render_model
                                       quarry_render_gpu_gles)
  target_compile_definitions(window PRIVATE WEB_STAGE=web_chosen_stage)
  set_target_properties(window PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
