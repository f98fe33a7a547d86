# The programs that browsers run. Each becomes programs/NAME/FILE.wasm, with Emscripten's glue
# beside it in FILE.js, which TypeScript imports as "glue:NAME".
set(kinds statue meadow)
list(TRANSFORM kinds PREPEND render/ OUTPUT_VARIABLE stages)
quarry_add_modules(${stages})

# The renderer with one stage, quarry_KIND_stage.
function(quarry_link_viewer kind back_end)
  quarry_add_modules(render/gpu/${back_end})
  target_link_libraries(${kind} PRIVATE quarry_render_${kind} quarry_render_gpu_${back_end})
  target_compile_definitions(${kind} PRIVATE WEB_STAGE=quarry_${kind}_stage)
endfunction()

set(small -Oz --no-entry -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576
          -sMALLOC=emmalloc -sSUPPORT_ERRNO=0)

# These need no glue: web/element/webgpu has all that they import.
if(QUARRY_WEBGPU)
  foreach(kind ${kinds})
    add_executable(${kind} viewer_exports.c)
    quarry_link_viewer(${kind} webgpu)
    target_link_options(${kind} PRIVATE ${small} -sERROR_ON_UNDEFINED_SYMBOLS=0
                                        -sWARN_ON_UNDEFINED_SYMBOLS=0)
    set_target_properties(${kind} PROPERTIES
      OUTPUT_NAME quarry-webgpu SUFFIX .wasm
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs/${kind})
  endforeach()
  return()
endif()

function(quarry_web_program name file source)
  add_executable(${name} ${source})
  target_link_options(${name} PRIVATE
    ${small} -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs/${name})
endfunction()

foreach(kind ${kinds})
  quarry_web_program(${kind} quarry viewer_exports.c)
  quarry_link_viewer(${kind} gles)
  target_link_options(${kind} PRIVATE
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL -sGL_TRACK_ERRORS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0)
endforeach()

quarry_add_modules(rock/meadow)
quarry_web_program(carve quarry-worker carve_exports.c)
target_link_libraries(carve PRIVATE quarry_rock_meadow)
