# How the makers and their libraries are compiled to WebAssembly. Objects with atomics link with or
# without shared memory, so one compilation serves Node's threads and a browser's single one.
# Straight-line code is not vectorised: Emscripten 3.1.6 then computes other rocks than GCC does.
set(QUARRY_WASM_EXCEPTIONS -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
add_compile_options(
  -matomics -mbulk-memory -mmutable-globals -mnontrapping-fptoint -msign-ext -msimd128
  -fno-slp-vectorize -ffp-contract=off)

# emcc takes longer to start than Clang takes to compile most files, so it is asked once what it
# would run. It still does the linking.
function(quarry_ask variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" CACHE INTERNAL "")
endfunction()

if(NOT emcc_flags)
  quarry_ask(llvm_folder em-config LLVM_ROOT)
  quarry_ask(clang_version em-config CLANG_ADD_VERSION)
  quarry_ask(emcc_flags emcc ${QUARRY_WASM_EXCEPTIONS} --cflags)
endif()
foreach(language C CXX)
  string(REPLACE "<CMAKE_${language}_COMPILER>" "${llvm_folder}/clang-${clang_version} ${emcc_flags}"
         CMAKE_${language}_COMPILE_OBJECT "${CMAKE_${language}_COMPILE_OBJECT}")
endforeach()
