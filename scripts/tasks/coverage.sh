# Run the tests, and show how much of src/formats and src/geometry/mesh they reach.
need_packages "${test_packages[@]}" gcovr
least_percent=90
build_preset coverage
find build-coverage -name '*.gcda' -delete
ctest --preset coverage "$@"

for folder in src/formats src/geometry/mesh; do
    report=build-coverage/report/$(basename "$folder")
    mkdir -p "$report"
    # Sources are named as the compiler saw them, which is from the build folder.
    gcovr --root . --object-directory build-coverage --filter "$folder/" --txt - \
        --html-details "$report/index.html" --fail-under-line "$least_percent" \
        "build-coverage/$folder"
    echo "$folder: at least $least_percent% of the lines ran. Line by line: $report/index.html"
done
