# Run the command's tests on its WebAssembly build.
need_packages "${build_packages[@]}" "${test_packages[@]}"
need_demo_figure
build_preset release node_makers write_figure
ctest --preset release -C wasm -L wasm "$@"
