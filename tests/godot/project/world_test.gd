## Firing, bullets by id, signals, spawners, time and snapshots.
extends "suite.gd"


func test_a_bullet_has_its_data():
	var world := world_2d()
	var gun = add(Node2D.new())
	var props := bullet()
	var area = RiposteArea.new()
	var id := world.fire_bullet(props, Vector2(10, 20), Vector2.DOWN, {"source": gun, "area": area})
	world.step(3)
	var data := world.get_bullet(id)
	near(data.position, Vector2(10, 50))
	near(data.velocity, Vector2(0, 600))
	near(data.speed, 600.0)
	near(data.rotation, Vector2.DOWN.angle())
	near(data.spawn_position, Vector2(10, 20))
	same([data.state, data.source, data.props, data.area], [RiposteWorld2D.STATE_MOVING, gun, props, area])
	same(data.collision_off, false)

	var other := bullet()
	world.set_bullet(id, {"collision_off": true, "speed": 60, "direction": Vector2.LEFT, "props": other})
	world.step()
	data = world.get_bullet(id)
	near(data.position, Vector2(9, 50))
	same([data.collision_off, data.props], [true, other])


func test_gravity_is_down_and_a_spawner_faces_as_godot_does():
	var flat := world_2d()
	var id := flat.fire_bullet(bullet({"flight_gravity": 10.0}), Vector2.ZERO, Vector2.RIGHT)
	flat.step(30)
	near(flat.get_bullet(id).velocity, Vector2(600, 500), 1)

	var world := world_3d()
	var spawner: RiposteSpawner3D = add(RiposteSpawner3D.new(), {"pattern": pattern(), "rotation": Vector3(0.4, 1, 0)})
	world.step(10)
	var data := world.get_bullet(world.find_bullets()[0])
	near(data.velocity, -spawner.basis.z * 6)
	near(data.rotation, spawner.rotation)
	same(data.source, spawner)


func test_a_hit_is_told_singly_and_in_bulk_and_its_bullet_can_still_be_read():
	var world := world_2d()
	var body: RiposteBody2D = solid(circle(50), {"position": Vector2(200, 0)})
	var props := bullet({"hit_attack": made(RiposteAttack.new(), {"damage_fire": 7.0})})
	var seen := []
	body.hit.connect(func(id, _at, damage): seen.append([world.get_bullet(id).props, world.get_bullet(id).source, damage]))
	var singles := heard(world.bullet_hit)
	var bulks := heard(world.bullets_hit)
	var ends := heard(world.bullet_ended)
	var ids := range(3).map(func(_i): return world.fire_bullet(props, Vector2.ZERO, Vector2.RIGHT, {"source": stage, "power": 2}))
	world.step(30)
	same(seen, [[props, stage, 14.0], [props, stage, 14.0], [props, stage, 14.0]])
	same(singles.map(func(hit): return hit[0]), ids)
	near(singles[0][2], Vector2(150, 0), 0.2)
	near(singles[0][3], Vector2.LEFT)
	same(bulks.size(), 1)
	same(bulks[0][0].bullets, PackedInt64Array(ids))
	same(bulks[0][0].damages, PackedFloat32Array([14, 14, 14]))
	same(bulks[0][0].colliders, [body])
	same(ends[0][2], RiposteWorld2D.END_CHARACTER)


func test_bullets_are_found_and_cleared_by_group_and_radius():
	var world := world_2d()
	var red := bullet({"groups": ["red"]})
	var ids := range(4).map(func(i): return world.fire_bullet(red if i < 2 else bullet(), Vector2(i * 100, 0), Vector2.UP))
	world.set_bullet_in_group(ids[3], "red")
	check(world.is_bullet_in_group(ids[3], "red"))
	same(world.find_bullets({"group": "red"}).size(), 3)
	same(world.find_bullets({"props": red, "centre": Vector2(200, 0), "radius": 150}), PackedInt64Array([ids[1]]))
	same(world.clear_bullets({"centre": Vector2.ZERO, "radius": 250}), 3)
	same(ids.map(world.has_bullet), [false, false, false, true])


func test_bullets_home_on_a_godot_group():
	var world := world_2d()
	var prey = solid(circle(10), {"position": Vector2(0, 300)})
	prey.add_to_group("prey")
	var hits := heard(prey.hit)
	var seeker := bullet({"homing_group": "prey", "homing_turn_rate": 720.0, "homing_reach": 0.0})
	world.fire_bullet(seeker, Vector2.ZERO, Vector2.RIGHT)
	world.step(60)
	same(hits.size(), 1)
	world.set_targets("prey", [Vector2(0, -5000)])
	var id := world.fire_bullet(seeker, Vector2.ZERO, Vector2.RIGHT)
	world.step(60)
	near(world.get_bullet(id).velocity.normalized(), Vector2.UP, 0.05)


