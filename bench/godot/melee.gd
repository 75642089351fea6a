# The `godot_melee` benchmark. Arguments: fighters, skeletons or flames; how many; frames.
# Prints each whole frame's microseconds.
extends SceneTree

const WARM_FRAMES: int = 270
const TIRELESS: String = """format = 1
fighter = [{ name = "knight", hp = 1e6, stamina = 1e6, super_armour.amount = 1e6 }]"""

var _world := RiposteWorld3D.new()
var _effects: RiposteEffects3D
var _fighters: Array[RiposteFighter3D] = []
var _frames: int = 0
var _times: PackedInt64Array = []
var _last: int = 0


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	root.add_child(_world)
	if arguments[0] == "flames":
		_add_flames(arguments[1].to_int())
	else:
		_add_fighters(arguments[1].to_int(), arguments[0] == "skeletons")
	_frames = arguments[2].to_int()


func _add_flames(count: int) -> void:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 2, 60)
	_world.add_child(camera)
	_effects = RiposteEffects3D.new()
	_world.add_child(_effects)
	for i: int in count:
		var flames := RiposteEmitter3D.new()
		flames.effect = "flames"
		flames.strength = 3.5
		flames.position = Vector3(i % 32, 0, i >> 5)
		_world.add_child(flames)


## In pairs on level ground, as in the `melee` benchmark.
func _add_fighters(count: int, with_skeletons: bool) -> void:
	FileAccess.open("res://.godot/tireless.toml", FileAccess.WRITE).store_string(TIRELESS)
	_world.sources = ["res://.godot/tireless.toml"]
	var ground := CollisionShape3D.new()
	ground.shape = BoxShape3D.new()
	ground.shape.size = Vector3(400, 1, 400)
	ground.position.y = -0.5
	_world.add_child(ground)
	_world.add_level(ground)
	for i: int in count:
		var fighter := RiposteFighter3D.new()
		fighter.show_mannequin = false
		fighter.position = Vector3((i >> 1) % 23 * 6, 0, floori(i / 46.0) * 6 - i % 2 * 1.4)
		fighter.rotation.y = i % 2 * PI
		_world.add_child(fighter)
		if with_skeletons:
			fighter.add_child(fighter.create_skeleton())
		_fighters.append(fighter)
	for i: int in count:
		_fighters[i].lock_on(_fighters[i ^ 1])


func _physics_process(_delta: float) -> bool:
	for i: int in _fighters.size():
		if _times.size() >= i * 37 % 120:  # So that they are out of step.
			_fighters[i].press("light")
	return false


func _process(_delta: float) -> bool:
	if _frames == 0:
		return false
	var now: int = Time.get_ticks_usec()
	_times.append(now - _last)
	_last = now
	if _times.size() < WARM_FRAMES + _frames:
		return false
	print("version ", Engine.get_version_info()["string"])
	print("items ", _effects.get_particle_count() if _effects else _fighters.size())
	for time: int in _times.slice(-_frames):
		print("frame ", time)
	return true
