# Measure Quarry beside its peers, or only the benchmarks named, and print a Markdown table.

python_packages=(python=3.12 numpy scipy trimesh pyembree igl scikit-image pillow rtree)

# The peers' Python comes from conda-forge, since Debian has neither libigl's nor Embree's bindings.
need_peer_python() {
    local folder=$PWD/build/bench-python conda
    export QUARRY_PYTHON=${QUARRY_PYTHON:-$folder/bin/python}
    [[ $QUARRY_PYTHON != "$folder/bin/python" || -x $QUARRY_PYTHON ]] && return
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "The peers need micromamba, mamba or conda. Install one, or set QUARRY_PYTHON to a" \
            "Python that has: ${python_packages[*]:1}" >&2
        exit 1
    fi
    echo "Installing from conda-forge into $folder: ${python_packages[*]}" >&2
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
        "${python_packages[@]}" >&2
}

need_peer_python
{
    need_packages time "${test_packages[@]}"
    [[ $# -gt 0 && " $* " != *" rebuild "* ]] || need_packages libcgal-dev
    need_demo_figure
    build_preset release quarry node_makers studio_page benchmarks
} >&2
node bench/run.mjs "$@"
