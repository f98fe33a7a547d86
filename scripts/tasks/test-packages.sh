# Use the .deb, the C library, a git clone and the npm package from outside the checkout.
need_packages "${build_packages[@]}" "${test_packages[@]}" git wine wine64
source scripts/tasks/package.sh
build_preset release write_figure
need_demo_figure
export QUARRY=$PWD/build/quarry
node tests/packages/native_packages.mjs
node tests/packages/npm_command.mjs
node tests/packages/npm_package.mjs
