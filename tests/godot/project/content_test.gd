## Resources and source files.
extends "suite.gd"


func write(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func test_every_field_that_the_command_line_lists_is_a_property():
	var output := []
	OS.execute(OS.get_environment("RIPOSTE_PROGRAM"), ["fields"], output)
	var classes := {"bullet": "RiposteBullet", "pattern": "RipostePattern", "attack": "RiposteAttack", "area": "RiposteArea"}
	var resource: Resource
	var count := 0
	for line: String in output[0].replace("\r", "").split("\n"):
		if line.begins_with("#"):
			var table := line.get_slice(" ", 1).lstrip("`[").rstrip("`],")
			resource = ClassDB.instantiate(classes[table]) if table in classes else null
		elif resource and line.begins_with("| `") and not "[" in line.get_slice("`", 1):
			check(line.get_slice("`", 1).replace(".", "_") in resource, line)
			count += 1
	check(count > 200, "only %d fields" % count)


func test_properties_have_ranges_units_and_choices():
	var properties := {}
	for property in RiposteBullet.new().get_property_list():
		properties[property.name] = property
	same(properties.seek_yaw.hint_string, "0,180,0.001,suffix:deg")
	same(properties.path_end.hint_string, "Die,Stay,Restart,Repeat")
	same(properties.hit_attack.hint_string, "RiposteAttack")
	same(properties.look_colour_rgb.type, TYPE_COLOR)


func test_a_resource_is_saved_whole_with_its_format():
	var shell := bullet({"name": "Shell", "flight_range": INF, "groups": ["a"], "path_points": [Vector3.ONE],
		"look_colours": [Color.RED, Color.BLUE], "child_bullet_by_name": "300",
		"triggers": [made(RiposteTrigger.new(), {"when": [made(RiposteCondition.new(), {"time": 0.25})]})]})
	same(ResourceSaver.save(pattern({"count": 7}, shell), "user://ring.tres"), OK)
	same(FileAccess.get_file_as_string("user://ring.tres").count("\nformat = 1\n"), 4)
	var loaded: RipostePattern = ResourceLoader.load("user://ring.tres", "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	same(loaded.count, 7)
	for property in ["name", "flight_range", "groups", "path_points", "look_colours", "child_bullet_by_name"]:
		same(loaded.bullets[0].get(property), shell.get(property))
	same(loaded.bullets[0].triggers[0].when[0].time, 0.25)


func test_a_later_format_is_refused():
	var later = load(write("user://later.tres", '[gd_resource type="RiposteBullet" format=3]\n[resource]\nformat = 2\n'))
	same(world_2d().fire_bullet(later, Vector2.ZERO, Vector2.UP), 0)
	said("is of format 2, and this add-on reads format 1; update the add-on")


func test_an_edit_reaches_live_bullets_and_a_duplicate_is_a_kind_of_its_own():
	var world := world_2d()
	var first := bullet({"name": "Pellet"})
	var second: RiposteBullet = first.duplicate()
	var ids := [first, second, "pellet"].map(func(props): return world.fire_bullet(props, Vector2.ZERO, Vector2.UP))
	first.radius = 0.5
	same(ids.map(func(id): return roundi(world.get_bullet(id).radius)), [50, 10, 50])


func test_an_edit_deep_in_a_resource_or_in_one_of_its_arrays_is_noticed():
	var world := world_2d()
	var condition = made(RiposteCondition.new(), {"time": 5.0})
	var ring := pattern({}, bullet({"triggers": [made(RiposteTrigger.new(), {"when": [condition]})]}))
	var triggered := heard(world.bullet_triggered)
	world.fire_pattern(ring, Vector2.ZERO, Vector2.UP)
	condition.time = 0.1
	world.step(10)
	same(triggered.size(), 1)
	world.clear_bullets()
	var other := bullet()
	world.step()
	ring.bullets[0] = other
	world.fire_pattern(ring, Vector2.ZERO, Vector2.UP)
	same(world.get_bullet(world.find_bullets()[0]).props, other)


func test_resources_that_nobody_holds_are_let_go():
	var world := world_2d()
	var props := bullet({"life": 0.1})
	var watch: WeakRef = weakref(props)
	world.fire_bullet(props, Vector2.ZERO, Vector2.UP)
	props = null
	world.step(3)
	check(watch.get_ref() != null)
	world.step(10)
	same(watch.get_ref(), null)


func test_throw_away_resources_go_while_others_fly_and_no_sooner():
	var world := world_2d()
	world.fire_bullet(bullet({"life": -1.0}), Vector2.ZERO, Vector2.UP)
	var named := bullet({"name": "Pellet", "life": 0.1})
	world.definitions = [named]
	var ring := pattern()
	var watches := []
	var ended := heard(world.bullet_ended)
	for i in 300:
		var late := bullet({"life": 0.05})
		var props: RiposteBullet = made(named.duplicate(), {"child_bullet": late, "child_delay": 0.2,
			"hit_attack": RiposteAttack.new(), "look_sheet": RiposteSheet.new() if i % 50 == 0 else null})
		watches.append_array([props, late, props.hit_attack].map(weakref))
		if i % 2:
			ring.bullets = [props]
			world.fire_pattern(ring, Vector2.ZERO, Vector2.UP)
		else:
			world.fire_bullet(props, Vector2.ZERO, Vector2.UP)
		world.step()
	check(watches.filter(func(watch): return watch.get_ref()).size() < 150)
	ring.bullets = []
	world.step(60)
	same(ended.map(func(end): return end[2]).count(RiposteWorld2D.END_EXPIRED), 600)
	same(watches.slice(0, -3).filter(func(watch): return watch.get_ref()), [])
	same(world.get_bullet_count(), 1)


func test_a_resource_that_two_worlds_fired_is_let_go():
	var worlds := [world_2d(), world_2d()]
	var watch: WeakRef = (func():
		var props := bullet({"life": 0.1})
		worlds.map(func(world): return world.fire_bullet(props, Vector2.ZERO, Vector2.UP))
		return weakref(props)).call()
	worlds.map(func(world): world.step(20))
	same(watch.get_ref(), null)


func test_a_checkpoint_keeps_the_resources_of_its_bullets():
	var world := world_2d()
	var id := world.fire_bullet(bullet({"life": 0.2}), Vector2.ZERO, Vector2.UP)
	var watch: WeakRef = weakref(world.get_bullet(id).props)
	var checkpoint = world.checkpoint()
	var before := world.get_hash()
	world.fire_bullet(bullet(), Vector2.ZERO, Vector2.UP)
	world.step(30)
	check(world.restore(checkpoint))
	same([world.get_hash(), world.get_bullet_count()], [before, 1])
	world.step()
	check(world.is_replaying())
	checkpoint = null
	world.step(30)
	same(watch.get_ref(), null)


func test_a_snapshot_outlives_a_resource_that_was_let_go():
	var world := world_2d()
	world.remove_bullet(world.fire_bullet(bullet(), Vector2.ZERO, Vector2.UP))
	world.step(2)
	var id := world.fire_bullet(bullet({"life": 0.2}), Vector2.ZERO, Vector2.UP)
	var snapshot := world.save()
	world.step(30)
	check(world.restore(snapshot))
	world.step()
	check(world.has_bullet(id) and world.is_replaying())


func test_each_shot_keeps_the_speed_that_it_was_fired_with():
	var world := world_2d()
	var props := bullet()
	var ids := [1, 2, 3].map(func(speed): return world.fire_bullet(made(props, {"flight_speed": speed}), Vector2.ZERO, Vector2.UP))
	world.step(60)
	same(ids.map(func(id): return roundi(world.get_bullet(id).position.y)), [-100, -200, -300])


func test_a_faulty_edit_is_told_once_and_can_be_mended():
	var world := world_2d()
	var props := bullet()
	var id := world.fire_bullet(props, Vector2.ZERO, Vector2.UP)
	var child := bullet({"equation_sideways": "sin("})
	made(props, {"child_bullet": child, "radius": 0.5})
	world.step(5)
	said("equation.sideways")
	same(roundi(world.get_bullet(id).radius), 10)
	child.equation_sideways = ""
	same(roundi(world.get_bullet(id).radius), 50)


func test_a_renamed_resource_gives_a_file_its_row_back():
	var world := world_2d({"sources": [write("user://own.toml", 'format = 1\n[[bullet]]\nid = 7\nname = "A"\nradius = 1\n')]})
	var radius_of := func(props): return roundi(world.get_bullet(world.fire_bullet(props, Vector2.ZERO, Vector2.UP)).radius)
	same(radius_of.call(7), 100)
	var props := bullet({"name": "a"})
	var ring := pattern({}, props)
	world.fire_pattern(ring, Vector2.ZERO, Vector2.UP)
	same([7, "A"].map(radius_of), [10, 10])
	props.name = "B"
	same([7, "A", "B"].map(radius_of), [100, 100, 10])
	same(world.find_bullets({"cast": world.fire_pattern(ring, Vector2.ZERO, Vector2.UP), "props": "B"}).size(), 1)


func test_the_definitions_can_be_changed_in_place():
	var world := world_2d()
	var radius_of := func(props): return roundi(world.get_bullet(world.fire_bullet(props, Vector2.ZERO, Vector2.UP)).radius)
	world.definitions.append(bullet({"name": "A", "radius": 1.0}))
	same(radius_of.call("A"), 100)
	world.definitions.append(bullet({"name": "B", "radius": 2.0}))
	same(radius_of.call("B"), 200)
	world.definitions[0] = bullet({"name": "C", "radius": 3.0})
	same(radius_of.call("C"), 300)
	world.definitions[0] = bullet({"name": "D"})
	same(radius_of.call(bullet({"child_bullet_by_name": "D"})), 10)


func test_files_and_resources_name_each_other():
	write("user://pack/b/later.toml", 'format = 1\n[[bullet]]\nname = "Spark"\nflight.speed = 3\n')
	write("user://pack/a.toml", 'format = 1\n[[bullet]]\nname = "Spark"\nflight.speed = 1\nhit.attack = "Burn"\n')
	write("user://pack/README.md", "Not content.")
	var world := world_2d({"sources": ["user://pack"]})
	world.definitions.append(made(RiposteAttack.new(), {"name": "Burn", "damage_fire": 9.0}))
	var hits := heard(solid(circle(10), {"position": Vector2(100, 0)}).hit)
	world.fire_pattern(made(RipostePattern.new(), {"bullets_by_name": ["Spark"]}), Vector2.ZERO, Vector2.RIGHT)
	var data := world.get_bullet(world.find_bullets()[0])
	same([data.props, roundi(data.speed)], ["Spark", 300])
	world.step(30)
	same(hits[0][2], 9.0)


func test_a_reload_changes_live_bullets_unless_the_file_is_faulty():
	var text := 'format = 1\n[[bullet]]\nname = "A"\nradius = %s\n'
	var world := world_2d({"sources": [write("user://live.toml", text % 1)]})
	var id := world.fire_bullet("A", Vector2.ZERO, Vector2.UP)
	for radius in [2, "wide"]:
		write("user://live.toml", text % radius)
		world.reload_sources()
		same(world.get_bullet(id).radius, 200.0)
	said("live.toml:4")


func test_a_file_finds_its_pictures():
	var text := 'format = 1\n[[sprite_sheet]]\nname = "Dot"\nfiles = ["dot.png"]\n[[bullet]]\nname = "Dot"\nlook.sheet = "Dot"\n'
	var world := world_2d({"sources": [write("user://dots/dot.toml", text)]})
	Image.create(8, 4, false, Image.FORMAT_RGBA8).save_png("user://dots/dot.png")
	world.fire_bullet("Dot", Vector2.ZERO, Vector2.UP)
	await frames(2)
	same(world.get_child(0, true).texture.get_size(), Vector2(8, 4))


func test_a_faulty_source_is_named_with_its_line():
	var world := world_2d({"sources": [write("user://typo.toml", 'format = 1\n[[bullet]]\nname = "A"\nflight.sped = 1\n')]})
	world.step()
	said("typo.toml:4")
	world.sources = ["res://absent.toml"]
	world.step()
	said("res://absent.toml: there is no such file")
