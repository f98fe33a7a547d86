find_package(FastFloat CONFIG REQUIRED)
find_library(B64_LIBRARY b64 REQUIRED)
quarry_module(USES system LINKS FastFloat::fast_float ${B64_LIBRARY} PACKAGES jansson libutf8proc)
