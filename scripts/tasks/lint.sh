# Run clang-format, clang-tidy, ESLint and the type checker.
need_packages git clang-format clang-tidy libomp-dev
build_preset release

sources() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

sources '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
sources '*.c' '*.cpp' ':!bench/peers' | xargs -0 -n 8 -P "$(nproc)" clang-tidy -p build --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
npm run --silent lint
npm run --silent typecheck
echo "The linters and the type checker found nothing."
