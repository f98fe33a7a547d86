quarry_module(USES render/meadow render/model render/statue render/gpu/gles PACKAGES egl sdl2)
