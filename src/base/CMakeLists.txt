quarry_module(LINKS m)
target_include_directories(quarry_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(quarry_base PUBLIC QUARRY_VERSION="${PROJECT_VERSION}")

# cglm is used as headers alone. The link keeps the host's other headers from a cross-compiler.
find_path(CGLM_FOLDER cglm/struct.h PATHS /usr/include /usr/local/include REQUIRED
          NO_CMAKE_FIND_ROOT_PATH)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/third_party)
file(CREATE_LINK ${CGLM_FOLDER}/cglm ${PROJECT_BINARY_DIR}/third_party/cglm SYMBOLIC)
target_include_directories(quarry_base SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/third_party)

if(EMSCRIPTEN)
  target_compile_options(quarry_base PUBLIC -Wno-unknown-pragmas)
  if(NOT QUARRY_MAKERS)
    # A page's programs have one thread, and link no code that calls OpenMP. But it must compile.
    target_include_directories(quarry_base SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/src/host/makers/include)
    target_compile_options(quarry_base PUBLIC -Wno-unused-parameter)
  endif()
else()
  find_package(OpenMP REQUIRED COMPONENTS C)
  target_link_libraries(quarry_base PUBLIC OpenMP::OpenMP_C)
endif()

# The compiler must not turn these functions into calls of themselves. What only draws in a page
# needs none of them, and must be small.
set_property(SOURCE portable_maths.c PROPERTY COMPILE_OPTIONS -fno-builtin)
if(EMSCRIPTEN AND NOT QUARRY_MAKERS)
  set_property(SOURCE portable_maths.c PROPERTY HEADER_FILE_ONLY ON)
endif()
