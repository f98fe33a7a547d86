quarry_module(USES system PACKAGES libcurl)
