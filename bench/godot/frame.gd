# The `godot` benchmark.
#
# Bullets of radius 10 are scattered over a 1152 x 648 view and fly straight at 20 pixels a second. One round
# body stands in the middle. A bullet that hits it is told by a signal and flies on. All are drawn.
extends "timed.gd"

const VIEW := Vector2(1152, 648)
const RADIUS: float = 10.0
const SPEED: float = 20.0

var _picture := ImageTexture.create_from_image(Image.create(20, 20, false, Image.FORMAT_RGBA8))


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


func _scatter(count: int, spawn: Callable) -> void:
	for _i: int in count:
		spawn.call(Vector2(randf(), randf()) * VIEW, randf() * TAU)


func _add_target(body: CollisionObject2D) -> void:
	var circle := CircleShape2D.new()
	circle.radius = 40
	var shape := CollisionShape2D.new()
	shape.shape = circle
	body.add_child(shape)
	body.position = VIEW / 2
	stage.add_child(body)


func riposte(count: int) -> void:
	var world := RiposteWorld2D.new()
	stage.add_child(world)
	var body := RiposteBody2D.new()
	body.hit.connect(func(_bullet: int, _position: Vector2, _damage: float) -> void: hits += 1)
	_add_target(body)
	var props := RiposteBullet.new()
	props.life = 30
	props.radius = RADIUS / world.pixels_per_metre
	props.flight_speed = SPEED / world.pixels_per_metre
	props.pierce_characters = true
	props.look_sheet = RiposteSheet.new()
	props.look_sheet.texture = _picture
	count_items = world.get_bullet_count
	_scatter(count, func(at: Vector2, heading: float) -> void: world.fire_bullet(props, at, Vector2.from_angle(heading)))


func gdscript(count: int) -> void:
	var pool := Pool.new(_picture)
	stage.add_child(pool)
	pool.area.body_shape_entered.connect(func(_id: RID, _body: Node, _shape: int, _own: int) -> void: hits += 1)
	_add_target(StaticBody2D.new())
	count_items = func() -> int: return pool.bullets.size()
	_scatter(count, pool.spawn)
