if(EMSCRIPTEN)
  # The carving worker needs the mesh type alone, and needs speed more than it needs to be small.
  quarry_module(rock USES base scene)
  target_sources(quarry_rock PRIVATE ../mesh/mesh.c)
  target_include_directories(quarry_rock PUBLIC ${PROJECT_BINARY_DIR}/modules/mesh)
  # Only loops are vectorised: with straight-line code packed too, Emscripten 3.1.6 gives other
  # notches than GCC, Clang and its own scalar code do.
  target_compile_options(quarry_rock PRIVATE -O2 -msimd128 -fno-slp-vectorize)
else()
  quarry_module(rock USES base mesh scene)
  # These let comparisons become minimum and maximum instructions, without which GCC leaves branches
  # in the kernels' loops and can't vectorise them. They change no finite result.
  set_property(SOURCE carve.c paint.c PROPERTY COMPILE_OPTIONS
               -fno-trapping-math -ffinite-math-only -fno-signed-zeros)
endif()
