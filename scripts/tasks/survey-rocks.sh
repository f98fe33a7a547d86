# Check the meshes, charts and colliders of several hundred rocks and blockouts.
build_preset release test_rock_asset_meshes test_rock_asset_volumes
build/tests/test_rock_asset_meshes 200
build/tests/test_rock_asset_volumes 72
