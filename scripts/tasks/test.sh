# Run the tests, and the C tests again under the sanitizers.
need_packages "${build_packages[@]}" "${test_packages[@]}"
need_demo_figure
for preset in release sanitize; do
    build_preset "$preset"
    ctest --preset "$preset" "$@"
done
