# Make build/quarry_VERSION_ARCH.deb, and the npm package build/quarry-scene-VERSION.tgz.
need_packages "${build_packages[@]}" file
need_demo_figure
build_preset release installable
(cd build && cpack)
QUARRY_WEB_BUILD=build/web node web/build/pack.mjs
# The checkout's manifest has a script that builds it, which the tarball has no use for.
rm -rf build/tarball
mkdir build/tarball
cp -r package.json README.md LICENSE dist build/tarball
(cd build/tarball && npm pkg delete scripts devDependencies && npm pack --silent --pack-destination ..)
