quarry_module(USES formats/gltf/read formats/obj formats/off formats/ply formats/stl)
