if(EMSCRIPTEN)
  quarry_module(USES render/gpu)
else()
  quarry_module(USES render/gpu PACKAGES glesv2)
  # The only native back end. Native linkers must meet it after the stages that call it.
  target_link_libraries(quarry_render_gpu INTERFACE $<LINK_ONLY:quarry_render_gpu_gles>)
endif()
