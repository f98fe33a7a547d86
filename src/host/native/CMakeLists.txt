set(back_end gles)
if(EMSCRIPTEN)
  set(back_end webgpu)
endif()
quarry_module(USES render/meadow render/model render/statue render/gpu/${back_end}
              NATIVE_PACKAGES egl sdl2)
