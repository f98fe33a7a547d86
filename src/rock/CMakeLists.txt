quarry_module(rock USES base mesh scene)

# These let comparisons become minimum and maximum instructions, so that the kernels' loops have no
# branches and vectorise. They change no finite result, and reorder nothing.
set_property(SOURCE carve.c paint.c PROPERTY COMPILE_OPTIONS
             -fno-trapping-math -ffinite-math-only -fno-signed-zeros)
