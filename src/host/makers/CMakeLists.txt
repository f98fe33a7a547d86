# The command as WebAssembly, which web/node runs. Emscripten only compiles and links it: its own
# JavaScript can't serve files of Windows, or threads in an ES module, in Debian's version.
quarry_add_modules(cli)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(makers_runtime OBJECT ${sources})
target_link_libraries(makers_runtime PRIVATE quarry_cli)
# The compiler chooses what OpenMP's calls are given.
set_property(SOURCE openmp.c PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free __errno_location flock
            mktime localtime localtime_r)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)

function(quarry_makers name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE makers_runtime quarry_commands quarry_cli)
  target_link_options(${name} PRIVATE
    -O2 --oformat=bare -Wno-experimental ${QUARRY_WASM_EXCEPTIONS} -sFILESYSTEM=0
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB
    -sTOTAL_STACK=8MB -sERROR_ON_UNDEFINED_SYMBOLS=0 ${wrapped}
    -Wl,--unresolved-symbols=ignore-all # the names of critical sections: see openmp.c
    -Wl,--strip-all,--export=__stack_pointer,--export=__wasm_call_ctors ${ARGN})
  set_target_properties(${name} PROPERTIES
    SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

quarry_makers(makers)
# The C library is the single-threaded one, which heap.c makes safe to share.
quarry_makers(makers-threads
  -Wl,--shared-memory,--no-check-features,--export=__wasm_init_tls,--export=__tls_size)
