## What users of other bullet plugins have reported, and every wrong argument: an error that names the cause.
extends "suite.gd"


func test_a_hit_can_turn_its_bullet_back():
	var world := world_2d()
	var blade: RiposteBody2D = solid(circle(10), {"position": Vector2(200, 0), "team": 1})
	var shooter: RiposteBody2D = solid(circle(10), {"team": 2})
	var hits := heard(shooter.hit)
	blade.hit.connect(func(id, _at, _damage): world.set_bullet(id, {"velocity": Vector2(-1200, 0), "team": 1, "source": blade}))
	var id := world.fire_bullet(bullet({"pierce_characters": true}), Vector2.ZERO, Vector2.RIGHT, {"source": shooter})
	world.step(40)
	same(hits.map(func(hit): return hit[0]), [id])


func test_it_needs_no_physics_server_and_no_physics_tick():
	PhysicsServer2D.set_active(false)
	var world := world_2d()
	var hits := heard(solid(circle(10), {"position": Vector2(100, 0)}).hit)
	check(not Engine.is_in_physics_frame())
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.RIGHT)
	world.step(20)
	same(hits.size(), 1)
	PhysicsServer2D.set_active(true)


func test_a_fast_bullet_does_not_tunnel():
	var world := world_3d({"level": ^".."})
	solid(made(BoxShape3D.new(), {"size": Vector3(0.01, 2, 2)}), {"position": Vector3(5.005, 0, 0)}, StaticBody3D.new())
	world.fire_bullet(bullet({"radius": 0.05, "flight_speed": 600.0}), Vector3.ZERO, Vector3.RIGHT)
	world.step()
	same(world.get_hits().positions.size(), 1)
	near(world.get_hits().positions[0], Vector3(5, 0, 0))


func test_a_full_pool_drops_counts_and_explains():
	var world := world_2d({"capacity": 100})
	var drops := heard(world.bullets_dropped)
	var burst := bullet({"emit_count": 80})
	var ids := range(3).map(func(_i): return world.fire_bullet(burst, Vector2.ZERO, Vector2.UP))
	world.step()
	said("140 bullets were not fired: the world's capacity is 100")
	same([world.get_bullet_count(), world.get_dropped_count(), drops, ids[2]], [100, 140, [[140]], 0])


func test_a_stale_id_is_never_another_bullet():
	var world := world_2d({"capacity": 1})
	var props := bullet()
	var old := world.fire_bullet(props, Vector2.ZERO, Vector2.UP)
	check(world.remove_bullet(old))
	world.step(2)
	var new := world.fire_bullet(props, Vector2.ZERO, Vector2.UP)
	for id in [old, 0, -1, 1 << 62]:
		for misuse in [world.remove_bullet.bind(id), world.get_bullet.bind(id), world.set_bullet.bind(id, {}),
				world.is_bullet_in_group.bind(id, "a"), world.attach.bind(id, world)]:
			check(not misuse.call())
			said("there is no bullet %d" % id)
	check(world.has_bullet(new))


func test_twenty_thousand_shots_in_one_frame():
	var world := world_2d()
	var props := bullet()
	for i in 20_000:
		world.fire_bullet(props, Vector2(i, 0), Vector2.UP, {"source": stage})
	world.step()
	await frames(2)
	same(world.get_child(0, true).multimesh.visible_instance_count, 20_000)
	same(world.get_bullet(world.find_bullets()[0]).source, stage)


func test_two_worlds_keep_apart_and_curves_work():
	var worlds := [world_2d({"name": "A"}), world_2d({"name": "B"})]
	var body = solid(circle(10), {"position": Vector2(50, 0), "world": ^"../B"})
	var hits := heard(body.hit)
	var curved := bullet({"speed_curve_values": [6, 0], "speed_curve_time": 0.5})
	var ids := worlds.map(func(world): return world.fire_bullet(curved, Vector2.ZERO, Vector2.RIGHT))
	worlds[0].step(60)
	same(hits.size(), 0)
	near(worlds[0].get_bullet(ids[0]).position.x, 150.0, 6)
	worlds[1].step(60)
	same(hits.size(), 1)


func test_homing_can_be_turned_on_after_loading():
	var world := world_2d()
	var prey = solid(circle(10), {"position": Vector2(0, 300)})
	var hits := heard(prey.hit)
	var props := bullet()
	var id := world.fire_bullet(props, Vector2.ZERO, Vector2.RIGHT)
	world.step(3)
	props.homing_turn_rate = 720
	world.set_bullet(id, {"target": prey})
	world.step(60)
	same(hits.size(), 1)


