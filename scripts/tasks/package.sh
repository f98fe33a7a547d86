# Build the libraries and the manual page too, and make build/quarry_VERSION_ARCH.deb.
need_packages "${build_packages[@]}" dpkg-dev file
build_preset release installable
(cd build && cpack)
