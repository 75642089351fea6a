# The `godot_extremes` benchmark. Each public method sets up one kind of work; godot_extremes.cpp describes them.
extends "timed.gd"

const FIELD := Vector3(100, 0, 100)

var _world := RiposteWorld3D.new()
var _props := RiposteBullet.new()
var _capsule := CapsuleShape3D.new()
var _bodies: Array[RiposteBody3D] = []
var _walls: Array[Node3D] = []


func _init() -> void:
	_props.life = 30
	_props.flight_speed = 30
	stage.add_child(_world)


func far(count: int) -> void:
	var middle := Vector3(7000, 0, -7000)
	var heights := HeightMapShape3D.new()
	heights.map_width = 225
	heights.map_depth = 225
	heights.map_data = range(225 * 225).map(func(i: int) -> float: return sin(i % 225 * 0.2) * cos(i / 900.0) / 20)
	var ground := CollisionShape3D.new()
	ground.shape = heights
	ground.transform = Transform3D(Basis.from_scale(Vector3.ONE * 18), middle)
	_world.add_child(ground)
	_world.add_level(ground)
	_add_bodies(256, FIELD * 20, middle)
	_keep_firing(count, func() -> void: _world.fire_bullet(_props, middle + _aloft(FIELD * 20), _heading()))


func huge(count: int) -> void:
	_props.radius = 10
	_add_bodies(256, FIELD)
	_keep_firing(count, func() -> void: _world.fire_bullet(_props, _aloft(FIELD) + Vector3.UP * 8, _heading()))


func homing(count: int) -> void:
	_props.homing_turn_rate = 180
	_add_bodies(256, FIELD)
	_keep_firing(count, func() -> void:
		_world.fire_bullet(_props, _aloft(FIELD), _heading(), {"target": _bodies.pick_random()}))


func group(count: int) -> void:
	_props.homing_turn_rate = 180
	_props.homing_group = "prey"
	_add_bodies(count, FIELD)
	for body: RiposteBody3D in _bodies:
		body.add_to_group("prey")
	_keep_firing(count, _fire)


func heap(count: int) -> void:
	_add_bodies(count, Vector3(1, 0, 1))
	_keep_firing(20_000, func() -> void:
		var from: Vector3 = _heading() * randf_range(10, 20) + Vector3.UP * 4
		_world.fire_bullet(_props, from, _within(Vector3(1, 0.7, 1)) - from))
	warm_frames = 60


func bodies(count: int) -> void:
	_add_bodies(count, FIELD)


func polyhedra(count: int) -> void:
	var gem := ConvexPolygonShape3D.new()
	gem.points = range(32).map(func(_i: int) -> Vector3: return _within(Vector3.ONE).normalized())
	_add_bodies(count, FIELD)
	for body: RiposteBody3D in _bodies:
		body.get_child(0).shape = gem


func calls(count: int) -> void:
	_props.life = 0.01
	var places: PackedVector3Array = range(count).map(func(_i: int) -> Vector3: return _aloft(FIELD))
	physics_frame.connect(func() -> void:
		for place: Vector3 in places:
			_world.fire_bullet(_props, place, Vector3.FORWARD))


func burst(count: int) -> void:
	_props.life = 0.01
	_world.spawn_budget = count
	physics_frame.connect(_world.fire_pattern.bind(_sphere_of(count), Vector3.ZERO, Vector3.FORWARD))


func spawners(count: int) -> void:
	_props.life = 0.1
	_world.spawn_budget = count * 10
	var pattern: RipostePattern = _sphere_of(10)
	pattern.iterations = -1
	_add_bodies(1, FIELD)
	for _i: int in count:
		var spawner := RiposteSpawner3D.new()
		spawner.pattern = pattern
		spawner.target = _bodies[0].get_path()
		spawner.position = _aloft(FIELD)
		_world.add_child(spawner)


func lasers(count: int) -> void:
	_props.laser_length = 50
	_add_bodies(256, FIELD)
	_keep_firing(count, _fire)


func signals(count: int) -> void:
	_hit_on_each_step(count)
	_bodies[0].hit.connect(func(_bullet: int, _position: Vector3, _damage: float) -> void: hits += 1)


func bulk(count: int) -> void:
	_hit_on_each_step(count)
	_world.bullets_hit.connect(func(all: Dictionary) -> void: hits += all.bullets.size())


func checkpoint(count: int) -> void:
	_go_back_on_each_frame(count, _world.checkpoint)


func save(count: int) -> void:
	_go_back_on_each_frame(count, _world.save)


