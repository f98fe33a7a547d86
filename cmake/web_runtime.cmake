# quarry_embed_web_runtime(TARGET)
# Gives the target the source that defines quarry_site_files. web/build/runtime.mjs makes it, by
# building this project a second time with Emscripten and bundling the result with web/.
function(quarry_embed_web_runtime target)
  if(QUARRY_MAKERS)
    target_sources(${target} PRIVATE ${QUARRY_SITE_FILES})
    return()
  elseif(NOT QUARRY_WEB)
    target_compile_definitions(${target} PRIVATE QUARRY_NO_WEB)
    return()
  endif()
  find_program(EMCMAKE emcmake)
  find_program(NODE node)
  find_program(NPM npm)
  if(NOT EMCMAKE OR NOT NODE OR NOT NPM)
    message(FATAL_ERROR "The web runtime needs Emscripten, Node and npm. Run ./run build to "
                        "install them, or leave sites out with -DQUARRY_WEB=OFF.")
  endif()

  set(patterns web/* cmake/* include/quarry/job.h include/quarry/rock.h src/base/*
               src/image/* src/geometry/mesh/* src/scene/* src/rock/* src/render/*
               src/host/web/*)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

  set(folder ${PROJECT_BINARY_DIR}/web)
  add_custom_command(
    OUTPUT ${folder}/site_files.c
    COMMAND ${CMAKE_COMMAND} -E env CMAKE_GENERATOR=${CMAKE_GENERATOR}
            ${NODE} ${PROJECT_SOURCE_DIR}/web/build/runtime.mjs ${folder}
    DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json
    COMMENT "Building the web runtime"
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/site_files.c)
  add_custom_target(web_runtime DEPENDS ${folder}/site_files.c)
  add_dependencies(${target} web_runtime)
  quarry_add_makers(${folder})
  quarry_add_studio(${folder})
endfunction()

# quarry_add_makers(FOLDER)
# The targets browser_makers and node_makers, which compile the command itself to WebAssembly, into
# FOLDER/makers.
function(quarry_add_makers folder)
  set(patterns web/build/* web/element/* web/node/* cmake/* include/* src/*)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(parts browser node)
  set(targets_before web_runtime browser_makers)
  foreach(part before IN ZIP_LISTS parts targets_before)
    add_custom_command(
      OUTPUT ${folder}/makers/${part}.js
      COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/web/build/makers.mjs ${folder} ${part}
      DEPENDS ${sources} ${folder}/site_files.c
      COMMENT "Compiling the command to WebAssembly (${part})"
      VERBATIM)
    add_custom_target(${part}_makers DEPENDS ${folder}/makers/${part}.js)
    add_dependencies(${part}_makers ${before})
  endforeach()
endfunction()

# quarry_add_studio(FOLDER)
# The target studio_page, which fills studio/ beside the command. The demo's figure is its sample.
function(quarry_add_studio folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/studio/*)
  file(GLOB sample CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/build/demo/man.off)
  set(studio ${PROJECT_BINARY_DIR}/studio)
  add_custom_command(
    OUTPUT ${studio}/studio.js
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/web/build/studio.mjs ${folder} ${studio}
    DEPENDS ${sources} ${sample} ${folder}/makers/browser.js
    COMMENT "Bundling the studio"
    VERBATIM)
  add_custom_target(studio_page ALL DEPENDS ${studio}/studio.js)
  add_dependencies(studio_page browser_makers)
endfunction()
