"""A torn mesh for the rebuild benchmark, and how near a result lies to it.

usage: torn.py make SOLID OUT       two walls of loose, overlapping scraps; prints the longest side
       torn.py distance TORN RESULT the mean distance between the result and what shows of the torn mesh
"""
import sys

import igl
import igl.embree
import numpy as np
import trimesh

SAMPLES = 20000
rng = np.random.default_rng(1)
mesh = trimesh.load(sys.argv[2], force="mesh", process=False)
size = mesh.extents.max()


def mean_distance(points, surface):
    squared = igl.point_mesh_squared_distance(points, np.array(surface.vertices), np.array(surface.faces))[0]
    return np.sqrt(squared).mean()


if sys.argv[1] == "make":
    inner = (mesh.vertices - 0.004 * size * mesh.vertex_normals)[mesh.faces[:, ::-1]]
    scraps = np.concatenate([mesh.triangles, inner])
    scraps = scraps[rng.random(len(scraps)) > 0.05]
    centres = scraps.mean(1, keepdims=True)
    scraps = centres + 1.2 * (scraps - centres) + rng.normal(0, 0.0003 * size, scraps.shape)
    trimesh.Trimesh(**trimesh.triangles.to_kwargs(scraps), process=False).export(sys.argv[3])
    print(size)
else:
    result = trimesh.load(sys.argv[3], force="mesh", process=False)
    directions = trimesh.unitize(rng.normal(size=(SAMPLES, 3)))
    origins = trimesh.sample.sample_surface(mesh, SAMPLES, seed=0)[0] - 2 * size * directions
    scene = igl.embree.EmbreeIntersector()
    scene.init(np.array(mesh.vertices), np.array(mesh.faces))
    rays = list(zip(np.float32(origins), np.float32(directions)))
    hits = [scene.intersectRay_first(*ray) for ray in rays]
    visible = np.array([start + hit[1] * way for (start, way), hit in zip(rays, hits) if hit and hit[0] >= 0], float)
    on_result = trimesh.sample.sample_surface(result, SAMPLES, seed=0)[0]
    print((mean_distance(visible, result) + mean_distance(on_result, mesh)) / 2)
