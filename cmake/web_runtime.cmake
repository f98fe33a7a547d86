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
endfunction()
