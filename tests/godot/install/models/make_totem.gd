## Writes a model as an artist's tool would: two bones, of which a clip lifts the upper one to 3 m.
extends SceneTree


func _initialize() -> void:
	var model := Node3D.new()
	var skeleton := Skeleton3D.new()
	var player := AnimationPlayer.new()
	var mesh := MeshInstance3D.new()
	model.name = "Model"
	skeleton.name = "Skeleton"
	model.add_child(skeleton)
	model.add_child(player)
	skeleton.add_child(mesh)
	for node in [skeleton, player, mesh]:
		node.owner = model
	skeleton.add_bone("base")
	skeleton.add_bone("top")
	skeleton.set_bone_parent(1, 0)
	skeleton.set_bone_rest(1, Transform3D(Basis(), Vector3.UP))
	skeleton.reset_bone_poses()
	mesh.mesh = skinned_triangle()
	mesh.skin = skeleton.create_skin_from_rest_transforms()
	mesh.skeleton = ^".."
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("Rise", rise())

	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(model, state)
	print("PASSED" if document.write_to_filesystem(state, "res://models/totem.glb") == OK else "FAILED")
	model.free()
	quit()


func skinned_triangle() -> Mesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner in [Vector3.LEFT, Vector3.UP, Vector3.RIGHT]:
		surface.set_bones([int(corner.y), 0, 0, 0])
		surface.set_weights([1, 0, 0, 0])
		surface.add_vertex(corner)
	return surface.commit()


func rise() -> Animation:
	var clip := Animation.new()
	clip.length = 10
	clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Skeleton:top")
	for key in [[0, 1], [1, 3], [10, 3]]:
		clip.position_track_insert_key(0, key[0], Vector3(0, key[1], 0))
	return clip
