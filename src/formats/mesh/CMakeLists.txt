quarry_module(USES formats/gltf formats/obj formats/off formats/ply formats/stl)
