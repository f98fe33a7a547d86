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

# quarry_module(NAME [USES module...] [LINKS library...] [PACKAGES pkg-config-name...])
# Makes the static library quarry_NAME of this folder's sources. A module sees the headers of the
# modules that it uses and no others, because each is reached through a link of its own.
function(quarry_module name)
  cmake_parse_arguments(arg "" "" "USES;LINKS;PACKAGES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
  add_library(quarry_${name} STATIC ${sources})

  set(headers ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${headers})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${folder} SYMBOLIC)
  target_include_directories(quarry_${name} PUBLIC ${headers})

  list(TRANSFORM arg_USES PREPEND quarry_)
  target_link_libraries(quarry_${name} PUBLIC ${arg_USES} ${arg_LINKS})
  if(arg_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
    target_link_libraries(quarry_${name} PUBLIC PkgConfig::${name}_packages)
  endif()
  if(QUARRY_COVERAGE AND CMAKE_CURRENT_SOURCE_DIR MATCHES "/src/(io|mesh)(/|$)")
    target_compile_options(quarry_${name} PRIVATE --coverage -O0)
    target_link_options(quarry_${name} PUBLIC --coverage)
  endif()
  set_property(GLOBAL APPEND PROPERTY QUARRY_MODULES quarry_${name})
endfunction()
