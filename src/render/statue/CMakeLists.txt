quarry_module(USES render/viewer scene/statue)
quarry_embed_shaders(quarry_render_statue
  FILES shaders/*.vert.glsl shaders/*.frag.glsl ../shaders/depth.frag.glsl
  INCLUDES base scene render/shaders render/statue/shaders render/surface)