func test_a_trigger_waits_for_a_signal_and_fires_a_pattern():
	var world := world_2d()
	var shell := bullet()
	var rule = made(RiposteTrigger.new(), {"then": RiposteTrigger.THEN_END})
	rule.when.append(made(RiposteCondition.new(), {"on": RiposteCondition.ON_SIGNAL, "signal": "burst"}))
	rule.fire = [pattern({"figure": RipostePattern.FIGURE_CIRCLE, "count": 12})] as Array[RipostePattern]
	world.fire_bullet(shell, Vector2.ZERO, Vector2.RIGHT)
	world.clear_bullets()
	shell.triggers.append(rule) # In place, and after the world has seen the bullet.
	var triggers := heard(world.bullet_triggered)
	world.fire_bullet(shell, Vector2.ZERO, Vector2.RIGHT)
	world.step(5)
	same(world.send_signal("burst"), 1)
	world.step(3)
	same([world.get_bullet_count(), triggers.size()], [12, 1])


func test_a_spawner_moves_aims_and_finishes():
	var world := world_2d()
	var mark = add(Node2D.new(), {"name": "Mark", "position": Vector2(500, 500)})
	var spawner: RiposteSpawner2D = add(RiposteSpawner2D.new(), {"target": ^"../Mark", "start_after": 0.5,
		"pattern": pattern({"iterations": 2, "interval": 1.0, "aim_mode": RipostePattern.AIM_MODE_FIGURE})})
	var finishes := heard(spawner.finished)
	world.step(25)
	same(world.get_bullet_count(), 0)
	world.step(10)
	near(world.get_bullet(world.find_bullets()[0]).rotation, PI / 4)
	world.clear_bullets()
	spawner.position = Vector2(500, 0)
	mark.position.y = -500
	spawner.paused = true
	world.step(100)
	same([world.get_bullet_count(), finishes.size(), spawner.is_firing()], [0, 0, true])
	spawner.paused = false
	world.step(100)
	var data := world.get_bullet(world.find_bullets()[0])
	near(data.spawn_position, Vector2(500, 0))
	near(data.rotation, -PI / 2)
	same([finishes.size(), spawner.is_firing()], [1, false])


func test_a_freed_spawner_stops_and_one_in_view_starts():
	var world := world_2d({"view": Rect2(0, 0, 100, 100)})
	var endless := pattern({"iterations": -1})
	var spawner = add(RiposteSpawner2D.new(), {"pattern": endless, "position": Vector2(900, 50), "start_in_view": true})
	world.step(10)
	same(world.get_bullet_count(), 0)
	spawner.position.x = 50
	world.step(10)
	var fired := world.get_bullet_count()
	check(fired > 0)
	spawner.free()
	world.step(30)
	same(world.get_bullet_count(), fired)


func test_culling_follows_the_camera():
	var world := world_2d({"cull": true})
	add(Camera2D.new(), {"position": Vector2(5000, 0)}).force_update_scroll()
	var seen := world.fire_bullet(bullet({"flight_speed": 0.1}), Vector2(5000, 0), Vector2.LEFT)
	var unseen := world.fire_bullet(bullet({"flight_speed": 0.1}), Vector2(0, 0), Vector2.LEFT)
	world.step(10)
	same([world.has_bullet(seen), world.has_bullet(unseen)], [true, false])


func test_time_scale_and_pause_change_how_often_it_steps():
	var world := world_2d({"paused": false})
	var ticks_in := func(count):
		var before := world.get_tick()
		await frames(count)
		return world.get_tick() - before
	await frames()
	same(await ticks_in.call(12), 12)
	world.time_scale = 0.25
	same(await ticks_in.call(12), 3)
	world.time_scale = 1
	Engine.time_scale = 2
	await frames()
	same(await ticks_in.call(12), 24)
	Engine.time_scale = 1
	paused = true
	same(await ticks_in.call(12), 0)
	paused = false
	world.paused = true
	same(await ticks_in.call(12), 0)


func battle() -> RiposteWorld2D:
	var world := world_2d({"seed": 5, "level": ^"../Wall", "name": "World"})
	var varied := bullet({"bounce_count": 2, "emit_yaw_random": 20.0,
		"variations": [made(RiposteVariation.new(), {"of": RiposteVariation.OF_SPEED, "spread": 2.0})]})
	add(RiposteSpawner2D.new(), {"name": "Gun", "spin": 50.0,
		"pattern": pattern({"figure": RipostePattern.FIGURE_CIRCLE, "count": 9, "iterations": -1}, varied)})
	solid(circle(40), {"name": "Body", "position": Vector2(200, 30), "rotation": 1.0})
	solid(circle(90), {"name": "Wall", "position": Vector2(-250, 0)}, StaticBody2D.new())
	return world


