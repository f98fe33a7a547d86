# Prints, after "RESULT", what Godot's importer made of rock.glb.
extends SceneTree


func survey(node, found):
	if node is MeshInstance:
		var material = node.mesh.surface_get_material(0)
		found.meshes.append({"name": node.name, "hasNormalMap": material.normal_enabled})
	if node is CollisionShape:
		var points = []
		for point in node.shape.points:
			points.append([point.x, point.y, point.z])
		var body = node.get_parent().get_class()
		found.shapes.append({"kind": node.shape.get_class(), "body": body, "points": points})
	for child in node.get_children():
		survey(child, found)


func _init():
	var found = {"meshes": [], "shapes": []}
	var rock = load("res://rock.glb").instance()
	survey(rock, found)
	rock.free()
	print("RESULT ", to_json(found))
	quit()
