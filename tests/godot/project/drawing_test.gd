## Headless, a MultiMesh still holds the numbers that it would draw.
extends "suite.gd"


func place_of(instance: PackedFloat32Array) -> Vector2:
	return Vector2(instance[3], instance[7])


func sheet(properties := {}) -> RiposteSheet:
	return made(RiposteSheet.new(), properties.merged({"texture": made(PlaceholderTexture2D.new(), {"size": Vector2(64, 16)})}))


func test_kinds_with_one_look_share_one_multimesh_and_make_no_nodes():
	var world := world_2d({"position": Vector2(70, 70), "rotation": 1.0})
	world.fire_bullet(bullet({"look_colour_rgb": Color.RED}), Vector2(100, 50), Vector2.DOWN)
	world.fire_bullet(bullet({"emit_count": 500}), Vector2.ZERO, Vector2.RIGHT)
	world.step()
	await frames(2)
	var layers := drawn(world)
	same([layers.size(), layers[0].size(), world.get_child_count(true)], [1, 501, 1])
	check(world.get_child(0, true).global_transform.is_equal_approx(Transform2D.IDENTITY))
	var red: PackedFloat32Array = layers[0].filter(func(instance): return instance[9] == 0)[0]
	near(place_of(red), Vector2(100, 60))
	near(Vector2(red[0], red[4]), Vector2(0, 20))
	near(Vector2(red[1], red[5]), Vector2(-20, 0))
	world.clear_bullets()
	await frames(2)
	same(drawn(world), [])


func test_a_sheet_plays_a_sequence_for_each_phase():
	var world := world_2d()
	var props := bullet({"look_sheet": sheet({"columns": 4, "rows": 2}), "look_size": 0.4, "spawning_time": 1.0,
		"look_spawning_sequence": 1, "look_spawning_frame_rate": 10.0, "look_moving_frame_rate": 10.0})
	world.fire_pattern(pattern({"cooldown_shoot": 1.0}, props), Vector2.ZERO, Vector2.RIGHT)
	world.step(15)
	await frames(2)
	var instance: PackedFloat32Array = drawn(world)[0][0]
	same(instance.slice(12), PackedFloat32Array([0.5, 0.5, 0.75, 1]))
	near(Vector2(instance[0], instance[5]), Vector2(40, 20))
	world.step(54)
	await frames(2)
	same(drawn(world)[0][0].slice(12), PackedFloat32Array([0.75, 0, 1, 0.5]))


func test_slow_motion_is_drawn_between_steps():
	var world := world_2d({"paused": false, "time_scale": 0.25})
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.RIGHT)
	await frames(8)
	var strides := func():
		var all := []
		for i in 8:
			var before := place_of(drawn(world)[0][0]).x
			await frames()
			all.append(snappedf(place_of(drawn(world)[0][0]).x - before, 0.1))
		all.sort()
		return all
	same(await strides.call(), [2.5, 2.5, 2.5, 2.5, 2.5, 2.5, 2.5, 2.5])
	world.interpolate = false
	await frames(2)
	same(await strides.call(), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 10.0, 10.0])


func test_a_trail_lies_behind_and_a_beam_ends_at_the_wall():
	var world := world_2d({"level": ^".."})
	solid(made(RectangleShape2D.new(), {"size": Vector2(20, 100)}), {"position": Vector2(410, 500)}, StaticBody2D.new())
	world.fire_bullet(bullet({"look_trail_time": 0.3}), Vector2.ZERO, Vector2.RIGHT)
	world.fire_bullet(bullet({"laser_length": 10.0, "look_additive": true}), Vector2(0, 500), Vector2.RIGHT)
	world.step(40)
	await frames(2)
	var layers := drawn(world)
	same(layers.map(func(layer): return layer.size()), [3, 1, 1])
	near(layers[0].reduce(func(sum, piece): return sum + piece[0], 0.0), 180.0, 1)
	near(place_of(layers[0][0]).x + layers[0][0][0] / 2, 400.0)
	var beam: PackedFloat32Array = layers.slice(1).filter(func(layer): return layer[0][7] > 400)[0][0]
	near(place_of(beam).x + beam[0] / 2, 400.0, 10.5)
	near(beam[5], 20.0)


func test_a_mesh_leads_with_minus_z():
	var world := world_3d()
	var arrow := PrismMesh.new()
	world.fire_bullet(bullet({"look_sheet": made(RiposteSheet.new(), {"mesh": arrow})}), Vector3(1, 2, 3), Vector3.RIGHT)
	await frames(2)
	var at: PackedFloat32Array = drawn(world)[0][0]
	var shown := Transform3D(Vector3(at[0], at[4], at[8]), Vector3(at[1], at[5], at[9]), Vector3(at[2], at[6], at[10]),
			Vector3(at[3], at[7], at[11]))
	check(shown.is_equal_approx(Transform3D(Basis.looking_at(Vector3.RIGHT), Vector3(1, 2, 3))), str(shown))
	same(world.get_child(0, true).multimesh.mesh, arrow)


func test_a_scene_lives_and_dies_with_its_bullet():
	var world := world_2d()
	var scene := PackedScene.new()
	scene.pack(add(Sprite2D.new(), {"scale": Vector2(2, 2)}))
	var id := world.fire_bullet(bullet({"look_sheet": made(RiposteSheet.new(), {"scene": scene})}), Vector2.ZERO, Vector2.DOWN)
	var plain := world.fire_bullet(bullet(), Vector2.ZERO, Vector2.LEFT)
	var light := Node2D.new()
	world.attach(plain, light)
	world.step(5)
	await frames(2)
	var node: Sprite2D = world.get_bullet(id).node
	near(node.global_position, Vector2(0, 50))
	near(node.global_rotation, PI / 2)
	near(node.scale, Vector2(2, 2))
	near(light.global_position, Vector2(-50, 0))
	same([node.get_meta("bullet"), drawn(world)[0].size()], [id, 1])
	world.clear_bullets()
	await frames(3)
	same([is_instance_valid(node), is_instance_valid(light)], [false, false])
