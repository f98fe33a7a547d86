if(EMSCRIPTEN)
  quarry_module(render USES scene)
else()
  quarry_module(render USES scene PACKAGES glesv2)
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert.glsl shaders/*.frag.glsl)
quarry_embed_shaders(quarry_render ${shaders})
