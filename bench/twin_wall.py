"""Turn a solid mesh into a thin two-walled shell, as image-to-3D remeshers do.

usage: twin_wall.py SOLID OUT [RESOLUTION [HOLES [SPLITS]]]
The shell is the level set of the unsigned distance at one voxel, in the solid's own coordinates.
HOLES punctures weld the inner wall to the outer one. Each of SPLITS quarters every triangle.
"""
import sys

import igl
import numpy as np
import trimesh
from scipy import ndimage
from skimage import measure

solid = trimesh.load(sys.argv[1], force="mesh")
resolution = int(sys.argv[3]) if len(sys.argv) > 3 else 256
holes = int(sys.argv[4]) if len(sys.argv) > 4 else 0
splits = int(sys.argv[5]) if len(sys.argv) > 5 else 0
voxel = solid.extents.max() / resolution

fine = trimesh.Trimesh(*trimesh.remesh.subdivide_to_size(solid.vertices, solid.faces, 2 * voxel, max_iter=20))
centres = fine.triangles_center
keep = np.ones(len(centres), bool)
rng = np.random.default_rng(1)
for at in centres[rng.choice(len(centres), holes, p=fine.area_faces / fine.area)]:
    keep &= np.linalg.norm(centres - at, axis=1) > rng.uniform(2.5, 5) * voxel
faces = fine.faces[keep]

origin = solid.bounds[0] - 5.37 * voxel
band = np.zeros(np.ceil(solid.extents / voxel).astype(int) + 12, bool)
band[tuple(np.round((centres[keep] - origin) / voxel).astype(int).T)] = True
cells = np.argwhere(ndimage.binary_dilation(band, np.ones((3, 3, 3)), 3))
distance = np.full(band.shape, 4.0, np.float32)
squared = igl.point_mesh_squared_distance(origin + cells * voxel, fine.vertices, faces)[0]
distance[tuple(cells.T)] = np.sqrt(squared) / voxel

vertices, triangles, *_ = measure.marching_cubes(distance, 1.0, allow_degenerate=False)
shell = trimesh.Trimesh(origin + vertices * voxel, triangles, process=False)
if shell.volume < 0:
    shell.invert()
for _ in range(splits):
    shell = shell.subdivide()
shell.export(sys.argv[2])
