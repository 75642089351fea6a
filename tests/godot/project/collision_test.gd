## Bodies and levels. Where it can, Godot's own physics says where a ray must end.
extends "suite.gd"


func first_hit(world: Node, from, direction, radius := 0.0) -> Array:
	var hits := heard(world.bullet_hit)
	world.fire_bullet(bullet({"radius": radius, "flight_speed": 60.0}), from, direction)
	world.step(30)
	world.clear_bullets()
	return hits[0] if hits else []


## Rays from all round must end where the engine's do.
func agree(world: Node, within: float, misses_allowed := 0) -> void:
	await physics_frame
	await physics_frame
	var planar := world is RiposteWorld2D
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var ray := bullet({"radius": 0.0, "flight_speed": 1200.0, "life": 0.01})
	var wanted := {}
	for i in 200:
		var from = Vector3(random.randfn(), random.randfn(), 0 if planar else random.randfn()).normalized() * 9
		var to = from + (Vector3(random.randfn(0, 0.6), random.randfn(0, 0.6), 0 if planar else random.randfn(0, 0.6)) - from).normalized() * 20
		var query
		if planar:
			from = Vector2(from.x, from.y) * 100
			to = Vector2(to.x, to.y) * 100
			query = PhysicsRayQueryParameters2D.create(from, to)
		else:
			query = PhysicsRayQueryParameters3D.create(from, to)
		query.collide_with_areas = true
		var space = (root.world_2d if planar else root.world_3d).direct_space_state
		wanted[world.fire_bullet(ray, from, to - from)] = space.intersect_ray(query)
	world.step()
	var hits: Dictionary = world.get_hits()
	var wrong := wanted.keys().filter(func(id):
		var i: int = hits.bullets.find(id)
		if i < 0 or wanted[id].is_empty():
			return (i < 0) != wanted[id].is_empty()
		return (hits.positions[i].distance_to(wanted[id].position) > within
				or hits.colliders[hits.collider_indices[i]] != wanted[id].collider))
	check(hits.bullets.size() > 40, "only %d rays hit" % hits.bullets.size())
	check(wrong.size() <= misses_allowed, "%d rays of 200 differ on %s" % [wrong.size(), stage.get_child(-1).get_children()])


func shapes_2d() -> Array:
	var corners := PackedVector2Array([Vector2(-80, -20), Vector2(60, -70), Vector2(90, 40), Vector2(-10, 80)])
	return [circle(70), made(CapsuleShape2D.new(), {"radius": 40, "height": 200}),
		made(RectangleShape2D.new(), {"size": Vector2(180, 60)}),
		made(SegmentShape2D.new(), {"a": Vector2(-90, 30), "b": Vector2(70, -50)}),
		made(ConvexPolygonShape2D.new(), {"points": corners}),
		made(ConcavePolygonShape2D.new(), {"segments": corners})]


func primitives_3d() -> Array:
	return [made(SphereShape3D.new(), {"radius": 0.9}), made(CapsuleShape3D.new(), {"radius": 0.6, "height": 2.4}),
		made(BoxShape3D.new(), {"size": Vector3(2, 0.8, 1.4)})]


func try_each(shapes: Array, is_level: bool, within: float, misses_allowed := 0) -> void:
	for shape in shapes:
		var planar := shape is Shape2D
		var world = world_2d({"level": ^".."}) if planar else world_3d({"level": ^".."})
		var place := {"position": Vector2(20, -10), "rotation": 0.5} if planar else {
			"position": Vector3(0.2, -0.1, 0.1), "rotation": Vector3(0.3, 0.5, 0.7)}
		var body = solid(shape, place, (StaticBody2D.new() if planar else StaticBody3D.new()) if is_level else null)
		body.get_child(0).position = place.position
		body.get_child(0).rotation = place.rotation * 0.5
		await agree(world, within, misses_allowed)
		body.free()
		world.free()


func test_bodies_in_2d_are_where_the_engine_has_them():
	await try_each(shapes_2d(), false, 0.5)


func test_bodies_in_3d_are_where_the_engine_has_them():
	await try_each(primitives_3d(), false, 0.01)


# A level's round shapes have 32 sides, so a ray that skims one may differ.
func test_levels_in_2d_are_where_the_engine_has_them():
	await try_each(shapes_2d(), true, 3.0, 2)


