# Import rocks into Blender and Godot, and check the meshes of 200 seeds.
need_packages blender python3-numpy godot3-server
build_preset release quarry test_rock_asset_meshes
QUARRY=$PWD/build/quarry node --test tests/engines/check.mjs
build/tests/test_asset_meshes 200
echo "To compare by eye: build/engines/blender.png and build/engines/meadow.png"
