"""Fair a region with libigl's harmonic (k = 2): the peer of bench/fair.c.

usage: fair_libigl.py MESH X,Y,Z,RADIUS FAIRED
Prints the median milliseconds, and how far its result lies from FAIRED in longest sides, as JSON.
"""

import json
import statistics
import sys
import time

import igl
import numpy as np
import trimesh

mesh = trimesh.load(sys.argv[1], process=False)
positions, faces = np.array(mesh.vertices), np.array(mesh.faces)
*centre, radius = map(float, sys.argv[2].split(","))
pinned = np.flatnonzero(np.linalg.norm(positions - centre, axis=1) > radius)

times = []
for _ in range(5):
    start = time.perf_counter()
    faired = igl.harmonic(positions, faces, pinned, positions[pinned], 2)
    times.append((time.perf_counter() - start) * 1000)

ours = trimesh.load(sys.argv[3], process=False).vertices
difference = np.linalg.norm(faired - ours, axis=1).max() / mesh.extents.max()
print(json.dumps({"ms": statistics.median(times), "difference": difference}))