func test_a_bullet_with_nothing_set_or_no_size_is_visible():
	var world := world_2d()
	world.fire_bullet(RiposteBullet.new(), Vector2.ZERO, Vector2.RIGHT)
	world.fire_bullet(bullet({"radius": 0.0}), Vector2.ZERO, Vector2.RIGHT)
	await frames(2)
	same(drawn(world)[0].map(func(instance): return instance[5] >= 1.9 and instance[11] == 1), [true, true])
	check(world.get_child(0, true).material is ShaderMaterial)


func test_wrong_arguments_name_their_cause():
	var world := world_2d({"use_builtin": true})
	var props := bullet()
	var gone := Node2D.new()
	var fire := func(what, options = {}, direction = Vector2.UP): same(world.call("fire_bullet", what, Vector2.ZERO, direction, options), 0)
	fire.call("Wisp Drat")
	said("did you mean 'Wisp Dart'")
	fire.call(null)
	said("RiposteWorld2D.fire_bullet: it needs a RiposteBullet, a bullet's name or an id, not null")
	fire.call(pattern())
	said("not RipostePattern")
	fire.call(props, {"taem": 1})
	said("there is no key 'taem'; did you mean 'team'")
	fire.call(props, {"team": -1})
	said("team: -1 is out of range")
	fire.call(props, {"target": "player"})
	said("target: it needs Vector2, not String")
	fire.call(props, {"target": add(Node3D.new())})
	said("target: it needs a Node2D, not Node3D")
	var options := {"target": gone}
	gone.free()
	fire.call(props, options)
	said("not a freed object")
	fire.call(props, 3)
	said("it needs Dictionary, not int")
	fire.call(props, {}, Vector3.UP)
	said("it needs Vector2, not Vector3")
	fire.call(props, {}, Vector2.ZERO)
	said("direction")
	fire.call(props, {}, Vector2(NAN, 1))
	said("direction")
	fire.call(bullet({"equation_sideways": "sin("}))
	said("equation.sideways")
	check(world.fire_bullet(props, Vector2.ZERO, Vector2.UP) != 0, "the faulty Resource is still in the way")
	world.step(-1)
	said("cannot step backwards")
	world.add_level(props)
	said("it needs a Node, not RiposteBullet")


func test_wrong_values_leave_a_property_as_it_was():
	var props := bullet()
	props.radius = -1
	said("RiposteBullet.radius: -1 is out of range")
	props.radius = NAN
	said("out of range")
	props.set("follow", 99)
	said("99 is out of range")
	props.set("hit_attack", Curve.new())
	said("it needs a RiposteAttack, not a Curve")
	props.set("triggers", [5])
	said("it needs a RiposteTrigger, not int")
	props.set("path_points", 4)
	said("it needs PackedVector3Array, not int")
	near(props.radius, 0.1)
	same([props.follow, props.hit_attack, props.triggers.size()], [0, null, 0])


func test_damaged_snapshots_change_nothing():
	var world := world_2d()
	solid(circle(10))
	world.fire_bullet(bullet(), Vector2(50, 0), Vector2.UP)
	var snapshot := world.save()
	world.step()
	var before := world.get_hash()
	for at in range(0, snapshot.size(), 7):
		var damaged := snapshot.duplicate()
		damaged[at] ^= 0x55
		for bytes in [damaged, snapshot.slice(0, at)]:
			check(not world.restore(bytes))
			said("snapshot")
	same(world.get_hash(), before)


func test_nodes_without_what_they_need_say_so():
	var lost: RiposteSpawner2D = add(RiposteSpawner2D.new(), {"name": "Lost"})
	await frames(3)
	said("Lost has found no RiposteWorld2D")
	lost.fire()
	said("this node is in no world")
	world_2d({"paused": false})
	await frames(4)
	said("Lost has no pattern")


func test_a_handler_may_free_anything():
	var world := world_2d()
	var first = solid(circle(10), {"position": Vector2(100, 0)})
	var second = solid(circle(10), {"position": Vector2(100, 100)})
	var spawner = add(RiposteSpawner2D.new(), {"pattern": pattern({"iterations": -1})})
	world.fire_bullet(bullet(), Vector2(0, 100), Vector2.RIGHT)
	first.hit.connect(func(_id, _at, _damage):
		second.free()
		spawner.free()
		world.step(2)
		world.reset(), CONNECT_ONE_SHOT)
	world.step(20)
	same([is_instance_valid(second), world.get_bullet_count()], [false, 0])

	world.paused = false
	world.time_scale = 30
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.RIGHT)
	first.hit.connect(func(_id, _at, _damage): stage.remove_child(world))
	await frames(2)
	check(not world.is_inside_tree())
	world.free()
	first.free()
