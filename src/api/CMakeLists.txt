get_property(modules GLOBAL PROPERTY QUARRY_MODULES)
quarry_module(api LINKS ${modules})

include(${PROJECT_SOURCE_DIR}/cmake/web_runtime.cmake)
quarry_embed_web_runtime(quarry_api)
