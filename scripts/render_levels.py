"""Sets out each folder's rocks as a level, with their materials untouched, and renders FOLDER.png.

usage: blender -b --python render_levels.py -- SAMPLES FOLDER...
"""
import glob
import math
import os
import random
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer still uses the name

# The colours of the ground and the sky, and the sun's strength.
CLIMATES = {
    "canyon": ((0.42, 0.24, 0.12), (0.3, 0.45, 0.72), 4.5),
    "pass": ((0.8, 0.84, 0.9), (0.42, 0.52, 0.68), 2.4),
    "beach": ((0.035, 0.033, 0.032), (0.6, 0.68, 0.78), 4.0),
    "mobile": ((0.16, 0.3, 0.07), (0.36, 0.58, 0.85), 3.5),
}
# In metres and degrees. The camera looks along +Y.
WALL_PLACES = [(-13, 9, 65), (13.5, 12, -70), (-9, 27, 40), (11, 31, -35), (0, 48, 0)]
LANDMARK_PLACE = (0.5, 9, 12)
SHORTEST_WALL = 7.5
WALLS_SUNK = 0.8
SCATTERED = 46


def import_rocks(folder):
    for path in sorted(glob.glob(f"{folder}/*.glb")):
        bpy.ops.import_scene.gltf(filepath=path)
    rocks = [item for item in bpy.data.objects if "_LOD" not in item.name]
    for item in bpy.data.objects:
        item.hide_render = True
    return rocks


def add(item, location, rotation):
    item.location = location
    item.rotation_euler = rotation
    bpy.context.scene.collection.objects.link(item)


def place(rock, x, y, degrees, sunk=0.05):
    add(bpy.data.objects.new("placed", rock.data), (x, y, -sunk), (0, 0, math.radians(degrees)))


def set_out(rocks):
    landmarks = [rock for rock in rocks if rock.name.startswith(("arch", "stair"))]
    walls = [rock for rock in rocks if rock not in landmarks and max(rock.dimensions) > SHORTEST_WALL]
    stones = [rock for rock in rocks if rock not in landmarks + walls]
    for rock in landmarks:
        place(rock, *LANDMARK_PLACE)
    for index, where in enumerate(WALL_PLACES):
        place(walls[index % len(walls)], *where, sunk=WALLS_SUNK)
    chance = random.Random(3)
    for index in range(SCATTERED):
        side = 1 if index // len(stones) % 2 else -1
        x = side * chance.uniform(2.5, 9)
        place(stones[index % len(stones)], x, chance.uniform(-7, 20), chance.uniform(0, 360))


def add_ground(color, roughness, location, size):
    bpy.ops.mesh.primitive_plane_add(size=size, location=location)
    material = bpy.data.materials.new("ground")
    material.diffuse_color = (*color, 1)
    material.roughness = roughness
    material.specular_intensity = 0.5 * (1 - roughness)
    bpy.context.object.data.materials.append(material)


def render(name, samples):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    set_out(import_rocks(name))
    ground, sky, sunshine = CLIMATES[name]
    add_ground(ground, 1, (0, 0, 0), 4000)
    if name == "beach":
        add_ground((0.012, 0.03, 0.036), 0.12, (0, 1000, 0.02), 2000)
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.camera.data.lens = 30
    add(scene.camera, (0, -13, 2.6), (math.radians(93), 0, 0))
    sun = bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy = sunshine
    add(sun, (0, 0, 0), Vector((-0.6, -0.6, 0.75)).to_track_quat("Z", "Y").to_euler())
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = sky
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.max_bounces = 1
    scene.cycles.samples = samples
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x, scene.render.resolution_y = 800, 450
    scene.render.filepath = os.path.abspath(f"{name}.png")
    bpy.ops.render.render(write_still=True)


sample_count, *folders = sys.argv[sys.argv.index("--") + 1:]
for folder in folders:
    render(folder, int(sample_count))
