"""Imports an exported statue into Blender, and plays its clips.

usage: blender -b --python statue.py -- STATUE.glb PREFIX SIZE CLIP:SECONDS[:ZOOM]...

Renders each pose to PREFIX-N.png. Prints a line of JSON after "RESULT", with the mean place of the
vertices and the box round them in each pose, in glTF's axes.
"""
import json
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer still uses the name

path, prefix, size, *poses = sys.argv[sys.argv.index("--") + 1:]


def from_gltf(x, y, z):
    return Vector((x, -z, y))


def add(data, towards):
    item = bpy.data.objects.new(data.name, data)
    item.rotation_euler = towards.to_track_quat("Z", "Y").to_euler()
    scene.collection.objects.link(item)
    return item


def set_stage():
    for towards, energy in (((-2.15, 1.7, 1.25), 3.2), ((2.0, 1.2, -1.6), 2.0)):
        add(bpy.data.lights.new("sun", "SUN"), from_gltf(*towards)).data.energy = energy
    scene.camera = add(bpy.data.cameras.new("camera"), from_gltf(0.0, -0.1, 2.2))
    scene.camera.location = from_gltf(0.0, 0.5, 2.2)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.06, 0.06, 0.07)
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.samples = 6
    scene.cycles.max_bounces = 2
    scene.render.resolution_x = scene.render.resolution_y = int(size)


def play(clip, seconds):
    for bone in armature.pose.bones:
        bone.matrix_basis = resting[bone.name]
    armature.animation_data.action = next(a for a in bpy.data.actions if a.name.startswith(clip))
    frame = seconds * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1.0)


def measure():
    item = bpy.data.objects["outside"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    places = numpy.array([item.matrix_world @ vertex.co for vertex in item.data.vertices])
    places = places[:, [0, 2, 1]] * [1, 1, -1]
    return [*places.mean(axis=0), *places.min(axis=0), *places.max(axis=0)]


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
scene = bpy.context.scene
armature = next(item for item in scene.objects if item.type == "ARMATURE")
resting = {bone.name: bone.matrix_basis.copy() for bone in armature.pose.bones}
set_stage()

result = {"bones": len(resting), "extras": sorted(scene.keys()), "poses": []}
for number, pose in enumerate(poses):
    clip, seconds, zoom = (pose + ":1").split(":")[:3]
    play(clip, float(seconds))
    result["poses"].append(measure())
    scene.camera.data.lens = 62.0 * float(zoom)
    scene.camera.data.shift_y = 0.05 * (float(zoom) - 1.0)
    scene.render.filepath = f"{prefix}-{number}.png"
    bpy.ops.render.render(write_still=True)
print("RESULT", json.dumps(result))
