# Remake the pictures that pin the look, after a change to it that is meant.
build_preset release quarry write_figure
QUARRY=$PWD/build/quarry node tests/tools/write_references.mjs
echo "Wrote tests/render/references/. Look at each before you commit it."
