quarry_module(USES render/meadow render/model render/statue PACKAGES egl sdl2)
