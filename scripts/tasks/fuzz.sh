# Fuzz the parsers and `clean`: ./run fuzz [SECONDS for each] [TARGET...]
need_packages clang libclang-rt-dev libomp-dev llvm
seconds=600
if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
fi
targets=("$@")
((${#targets[@]} > 0)) || mapfile -t targets < <(basename -s .c fuzz/targets/*.c)
build_preset fuzz "${targets[@]/#/fuzz_}"

# What the fuzzer grows stays in the build folder, and only the seeds are kept with the project.
mkdir -p build-fuzz/findings
for target in "${targets[@]}"; do
    mkdir -p "build-fuzz/corpus/$target"
    flags=(-max_total_time="$seconds" -max_len=8192 -timeout=25 -rss_limit_mb=2560
        -print_final_stats=1 -artifact_prefix="build-fuzz/findings/$target-")
    dictionary=fuzz/dictionaries/$target.dict
    [[ ! -f $dictionary ]] || flags+=(-dict="$dictionary")
    "build-fuzz/fuzz/fuzz_$target" "${flags[@]}" "build-fuzz/corpus/$target" "fuzz/corpus/$target"
done
echo "The fuzzer found nothing in: ${targets[*]}"
