quarry_module(USES formats/gltf geometry/unwrap render/surface)