func hashes(world: Node, count: int) -> Array:
	return range(count).map(func(_i):
		world.step()
		return world.get_hash())


func test_a_restored_world_repeats_itself():
	var world := battle()
	world.step(40)
	var snapshot := world.save()
	var first := hashes(world, 40)
	stage.get_node("Gun").stop()
	world.step(5)
	check(world.restore(snapshot))
	same(hashes(world, 40), first)
	check(first[0] != first[1])


func test_a_rollback_repeats_hits_but_no_cue():
	var world := battle()
	var cues := heard(world.cue)
	var hits := heard(world.bullet_hit)
	world.fire_bullet(bullet({"cue_hit": "thud"}), Vector2(0, 30), Vector2.RIGHT)
	world.step()
	var checkpoint = world.checkpoint()
	var first := hashes(world, 30)
	var hit_count := hits.size()
	check(not world.is_replaying())
	check(world.restore(checkpoint))
	same(hashes(world, 30), first)
	same([world.is_replaying(), hits.size(), cues.map(func(cue): return cue[0])], [true, 2 * hit_count, ["thud"]])


func test_a_shooter_fires_on_while_it_cannot_be_hit():
	var world := world_2d()
	var body = solid(circle(10))
	var gun = add(RiposteSpawner2D.new(), {"shooter": ^"..", "pattern": pattern({"iterations": -1})}, body)
	world.step(5)
	body.get_child(0).disabled = true
	world.step(5)
	body.collision_layer = 4
	body.get_child(0).disabled = false
	world.step(5)
	check(gun.is_firing())


func test_a_snapshot_opens_in_a_new_scene():
	var world := battle()
	world.step(40)
	var snapshot := world.save()
	var first := hashes(world, 40)
	for node in stage.get_children():
		node.free()
	world = battle()
	check(world.restore(snapshot))
	same(hashes(world, 40), first)


func test_a_snapshot_outlives_new_resources_and_nodes():
	var world := battle()
	world.step(40)
	var snapshot := world.save()
	var count := world.get_bullet_count()
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.UP)
	stage.get_node("Body").free()
	var late = solid(circle(40), {"position": Vector2(0, 200)})
	world.step(5)
	check(world.restore(snapshot))
	same([world.get_tick(), world.get_bullet_count()], [40, count])
	var hits := heard(world.bullet_hit)
	world.step(120)
	check(hits.any(func(hit): return hit[1] == late))
	check(hits.all(func(hit): return hit[1] != null), "a bullet hit the body that is gone")


func test_a_checkpoint_has_a_body_as_it_was_and_where_its_path_now_leads():
	var world := world_2d()
	var folder = add(Node.new())
	var body: RiposteBody2D = solid(circle(20), {"position": Vector2(100, 0)})
	body.reparent(folder)
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.RIGHT)
	world.checkpoint()
	folder.name = "Renamed"
	var kept = world.checkpoint()
	world.step(8)
	var ahead := world.get_hash()
	body.get_child(0).shape.radius = 50
	world.step()
	world.checkpoint()
	body.get_child(0).shape.radius = 20
	folder.remove_child(body)
	folder.add_child(body)
	world.restore(kept)
	world.step(8)
	same(world.get_hash(), ahead)


func test_the_hash_is_that_of_the_command_line():
	var output := []
	var scene := ProjectSettings.globalize_path("res://crossfire.toml")
	same(OS.execute(OS.get_environment("RIPOSTE_PROGRAM"), ["run", scene, "--json"], output), 0)

	var world := world_3d({"seed": 11, "tick_rate": 64.0, "use_builtin": true})
	var walker: RiposteBody3D = solid(made(CapsuleShape3D.new(), {"radius": 0.5, "height": 2.0}), {"team": 2})
	walker.get_child(0).position.y = 1
	walker.position = Vector3(-2, 0, 6)
	var hits := heard(walker.hit)
	var folded := 0
	for tick in 128:
		if tick % 32 == 0:
			world.fire_bullet("Wisp Dart", Vector3(0, 1.5, 0), Vector3(0, 0, 1), {"target": walker, "team": 1})
		walker.position.x = -2 + (tick + 1) / 64.0
		world.step()
		folded = folded * -0x61C8864680B583EB + world.get_hash()
	check(hits.size() > 0)
	same(String.num_uint64(folded, 16).lpad(16, "0"), JSON.parse_string(output[0]).hash)
