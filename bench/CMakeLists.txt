# Each bench/NAME.c is a program, build/bench/NAME, made by the target `benchmarks`. Modules are
# static and libraries linked as needed, so each program loads only what it calls.
get_property(modules GLOBAL PROPERTY QUARRY_MODULES)
add_custom_target(benchmarks)

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE ${modules})
  add_dependencies(benchmarks bench_${name})
endforeach()
