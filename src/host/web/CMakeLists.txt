# The programs that browsers run. Each becomes programs/NAME/FILE.wasm, with Emscripten's glue
# beside it in FILE.js, which TypeScript imports as "glue:NAME".
quarry_add_modules(render/statue render/meadow render/gpu/gles rock/meadow)

function(quarry_web_program name file source)
  add_executable(${name} ${source})
  target_link_options(${name} PRIVATE
    -Oz --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576
    -sMALLOC=emmalloc -sSUPPORT_ERRNO=0)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs/${name})
endfunction()

# The renderer with one stage, quarry_KIND_stage.
function(quarry_web_viewer kind)
  quarry_web_program(${kind} quarry viewer_exports.c)
  target_link_libraries(${kind} PRIVATE quarry_render_${kind} quarry_render_gpu_gles)
  target_compile_definitions(${kind} PRIVATE WEB_STAGE=quarry_${kind}_stage)
  target_link_options(${kind} PRIVATE
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL -sGL_TRACK_ERRORS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0)
endfunction()

quarry_web_viewer(statue)
quarry_web_viewer(meadow)

quarry_web_program(carve quarry-worker carve_exports.c)
target_link_libraries(carve PRIVATE quarry_rock_meadow)
