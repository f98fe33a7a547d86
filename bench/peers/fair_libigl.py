"""Fair a region with libigl's harmonic (k = 2): the peer of bench/fair.c.

usage: fair_libigl.py MESH.off X,Y,Z,RADIUS FAIRED.off
Prints the median milliseconds, and how far its result lies from FAIRED.off, as JSON.
"""

import json
import statistics
import sys
import time

import igl
import numpy as np

positions, faces = igl.read_triangle_mesh(sys.argv[1])
*centre, radius = map(float, sys.argv[2].split(","))
pinned = np.flatnonzero(np.linalg.norm(positions - centre, axis=1) > radius)

times = []
for _ in range(5):
    start = time.perf_counter()
    faired = igl.harmonic(positions, faces, pinned, positions[pinned], 2)
    times.append((time.perf_counter() - start) * 1000)

difference = np.linalg.norm(faired - igl.read_triangle_mesh(sys.argv[3])[0], axis=1).max()
print(json.dumps({"ms": statistics.median(times), "difference": difference}))
