# The `godot_melee` benchmark.
extends "timed.gd"

const TIRELESS: String = """format = 1
fighter = [{ name = "knight", hp = 1e6, stamina = 1e6, super_armour.amount = 1e6 }]"""

var _world := RiposteWorld3D.new()
var _fighters: Array[RiposteFighter3D] = []


func _init() -> void:
	warm_frames = 270
	stage.add_child(_world)


func flames(count: int) -> void:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 2, 60)
	_world.add_child(camera)
	var effects := RiposteEffects3D.new()
	_world.add_child(effects)
	count_items = effects.get_particle_count
	for i: int in count:
		var emitter := RiposteEmitter3D.new()
		emitter.effect = "flames"
		emitter.strength = 3.5
		emitter.position = Vector3(i % 32, 0, i >> 5)
		_world.add_child(emitter)


## In pairs on level ground, as in the `melee` benchmark.
func fighters(count: int) -> void:
	FileAccess.open("res://.godot/tireless.toml", FileAccess.WRITE).store_string(TIRELESS)
	_world.sources = ["res://.godot/tireless.toml"]
	var ground := CollisionShape3D.new()
	ground.shape = BoxShape3D.new()
	ground.shape.size = Vector3(4000, 1, 4000)
	ground.position.y = -0.5
	_world.add_child(ground)
	_world.add_level(ground)
	for i: int in count:
		var fighter := RiposteFighter3D.new()
		fighter.show_mannequin = false
		fighter.position = Vector3((i >> 1) % 23 * 6, 0, floori(i / 46.0) * 6 - i % 2 * 1.4)
		fighter.rotation.y = i % 2 * PI
		_world.add_child(fighter)
		_fighters.append(fighter)
	for i: int in count:
		_fighters[i].lock_on(_fighters[i ^ 1])


func skeletons(count: int) -> void:
	fighters(count)
	for fighter: RiposteFighter3D in _fighters:
		fighter.add_child(fighter.create_skeleton())


func _physics_process(_delta: float) -> bool:
	var frame: int = frames_past()
	for i: int in _fighters.size():
		if frame >= i * 37 % 120:  # So that they are out of step.
			_fighters[i].press("light")
	return false