func kinds(count: int) -> void:
	var all: Array[RiposteBullet] = []
	for i: int in count:
		all.append(_props.duplicate())
		all[i].flight_gravity = i % 2 * 2
	_world.definitions = all
	_keep_firing(count * 20, func() -> void: _world.fire_bullet(all.pick_random(), _aloft(FIELD), _heading()))


func fresh(count: int) -> void:
	_fire_in_a_full_world(count, func() -> RiposteBullet:
		var props := RiposteBullet.new()
		props.life = _props.life
		props.flight_speed = randf_range(10, 30)
		return props)


func edited(count: int) -> void:
	_fire_in_a_full_world(count, func() -> RiposteBullet:
		_props.flight_speed = randf_range(10, 30)
		return _props)


func rows(count: int) -> void:
	_write_rows(count)
	for i: int in count:
		_world.fire_bullet("Dart %d" % i, _aloft(FIELD), _heading())


func walls(count: int) -> void:
	var box := BoxShape3D.new()
	for _i: int in count:
		_walls.append(_place(StaticBody3D.new(), box, _within(FIELD * 20)))
		_world.add_level(_walls[-1])


func rubble(count: int) -> void:
	walls(count)
	physics_frame.connect(func() -> void:
		var moved: Node3D = _walls.pick_random()
		moved.position = _within(FIELD * 20)
		_world.refresh_level(moved)
		var broken: int = randi() % count
		_walls[broken].free()
		_walls[broken] = _place(StaticBody3D.new(), BoxShape3D.new(), _within(FIELD * 20))
		_world.add_level(_walls[broken]))


func town(count: int) -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(1, 8, 1)
	for _i: int in count:
		_world.add_level(_place(StaticBody3D.new(), box, _within(FIELD * 4)))
	_keep_firing(100_000, func() -> void: _world.fire_bullet(_props, _aloft(FIELD * 4), _heading()))


func _fire_in_a_full_world(count: int, props: Callable) -> void:
	const SHOTS: int = 50
	_write_rows(count)
	for _i: int in 10:
		var spawner := RiposteSpawner3D.new()
		spawner.pattern_by_name = "Galaxy"
		spawner.position = _aloft(FIELD) + Vector3.UP * 50
		_world.add_child(spawner)
		var fighter := RiposteFighter3D.new()
		fighter.opponent = "duellist"
		fighter.position = _within(FIELD)
		_world.add_child(fighter)
	_world.add_child(RiposteEffects3D.new())
	_props.life = count / (SHOTS * 60.0)
	warm_frames = 10 + 2 * count / SHOTS # Until as many go as come.
	physics_frame.connect(func() -> void:
		for _i: int in SHOTS:
			_world.fire_bullet(props.call(), _aloft(FIELD), _heading()))


func _write_rows(count: int) -> void:
	var file := FileAccess.open("res://.godot/rows.toml", FileAccess.WRITE)
	file.store_line("format = 1")
	for i: int in count:
		file.store_line('[[bullet]]\nname = "Dart %d"\nflight = { speed = 30 }' % i)
	file.close()
	_world.sources = ["res://.godot/rows.toml"]


func _within(half: Vector3) -> Vector3:
	return half * Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-1, 1))


func _aloft(half: Vector3) -> Vector3:
	return _within(half) + Vector3.UP * randf_range(0.2, 6)


func _heading() -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU)


func _fire() -> void:
	_world.fire_bullet(_props, _aloft(FIELD), _heading())


func _keep_firing(count: int, fire: Callable) -> void:
	var refill: Callable = func() -> void:
		var ended: int = count - _world.get_bullet_count()
		hits += ended
		for _i: int in ended:
			fire.call()
	refill.call()
	hits = 0
	physics_frame.connect(refill)


func _place(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	body.position = at
	_world.add_child(body)
	return body


func _add_bodies(count: int, half: Vector3, middle := Vector3.ZERO) -> void:
	for _i: int in count:
		_bodies.append(_place(RiposteBody3D.new(), _capsule, middle + _within(half)))


func _sphere_of(count: int) -> RipostePattern:
	var pattern := RipostePattern.new()
	pattern.bullets = [_props]
	pattern.figure = RipostePattern.FIGURE_SPHERE
	pattern.count = count
	return pattern


func _hit_on_each_step(count: int) -> void:
	_props.flight_speed = 0
	_props.pierce_characters = true
	_props.hit_endless = true
	_add_bodies(1, Vector3.ZERO)
	_world.fire_pattern(_sphere_of(count), Vector3.ZERO, Vector3.FORWARD)


func _go_back_on_each_frame(count: int, keep: Callable) -> void:
	_add_bodies(count, FIELD)
	_keep_firing(count * 10, _fire)
	physics_frame.connect(func() -> void: _world.restore(keep.call()))
