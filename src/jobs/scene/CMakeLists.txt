quarry_module(USES formats/mesh formats/scene geometry/raster host/native)

include(${PROJECT_SOURCE_DIR}/cmake/web_runtime.cmake)
quarry_embed_web_runtime(quarry_jobs_scene)
