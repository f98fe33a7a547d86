quarry_module(statue USES image scene sketch solid)

file(GLOB tracing CONFIGURE_DEPENDS tracing/*.c)
target_sources(quarry_statue PRIVATE ${tracing})
