quarry_module(USES system PACKAGES libmicrohttpd)
