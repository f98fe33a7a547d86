# Import rocks into Blender and Godot and a statue into Blender.
need_packages blender python3-numpy godot3-server
build_preset release quarry write_figure
QUARRY=$PWD/build/quarry node --test tests/engines/check.mjs tests/engines/statue.mjs
echo "To compare by eye: build/engines/blender.png and build/engines/meadow.png"
echo "and build/engines/statue-*.png"
