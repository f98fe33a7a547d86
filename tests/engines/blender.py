"""Imports a rock into Blender, and compares it with the dense sculpt of the same seed.

usage: blender -b --python blender.py -- ROCK.glb SCULPT.glb PICTURE.png

Renders the rock to PICTURE.png, and prints a line of JSON after "RESULT".
"""
import json
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer still uses the name

TO_CAMERA = Vector((0.0, -1.0, 0.3)).normalized()
TO_SUN = Vector((-0.75, -0.3, 0.6))
PLASTER = {"Base Color": (0.7, 0.7, 0.7, 1.0), "Roughness": 1.0, "Metallic": 0.0}
rock_path, sculpt_path, picture_path = sys.argv[sys.argv.index("--") + 1:]


def import_glb(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    return sorted(bpy.context.scene.objects, key=lambda item: item.name)


def aim(item, direction):
    item.rotation_euler = direction.to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(item)
    return item


def set_stage(sky):
    scene = bpy.context.scene
    scene.camera = aim(bpy.data.objects.new("camera", bpy.data.cameras.new("camera")), TO_CAMERA)
    scene.camera.location = Vector((0.0, 0.0, 0.7)) + 4.0 * TO_CAMERA
    sun = aim(bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN")), TO_SUN)
    sun.data.energy = 3.0
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (sky, sky, sky)
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.max_bounces = 0
    scene.view_settings.view_transform = "Standard"


def render(size, samples):
    scene = bpy.context.scene
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.render.filepath = picture_path
    scene.cycles.samples = samples
    bpy.ops.render.render(write_still=True)
    return numpy.array(bpy.data.images.load(picture_path).pixels)[0::4]


def paint_plaster(item):
    """Leaves the normal map as the only thing that varies."""
    if not item.data.materials:
        item.data.materials.append(bpy.data.materials.new("plaster"))
        item.data.materials[0].use_nodes = True
    tree = item.data.materials[0].node_tree
    inputs = tree.nodes["Principled BSDF"].inputs
    for name, value in PLASTER.items():
        for link in inputs[name].links:
            tree.links.remove(link)
        inputs[name].default_value = value
    return tree


def flip_green(tree):
    socket = next(node for node in tree.nodes if node.type == "NORMAL_MAP").inputs["Color"]
    flip = tree.nodes.new("ShaderNodeVectorMath")
    flip.operation = "MULTIPLY_ADD"
    flip.inputs[1].default_value = (1.0, -1.0, 1.0)
    flip.inputs[2].default_value = (0.0, 1.0, 0.0)
    tree.links.new(socket.links[0].from_socket, flip.inputs[0])
    tree.links.new(flip.outputs[0], socket)


def mikktspace_tangents(mesh):
    """Blender's own, for each vertex, in glTF's axes."""
    mesh.calc_normals_split()  # or the imported normals are ignored
    mesh.calc_tangents()
    tangents = [None] * len(mesh.vertices)
    for loop in mesh.loops:
        x, y, z = loop.tangent
        tangents[loop.vertex_index] = [x, z, -y, loop.bitangent_sign]
    return tangents


def difference_from(picture):
    """Of the typical lit pixel: edges and shadows differ with any coarser mesh."""
    return numpy.median(abs(render(192, 8) - picture)[picture > 0.2])


def open_rock():
    objects = import_glb(rock_path)
    for lod in objects[1:]:
        lod.hide_render = True
    return objects


paint_plaster(import_glb(sculpt_path)[0])
set_stage(sky=0.0)
sculpt = render(192, 8)

objects = open_rock()
result = {
    "objects": [item.name for item in objects],
    "size": max(objects[0].dimensions),
    "tangents": mikktspace_tangents(objects[0].data),
}
nodes = paint_plaster(objects[0])
set_stage(sky=0.0)
result["difference"] = difference_from(sculpt)
flip_green(nodes)
result["flippedDifference"] = difference_from(sculpt)

open_rock()
set_stage(sky=0.3)
render(800, 8)
print("RESULT", json.dumps(result))
