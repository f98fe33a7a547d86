# Import rocks into Blender and Godot and a statue into Blender, and check the meshes of many seeds.
need_packages blender python3-numpy godot3-server
build_preset release quarry write_figure test_rock_asset_meshes test_rock_asset_volumes
QUARRY=$PWD/build/quarry node --test tests/engines/check.mjs tests/engines/statue.mjs
build/tests/test_rock_asset_meshes 40
build/tests/test_rock_asset_volumes 18
echo "To compare by eye: build/engines/blender.png and build/engines/meadow.png"
echo "and build/engines/statue-*.png"
