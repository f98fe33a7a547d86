# The command as WebAssembly, which web/node runs. Emscripten only compiles and links it: its own
# JavaScript can't serve files of Windows, or threads in an ES module, in Debian's version.
quarry_add_modules(cli)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(makers ${sources})
target_link_libraries(makers PRIVATE quarry_commands quarry_cli)
set_target_properties(makers PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The compiler and Qhull choose what these functions are given.
set_property(SOURCE openmp.c qhull.c PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free __errno_location flock mktime
            localtime localtime_r qsort qh_errprint qh_printfacet qh_printfacetlist qh_printsummary
            qh_produce_output)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
set(exported __stack_pointer __wasm_call_ctors __wasm_init_tls)
list(TRANSFORM exported PREPEND -Wl,--export=)

target_link_options(makers PRIVATE
  -O2 --oformat=bare -Wno-experimental ${QUARRY_WASM_EXCEPTIONS} -sFILESYSTEM=0 -sIMPORTED_MEMORY
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=8MB
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wl,--strip-all ${wrapped} ${exported}
  # The C library is the single-threaded one, which heap.c makes safe to share.
  -Wl,--shared-memory,--no-check-features
  # The names of critical sections: see openmp.c.
  -Wl,--unresolved-symbols=ignore-all)

# The linker pads every number that it patches, and emcc runs no Binaryen on a bare module.
set(features threads simd bulk-memory mutable-globals nontrapping-float-to-int sign-ext
             exception-handling reference-types multivalue)
list(TRANSFORM features PREPEND --enable-)
# Large functions are not merged into their callers: Node would compile them later and more slowly.
add_custom_command(TARGET makers POST_BUILD
  COMMAND wasm-opt -Os --one-caller-inline-max-function-size=20 ${features}
          $<TARGET_FILE:makers> -o $<TARGET_FILE:makers>)
