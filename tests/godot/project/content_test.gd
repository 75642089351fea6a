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
	for line: String in output[0].split("\n"):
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
