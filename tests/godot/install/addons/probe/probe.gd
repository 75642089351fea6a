## Tries both previews in the editor.
@tool
extends EditorPlugin


func frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


func _enter_tree() -> void:
	if not "probe" in OS.get_cmdline_user_args():
		return
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await frames(10)
	EditorInterface.open_scene_from_path("res://main.tscn")
	await frames(10)
	var scene := EditorInterface.get_edited_scene_root()
	var world: RiposteWorld2D = scene.get_node("World")
	var counts := [world.get_bullet_count()]
	scene.get_node("Spawner").preview = true
	await frames(3)
	counts.append(world.get_bullet_count())

	var pattern: RipostePattern = scene.get_node("Spawner").pattern
	scene.get_node("Spawner").pattern = null
	for letters in 7: # As it is typed.
		scene.get_node("Spawner").pattern_by_name = "Galaxy".left(letters)
		await frames(3)
	counts.append(mini(world.get_bullet_count(), 1))

	EditorInterface.edit_resource(pattern)
	await frames(3)
	pattern.figure = RipostePattern.FIGURE_CIRCLE
	pattern.count = 7
	await frames(3)
	counts.append(EditorInterface.get_inspector().find_children("*", "RiposteWorld2D", true, false)[0].get_bullet_count())
	print("PASSED" if counts == [0, 1, 1, 7] else "the previews have %s bullets" % [counts])
	get_tree().quit()