func test_levels_in_3d_are_where_the_engine_has_them():
	var cloud := PackedVector3Array()
	seed(3)
	for i in 60:
		cloud.append(Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-0.6, 0.6)))
	await try_each(primitives_3d() + [made(CylinderShape3D.new(), {"radius": 0.8, "height": 1.5}),
			made(ConvexPolygonShape3D.new(), {"points": cloud}),
			made(TorusMesh.new().create_trimesh_shape(), {"backface_collision": true})], true, 0.04, 3)


func test_turned_tiles_are_where_the_engine_has_them():
	var tiles: TileSet = made(TileSet.new(), {"tile_size": Vector2i(64, 64)})
	tiles.add_physics_layer()
	var atlas: TileSetAtlasSource = made(TileSetAtlasSource.new(), {
		"texture": made(PlaceholderTexture2D.new(), {"size": Vector2(16, 16)})})
	atlas.create_tile(Vector2i.ZERO)
	tiles.add_source(atlas, 0)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-32, -32), Vector2(32, -32), Vector2(-32, 10)])
	var world := world_2d({"level": ^".."})
	var layer: TileMapLayer = add(TileMapLayer.new(), {"tile_set": tiles, "position": Vector2(-96, -96)})
	for turn in 8:
		layer.set_cell(Vector2i(turn % 3, floori(turn / 3.0)), 0, Vector2i.ZERO, turn << 12)
	await frames(2)
	await agree(world, 0.5)


## Item 0 is a wedge, whose shape is not its mesh. Item 1 has only a mesh, and item 2 only a shape.
func grid_map(properties := {}) -> GridMap:
	var library := MeshLibrary.new()
	for item in 3:
		library.create_item(item)
	library.set_item_mesh(0, made(BoxMesh.new(), {"size": Vector3.ONE * 3}))
	library.set_item_shapes(0, [PrismMesh.new().create_convex_shape(), Transform3D(Basis(Vector3.UP, 0.4), Vector3(0.2, 0, 0))])
	library.set_item_mesh(1, BoxMesh.new())
	library.set_item_mesh_transform(1, Transform3D(Basis(), Vector3(0, 0.25, 0)))
	library.set_item_shapes(2, [BoxShape3D.new(), Transform3D()])
	return add(GridMap.new(), properties.merged({"mesh_library": library}))


func test_turned_cells_are_where_the_engine_has_them():
	var world := world_3d({"level": ^".."})
	var grid := grid_map({"cell_size": Vector3(1.4, 1.2, 1), "cell_center_y": false, "cell_scale": 0.9,
		"position": Vector3(-0.5, 0, -0.5), "rotation": Vector3(0.2, 0.6, 0)})
	for turn in 24:
		grid.set_cell_item(Vector3i(turn % 3 - 1, floori(turn / 3.0) % 2, floori(turn / 6.0) - 2), 2 if turn % 5 == 0 else 0, turn)
	await frames(2)
	await agree(world, 0.01, 1)


func test_a_cell_without_shapes_counts_as_its_mesh_and_a_grid_map_has_layers():
	var world := world_3d({"level": ^".."})
	var grid := grid_map()
	grid.set_cell_item(Vector3i(2, 0, 0), 1)
	grid.set_cell_item(Vector3i(2, 1, 0), 9) # Its library has no such item.
	var hit := first_hit(world, Vector3(5.1, 9, 1), Vector3.DOWN)
	same(hit[1], grid)
	near(hit[2].y, 1.75)
	world.level_mask = 2
	same(first_hit(world, Vector3(5.1, 9, 1), Vector3.DOWN), [])


func test_a_hurt_cylinder_is_a_capsule_or_a_box_and_a_polyhedron_a_box():
	var world := world_3d()
	var holder: CollisionShape3D = solid(made(CylinderShape3D.new(), {"radius": 1, "height": 4})).get_child(0)
	near(first_hit(world, Vector3(0.6, 9, 0), Vector3.DOWN)[2].y, 1.8)
	holder.shape.height = 1
	near(first_hit(world, Vector3(0.9, 9, 0.9), Vector3.DOWN)[2].y, 0.5)
	holder.shape = PrismMesh.new().create_convex_shape()
	near(first_hit(world, Vector3(0.45, 9, 0), Vector3.DOWN)[2].y, 0.5)


