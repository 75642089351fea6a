# The `godot` benchmark. Arguments: riposte or gdscript, bullets, frames. Prints each whole frame's microseconds.
#
# Bullets of radius 10 are scattered over a 1152 x 648 view and fly straight at 20 pixels a second. One round
# body stands in the middle. A bullet that hits it is told by a signal and flies on. All are drawn.
extends SceneTree

const VIEW := Vector2(1152, 648)
const RADIUS: float = 10.0
const SPEED: float = 20.0
const WARM_FRAMES: int = 10

var _frames: int = 0
var _times: PackedInt64Array = []
var _last: int = 0
var _hits: int = 0
var _count: Callable


## The usual design: a Dictionary and a physics server shape for each bullet, all in one shared area.
class Pool extends Node2D:
	enum State { UNACTIVE, SPAWNING, SPAWNED, SHOOTING, MOVING, QUEUED_FREE }

	var area := Area2D.new()
	var texture: Texture2D
	var props: Dictionary = {"speed": SPEED, "death_after_time": 30.0}
	var bullets: Dictionary[RID, Dictionary] = {}

	func _init(picture: Texture2D) -> void:
		texture = picture
		area.monitorable = true # Or it meets no static body.
		area.collision_layer = 0
		add_child(area)

	func spawn(place: Vector2, heading: float) -> void:
		var shape: RID = PhysicsServer2D.circle_shape_create()
		PhysicsServer2D.shape_set_data(shape, RADIUS)
		PhysicsServer2D.area_add_shape(area.get_rid(), shape, Transform2D(heading, place))
		bullets[shape] = {"speed": SPEED, "position": place, "vel": Vector2.ZERO, "shape_disabled": false,
			"shared_area": area, "props": props, "source_node": self, "state": State.MOVING, "spawn_pos": place,
			"rotation": heading, "RID": shape, "index": bullets.size(), "age": 0.0}

	func _physics_process(delta: float) -> void:
		var shared: RID = area.get_rid()
		for bullet: Dictionary in bullets.values():
			bullet.age += delta
			if bullet.age > bullet.props.death_after_time:
				bullet.state = State.QUEUED_FREE
			if bullet.state == State.MOVING:
				bullet.vel = Vector2.from_angle(bullet.rotation) * bullet.speed
				bullet.position += bullet.vel * delta
			if not bullet.shape_disabled:
				PhysicsServer2D.area_set_shape_transform(shared, bullet.index, Transform2D(bullet.rotation, bullet.position))
		queue_redraw()

	func _draw() -> void:
		var corner: Vector2 = texture.get_size() / -2
		for bullet: Dictionary in bullets.values():
			draw_set_transform(bullet.position, bullet.rotation)
			draw_texture(texture, corner)


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var picture := ImageTexture.create_from_image(Image.create(20, 20, false, Image.FORMAT_RGBA8))
	var spawn: Callable = _start_riposte(picture) if arguments[0] == "riposte" else _start_gdscript(picture)
	seed(1)
	for _i: int in arguments[1].to_int():
		spawn.call(Vector2(randf(), randf()) * VIEW, randf() * TAU)
	_frames = arguments[2].to_int()


func _add_target(body: CollisionObject2D) -> void:
	var circle := CircleShape2D.new()
	circle.radius = 40
	var shape := CollisionShape2D.new()
	shape.shape = circle
	body.add_child(shape)
	body.position = VIEW / 2
	root.add_child(body)


func _start_riposte(picture: Texture2D) -> Callable:
	var world := RiposteWorld2D.new()
	root.add_child(world)
	var body := RiposteBody2D.new()
	body.hit.connect(func(_bullet: int, _position: Vector2, _damage: float) -> void: _hits += 1)
	_add_target(body)
	var props := RiposteBullet.new()
	props.life = 30
	props.radius = RADIUS / world.pixels_per_metre
	props.flight_speed = SPEED / world.pixels_per_metre
	props.pierce_characters = true
	props.look_sheet = RiposteSheet.new()
	props.look_sheet.texture = picture
	_count = world.get_bullet_count
	return func(place: Vector2, heading: float) -> void: world.fire_bullet(props, place, Vector2.from_angle(heading))


func _start_gdscript(picture: Texture2D) -> Callable:
	var pool := Pool.new(picture)
	root.add_child(pool)
	pool.area.body_shape_entered.connect(func(_id: RID, _body: Node, _shape: int, _own: int) -> void: _hits += 1)
	_add_target(StaticBody2D.new())
	_count = func() -> int: return pool.bullets.size()
	return pool.spawn


func _process(_delta: float) -> bool:
	if _frames == 0:
		return false
	var now: int = Time.get_ticks_usec()
	_times.append(now - _last)
	_last = now
	if _times.size() < WARM_FRAMES + _frames:
		return false
	print("version ", Engine.get_version_info()["string"])
	print("items ", _count.call())
	print("hits ", float(_hits) / _times.size())
	for time: int in _times.slice(-_frames):
		print("frame ", time)
	return true
