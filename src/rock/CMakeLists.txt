if(EMSCRIPTEN)
  # The carving worker needs the mesh type alone, and needs speed more than it needs to be small.
  quarry_module(rock USES base scene)
  target_sources(quarry_rock PRIVATE ../mesh/mesh.c)
  target_include_directories(quarry_rock PUBLIC ${PROJECT_BINARY_DIR}/modules/mesh)
  target_compile_options(quarry_rock PRIVATE -O2 -msimd128 -mnontrapping-fptoint)
else()
  quarry_module(rock USES base mesh scene)
endif()

# These let comparisons become minimum and maximum instructions, so that the kernels' loops have no
# branches and vectorise. They change no finite result, and reorder nothing.
set_property(SOURCE carve.c paint.c PROPERTY COMPILE_OPTIONS
             -fno-trapping-math -ffinite-math-only -fno-signed-zeros)
