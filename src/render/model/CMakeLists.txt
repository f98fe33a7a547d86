quarry_module(USES render/viewer)
quarry_embed_shaders(quarry_render_model
  FILES *.vert.glsl *.frag.glsl ../shaders/depth.frag.glsl
  INCLUDES base render/shaders render/model)
