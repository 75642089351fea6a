## A level that changes. The oracle is a world that reads the same nodes afresh.
extends "suite.gd"

var random := RandomNumberGenerator.new()
var ray := bullet({"flight_speed": 6000.0, "life": 0.01})


func place() -> Vector3:
	return Vector3(random.randf_range(-30, 30), random.randf_range(-2, 2), random.randf_range(-30, 30))


func wall(parent: Node, at := place()) -> StaticBody3D:
	var body: StaticBody3D = add(StaticBody3D.new(), {"position": at}, parent)
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, body)
	return body


## What rays across the level hit, and where.
func soundings(world: RiposteWorld3D) -> Array:
	var ids := range(200).map(func(i): return world.fire_bullet(ray, Vector3(-40, 0, i * 0.3 - 30), Vector3.RIGHT))
	var found := []
	found.resize(ids.size())
	var note := func(id, collider, at, _normal, _damage): found[ids.find(id)] = [collider, at.snappedf(0.001)]
	world.bullet_hit.connect(note)
	world.step()
	world.bullet_hit.disconnect(note)
	return found


func test_changes_one_at_a_time_give_the_level_that_is_read_whole():
	random.seed = 1
	var level: Node3D = add(Node3D.new(), {"name": "Level"})
	var world := world_3d({"level": ^"../Level", "definitions": [ray]})
	for round in 12:
		for change in 150:
			var body = level.get_child(random.randi() % level.get_child_count()) if level.get_child_count() else null
			var choice := random.randf()
			if body == null or choice < (0.7 if round < 6 else 0.1):
				world.refresh_level(wall(level))
			elif choice < 0.8:
				body.free()
			elif choice < 0.9:
				world.refresh_level(made(body, {"position": place()}))
			else:
				world.refresh_level(made(body.get_child(0), {"scale": Vector3.ONE * random.randf_range(0.5, 2)}))
			if change % 7 == 0:
				world.step()
		var fresh := world_3d({"level": ^"../Level", "definitions": [ray]})
		check(fresh.restore(world.save()))
		same(fresh.get_hash(), world.get_hash())
		fresh.reset()
		var expected := soundings(fresh)
		check(expected.count(null) < 195 or level.get_child_count() < 20)
		same(soundings(world), expected)
		fresh.free()


func test_only_the_node_that_is_named_is_read_again():
	var world := world_3d({"level": ^".."})
	var walls := [wall(stage, Vector3(0, 0, -30)), wall(stage, Vector3(0, 0, 0))]
	world.step()
	for body in walls:
		body.position.x = 10
	world.refresh_level(walls[0])
	var reach := func(): return [0, 100].map(func(i): return roundi(soundings(world)[i][1].x + 0.5))
	same(reach.call(), [10, 0])
	world.refresh_level()
	same(reach.call(), [10, 10])


func test_a_node_counts_only_where_the_whole_level_would_take_it():
	var level: Node3D = add(Node3D.new(), {"name": "Level"})
	var world := world_3d({"level": ^"../Level"})
	var met := func(): return (soundings(world)[100] if soundings(world)[100] else [null])[0]
	world.step()
	world.refresh_level(wall(add(Area3D.new(), {}, level), Vector3.ZERO))
	var annex: Node3D = add(Node3D.new())
	var outside := wall(annex, Vector3.ZERO)
	world.refresh_level(outside)
	same(met.call(), null)
	world.add_level(annex)
	same(met.call(), outside)
	stage.remove_child(annex)
	same(met.call(), null)
	stage.add_child(annex)
	same(met.call(), outside)
	world.remove_level(annex)
	same(met.call(), null)

	var mesh = add(MeshInstance3D.new(), {"mesh": made(BoxMesh.new(), {"size": Vector3.ONE * 3})}, level)
	world.refresh_level(mesh)
	same(met.call(), mesh)
	var inner := wall(mesh, Vector3.ZERO)
	world.refresh_level(inner)
	same(met.call(), inner)
	inner.free()
	same(met.call(), mesh)


func test_another_level_can_take_the_path_of_one_that_was_freed():
	var world := world_3d({"level": ^"../Level"})
	for i in 2:
		var body := wall(add(Node3D.new(), {"name": "Level"}), Vector3.ZERO)
		same(soundings(world)[100][0], body)
		body.get_parent().free()


func test_a_rollback_over_a_moved_wall_repeats_itself():
	var world := world_3d({"level": ^".."})
	var walls := range(300).map(func(_i): return wall(stage))
	var start: Vector3 = walls[0].position
	world.step()
	var checkpoint = world.checkpoint()
	var play := func():
		world.refresh_level(made(walls[0], {"position": start}))
		var hashes := [soundings(world), world.get_hash()]
		world.refresh_level(made(walls[0], {"position": Vector3(-35, 0, 0)}))
		return hashes + [soundings(world), world.get_hash()]
	var first: Array = play.call()
	same(first[2][100][0], walls[0])
	check(world.restore(checkpoint))
	same(play.call(), first)


func test_a_wall_out_of_range_is_named_and_the_others_stand():
	var world := world_3d({"level": ^".."})
	var sound := wall(stage, Vector3.ZERO)
	wall(stage, Vector3(1e9, 0, 0)).name = "Astray"
	same(soundings(world)[100][0], sound)
	said("Astray is out of the world's range")
