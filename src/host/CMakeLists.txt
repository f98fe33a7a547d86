quarry_module(host USES render io PACKAGES egl sdl2 libmicrohttpd)
