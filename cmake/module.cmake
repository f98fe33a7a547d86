# Compiler settings shared by all of Quarry's targets, and the function that makes a folder a target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

# Fused multiply-adds would make the same seed give other bytes on other processors.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
if(NOT EMSCRIPTEN)
  add_link_options(LINKER:--as-needed)
endif()

if(QUARRY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

if(QUARRY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

# quarry_add_modules(FOLDER...)
# Adds those folders of src/ that are not in the build yet. A cycle is an error.
function(quarry_add_modules)
  foreach(folder ${ARGN})
    string(REPLACE "/" "_" name ${folder})
    if(folder IN_LIST modules_under_way)
      list(JOIN modules_under_way " -> " chain)
      message(FATAL_ERROR "These modules need each other: ${chain} -> ${folder}")
    elseif(NOT TARGET quarry_${name})
      list(APPEND modules_under_way ${folder})
      add_subdirectory(${PROJECT_SOURCE_DIR}/src/${folder} ${PROJECT_BINARY_DIR}/src/${folder})
      list(POP_BACK modules_under_way)
    endif()
  endforeach()
endfunction()

# quarry_module([USES folder...] [LINKS library...] [PACKAGES pkg-config-name...]
#               [NATIVE_PACKAGES pkg-config-name...])
# Makes a static library of this folder's sources: src/rock/paint gives quarry_rock_paint. It sees
# the headers of the modules that it uses and no others, because each has a tree of links of its own.
# Sources in the subfolder native/ or wasm/ are for that build alone.
function(quarry_module)
  cmake_parse_arguments(arg "" "" "USES;LINKS;PACKAGES;NATIVE_PACKAGES" ${ARGN})
  set(platform wasm)
  if(NOT EMSCRIPTEN)
    set(platform native)
    list(APPEND arg_PACKAGES ${arg_NATIVE_PACKAGES})
  endif()
  quarry_add_modules(${arg_USES})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp ${platform}/*.c)
  add_library(quarry_${name} STATIC ${sources})

  set(links ${PROJECT_BINARY_DIR}/modules/${name})
  file(REMOVE_RECURSE ${links})
  file(MAKE_DIRECTORY ${links}/${folder})
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src *.h *.glsl)
  foreach(header ${headers})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${header} ${links}/${header} SYMBOLIC)
  endforeach()
  target_include_directories(quarry_${name} PUBLIC ${links})

  list(TRANSFORM arg_USES REPLACE "/" "_")
  list(TRANSFORM arg_USES PREPEND quarry_)
  target_link_libraries(quarry_${name} PUBLIC ${arg_USES} ${arg_LINKS})
  if(arg_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
    target_link_libraries(quarry_${name} PUBLIC PkgConfig::${name}_packages)
  endif()
  if(QUARRY_COVERAGE AND folder MATCHES "^(formats/|geometry/mesh$)")
    target_compile_options(quarry_${name} PRIVATE --coverage -O0)
    target_link_options(quarry_${name} PUBLIC --coverage)
  endif()
  set_property(GLOBAL APPEND PROPERTY QUARRY_MODULES quarry_${name})
endfunction()

# quarry_vectorise(TARGET [KERNEL_SOURCE...])
# For the rock's code, which needs speed more than it needs to be small.
function(quarry_vectorise target)
  if(EMSCRIPTEN)
    # Only loops are vectorised: with straight-line code packed too, Emscripten 3.1.6 gives other
    # notches than GCC, Clang and its own scalar code do.
    target_compile_options(${target} PRIVATE -O2 -msimd128 -fno-slp-vectorize)
  else()
    # These let comparisons become minimum and maximum instructions, without which GCC leaves
    # branches in the kernels' loops. They change no finite result.
    set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS
                 -fno-trapping-math -ffinite-math-only -fno-signed-zeros)
  endif()
endfunction()
