# Have PrusaSlicer inspect prints of faulty meshes: ./run test-slicer [FOLDER of more meshes]
need_packages prusa-slicer
build_preset release quarry
QUARRY=$PWD/build/quarry QUARRY_MESHES=${1:-} node --test tests/engines/slicer.mjs
