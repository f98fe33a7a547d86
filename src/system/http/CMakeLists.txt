quarry_module(USES system PACKAGES jansson NATIVE_PACKAGES libcurl)
