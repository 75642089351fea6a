# Godot's side of the particle benchmark. Arguments: systems, particles in each, frames, sorted, plain.
# Prints each frame's microseconds, less those of a frame in which the same nodes do not emit.
extends "godot/timed.gd"

const LIFETIME: float = 2.0
const IDLE_FRAMES: int = 31
const WARM_FRAMES: int = 130

var _systems: Array[CPUParticles3D] = []


func set_up(arguments: PackedStringArray) -> void:
	warm_frames = IDLE_FRAMES + WARM_FRAMES
	count_items = func() -> int: return _systems.size() * _systems[0].amount
	process_frame.connect(_emit_after_idle_frames)
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis.looking_at(Vector3(0.1, -0.3, -1)), Vector3(0, 30, 120))
	camera.current = true
	stage.add_child(camera)

	var quad := QuadMesh.new()
	var colours := Gradient.new()
	var sizes := Curve.new()
	sizes.add_point(Vector2(0, 0.3))
	sizes.add_point(Vector2(1, 1))
	for index: int in arguments[0].to_int():
		var system := CPUParticles3D.new()
		system.emitting = false
		system.mesh = quad
		system.position = Vector3((index % 32 - 16) * 5, 0.5, (floori(index / 32.0) - 16) * 5)
		system.amount = arguments[1].to_int()
		system.lifetime = LIFETIME
		system.direction = Vector3.UP
		system.spread = 25
		system.initial_velocity_min = 4
		system.initial_velocity_max = 8
		if arguments[3] == "1":
			system.draw_order = CPUParticles3D.DRAW_ORDER_VIEW_DEPTH
		if arguments[4] == "0":
			_dress(system, colours, sizes)
		stage.add_child(system)
		_systems.append(system)


func _dress(system: CPUParticles3D, colours: Gradient, sizes: Curve) -> void:
	system.damping_min = 1
	system.damping_max = 1
	system.angular_velocity_min = -200
	system.angular_velocity_max = 200
	system.anim_speed_min = 1
	system.anim_speed_max = 2
	system.scale_amount_min = 0.5
	system.scale_amount_curve = sizes
	system.color_ramp = colours


func _emit_after_idle_frames() -> void:
	if frames_past() == IDLE_FRAMES:
		var idle: PackedInt64Array = _times.duplicate()
		idle.sort()
		idle_time = idle[IDLE_FRAMES >> 1]
		for system: CPUParticles3D in _systems:
			system.emitting = true
