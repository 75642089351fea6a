## The examples of docs/godot.md, in a game that is exported.
extends Node2D

@onready var world: RiposteWorld2D = $World
@onready var body: RiposteBody2D = $Body
var health: float = 100.0


func _ready() -> void:
	body.hit.connect(_on_hit)
	fire_from_code()
	roll_back()
	await get_tree().create_timer(2.0).timeout
	# Three of the spawner's, which a file defines, and one of the ring.
	var has_picture := world.get_children(true).any(func(layer): return layer.texture != null)
	var has_risen: bool = $Arena/Totem.get_bone_transform("top").origin.is_equal_approx(Vector3(0, 3, 0))
	var got := [health, has_picture, has_risen, $Arena/Totem.find_children("*", "Skeleton3D")[0].get_bone_pose_position(1)]
	print("PASSED" if str(got) == str([100.0 - 3 * 12 - 5, true, true, Vector3(0, 3, 0)]) else "FAILED with %s" % [got])
	get_tree().quit()


func _on_hit(bullet: int, _position: Vector2, damage: float) -> void:
	health -= damage
	print("hit by ", world.get_bullet(bullet).props)


func fire_from_code() -> void:
	var pellet := RiposteBullet.new()
	pellet.flight_speed = 2.5 # Metres a second: 250 pixels.
	pellet.look_colour_rgb = Color.HOT_PINK
	pellet.hit_attack = RiposteAttack.new()
	pellet.hit_attack.damage_magic = 5

	var ring := RipostePattern.new()
	ring.bullets = [pellet]
	ring.figure = RipostePattern.FIGURE_CIRCLE
	ring.count = 12
	world.fire_pattern(ring, global_position, Vector2.RIGHT, {"source": self})


func roll_back() -> void:
	var checkpoint: RiposteCheckpoint = world.checkpoint()
	world.step(10)
	var ahead: int = world.get_hash()
	world.restore(checkpoint)
	world.step(10)
	assert(world.get_hash() == ahead)
