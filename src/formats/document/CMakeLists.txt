quarry_module(USES formats/gltf/read)