func test_height_maps_boundaries_meshes_and_loose_shapes_stop_bullets():
	var world := world_3d({"level": ^".."})
	var heights := made(HeightMapShape3D.new(), {"map_width": 3, "map_depth": 2, "map_data": [0, 0, 2, 0, 0, 2]}) as Shape3D
	var hill = solid(heights, {}, StaticBody3D.new())
	var ground = solid(WorldBoundaryShape3D.new(), {"position": Vector3(0, -1, 0)}, StaticBody3D.new())
	var crate = add(MeshInstance3D.new(), {"mesh": BoxMesh.new(), "position": Vector3(5, 0, 0)})
	var loose = add(CollisionShape3D.new(), {"shape": BoxShape3D.new(), "position": Vector3(8, 1, 0)})
	var carved = add(CSGBox3D.new(), {"position": Vector3(11, 2, 0)})
	solid(BoxShape3D.new(), {"position": Vector3(14, 0, 0)}, CharacterBody3D.new())
	for wanted in [[hill, 0.5, 1.0], [crate, 5, 0.5], [loose, 8, 1.5], [carved, 11, 2.5], [ground, 14, -1.0]]:
		var hit := first_hit(world, Vector3(wanted[1], 9, 0.1), Vector3.DOWN)
		same(hit[1], wanted[0])
		near(hit[2].y, wanted[2])
		check(hit[3].y > 0.4)


func test_the_level_follows_its_nodes():
	var world := world_2d({"level_mask": 1})
	var wall = solid(circle(50), {"position": Vector2(300, 0)}, StaticBody2D.new())
	same(first_hit(world, Vector2.ZERO, Vector2.RIGHT), [])
	world.add_level(wall)
	near(first_hit(world, Vector2.ZERO, Vector2.RIGHT)[2], Vector2(250, 0), 0.2)
	wall.collision_layer = 2
	world.refresh_level()
	same(first_hit(world, Vector2.ZERO, Vector2.RIGHT), [])
	world.level_mask = 3
	same(first_hit(world, Vector2.ZERO, Vector2.RIGHT)[1], wall)
	wall.free()
	same(first_hit(world, Vector2.ZERO, Vector2.RIGHT), [])


func test_a_body_follows_its_shapes_and_scale():
	var world := world_2d()
	var body = solid(circle(20), {"position": Vector2(300, 0)})
	var reach := func(): return first_hit(world, Vector2.ZERO, Vector2.RIGHT)
	near(reach.call()[2].x, 280, 0.2)
	body.scale = Vector2(2, -2)
	near(reach.call()[2].x, 260, 0.2)
	body.get_child(0).shape.radius = 30
	body.get_child(0).position.x = 10
	near(reach.call()[2].x, 260, 0.2)
	body.get_child(0).disabled = true
	same(reach.call(), [])
	body.get_child(0).disabled = false
	same(reach.call()[1], body)
	stage.remove_child(body)
	same(reach.call(), [])
	stage.add_child(body)
	same(reach.call()[1], body)


func test_a_body_is_hit_on_its_way_unless_it_teleports():
	var world := world_2d()
	var body: RiposteBody2D = solid(circle(5), {"position": Vector2(0, -200)})
	var hits := heard(body.hit)
	world.fire_bullet(bullet({"flight_speed": 0.0}), Vector2.ZERO, Vector2.RIGHT)
	world.step()
	body.position.y = 200
	body.teleport()
	world.step()
	same(hits.size(), 0)
	body.position.y = -200
	world.step()
	same(hits.size(), 1)


func test_teams_layers_and_areas_choose_the_victim():
	var world := world_2d()
	var first = solid(circle(20), {"position": Vector2(100, 0), "team": 1, "collision_layer": 1})
	var second = solid(circle(20), {"position": Vector2(200, 0), "team": 2, "collision_layer": 2})
	var hits := heard(world.bullet_hit)
	var area = made(RiposteArea.new(), {"mask": [2]})
	for options in [{}, {"team": 1}, {"source": first}, {"mask": 2}, {"area": area}]:
		world.fire_bullet(bullet(), Vector2.ZERO, Vector2.RIGHT, options)
		world.step(30)
	same(hits.map(func(hit): return hit[1]), [first, second, second, second, second])


func test_a_near_miss_is_one_graze():
	var world := world_2d()
	var body: RiposteBody2D = solid(circle(5), {"position": Vector2(200, 0), "graze_distance": 30.0})
	var grazes := heard(body.grazed)
	var hits := heard(body.hit)
	var close := world.fire_bullet(bullet(), Vector2(0, 40), Vector2.RIGHT)
	world.fire_bullet(bullet(), Vector2(0, 50), Vector2.RIGHT)
	world.step(40)
	same(grazes.map(func(graze): return graze[0]), [close])
	same(hits, [])
