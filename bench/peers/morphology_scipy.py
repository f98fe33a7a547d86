"""Time bench/morphology.c's steps with SciPy and scikit-image, and print the result as JSON.

usage: morphology_scipy.py PICTURE.png
"""

import json
import statistics
import sys
import time

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.morphology import skeletonize

RUNS = 5
BLACK, LEAST_INLAY, GLINT_RADIUS, LARGEST_GLINT = 60, 110, 4, 900
VEIN_RADIUS, VEIN_DEPTH, LEAST_VEIN = 3, 25, 20
CORNERS = np.ones((3, 3))


def disc(radius):
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return x * x + y * y <= radius * (radius + 1)


def large_parts(pixels, least, structure=None):
    labels, _ = ndimage.label(pixels, structure)
    return pixels & (np.bincount(labels.ravel()) >= least)[labels]


def trace_morphology(grey):
    inlays = large_parts(grey < BLACK, LEAST_INLAY, CORNERS)
    inlays = ndimage.binary_closing(inlays, disc(GLINT_RADIUS))
    inlays = ~large_parts(~inlays, LARGEST_GLINT + 1)
    veins = ndimage.black_tophat(grey, footprint=disc(VEIN_RADIUS)) > VEIN_DEPTH
    veins = skeletonize(large_parts(veins & ~inlays, LEAST_VEIN, CORNERS))
    return inlays, veins, ndimage.distance_transform_edt(~inlays)


picture = np.array(Image.open(sys.argv[1]).getchannel("G"))
times = []
for _ in range(RUNS):
    start = time.perf_counter()
    inlay_pixels, vein_pixels, _ = trace_morphology(picture)
    times.append(1000 * (time.perf_counter() - start))
print(json.dumps({
    "ms": round(statistics.median(times), 1),
    "inlays": int(inlay_pixels.sum()),
    "veins": int(vein_pixels.sum()),
}))
