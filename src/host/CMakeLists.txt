quarry_module(host USES render PACKAGES egl)
