# What the tasks of ./run share: installing packages, and building.

build_packages=(
    ca-certificates cmake ninja-build pkg-config gcc g++ make nodejs npm emscripten
    glslang-tools spirv-tools dpkg-dev
    libcglm-dev libjansson-dev libpopt-dev libcmocka-dev
    libsuitesparse-dev libmeshoptimizer-dev libdraco-dev libqhull-dev
    libpng-dev libjpeg-dev libwebp-dev libzip-dev libfast-float-dev libb64-dev libutf8proc-dev
    libstb-dev libcurl4-openssl-dev libmicrohttpd-dev
    libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri libsdl2-dev
)
test_packages=(chromium libvulkan1 ffmpeg xvfb xauth xdotool fonts-dejavu-core)
browser_packages=(firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    local package missing=()
    for package in "$@"; do
        # A Node from elsewhere brings its own npm, and may conflict with Debian's.
        if [[ $package == npm ]] && command -v npm >/dev/null; then continue; fi
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "./run installs with apt, which this system lacks: see docs/install.md." >&2
        exit 1
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs the npm packages of a folder, unless they are newer than its lock file.
need_node_modules() {
    local folder=${1:-.}
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
    echo "Installing with npm: the packages of $folder/package.json" >&2
    (cd "$folder" && npm ci --no-audit --no-fund)
}

# build_preset PRESET [TARGET...]
build_preset() {
    need_packages "${build_packages[@]}"
    need_node_modules
    cmake --preset "$1" --log-level=WARNING >/dev/null
    cmake --build --preset "$1" ${2:+--target "${@:2}"}
}

# The demo's figure, from CGAL's data (CC0). The package is unpacked rather than installed, since
# installing would pull in all of CGAL.
demo_figure=build/demo/man.off
need_demo_figure() {
    [[ -f $demo_figure ]] && return
    echo "Downloading the demo's figure, from Debian's libcgal-demo" >&2
    local folder=build/demo/package
    mkdir -p "$folder"
    apt-cache show libcgal-demo >/dev/null 2>&1 || as_root apt-get update -qq
    (cd "$folder" && apt-get download -qq -o APT::Sandbox::User=root libcgal-demo)
    dpkg -x "$folder"/libcgal-demo*.deb "$folder"
    tar -xzf "$folder/usr/share/doc/libcgal-dev/data.tar.gz" -C "$folder" data/meshes/man.off
    mv "$folder/data/meshes/man.off" "$demo_figure"
    rm -r "$folder"
}
