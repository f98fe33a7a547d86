quarry_module(USES render/viewer)
quarry_embed_shaders(quarry_render_meadow
  FILES shaders/*.vert.glsl shaders/*.frag.glsl ../shaders/depth.frag.glsl
  INCLUDES render/shaders render/meadow/shaders base rock/paint rock/sculpt)
