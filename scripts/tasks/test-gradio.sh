# Test `quarry generate` against a real Gradio app on loopback.
# QUARRY_GRADIO_PYTHON may name a Python that has Gradio 6; otherwise conda-forge provides one.
export QUARRY_GRADIO_PYTHON=${QUARRY_GRADIO_PYTHON:-$PWD/build/gradio/bin/python}
if [[ ! -x $QUARRY_GRADIO_PYTHON ]]; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "Install micromamba, or set QUARRY_GRADIO_PYTHON to a Python with Gradio 6." >&2
        exit 1
    fi
    echo "Installing from conda-forge into build/gradio: gradio pytz" >&2
    "$conda" create -y -q -p "$PWD/build/gradio" --override-channels -c conda-forge 'gradio=6' pytz
fi
need_packages "${test_packages[@]}"
build_preset release
need_demo_figure
QUARRY=$PWD/build/quarry QUARRY_DEMO_FIGURE=$PWD/$demo_figure node --test tests/gradio/check.mjs
