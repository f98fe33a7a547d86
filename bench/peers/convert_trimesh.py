"""Read a mesh and write it again with trimesh: the peer of bench/convert.bench.mjs.

usage: convert_trimesh.py MESH OUT
Prints the median milliseconds.
"""

import pathlib
import statistics
import sys
import timeit

import trimesh

source, output = map(pathlib.Path, sys.argv[1:])


def convert():
    output.unlink(missing_ok=True)
    # Quarry joins equal corners of an STL, and of nothing else.
    trimesh.load(source, force="mesh", process=source.suffix == ".stl").export(output)


print(statistics.median(timeit.repeat(convert, number=1, repeat=5)) * 1000)
