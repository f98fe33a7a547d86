# Make build/quarry_VERSION_ARCH.deb, and the npm package build/quarry-scene-VERSION.tgz.
need_packages "${build_packages[@]}" file
need_demo_figure
build_preset release installable
(cd build && cpack)
QUARRY_WEB_BUILD=build/web npm pack --silent --pack-destination build
