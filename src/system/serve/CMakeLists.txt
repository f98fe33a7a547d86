quarry_module(USES system NATIVE_PACKAGES libmicrohttpd)
