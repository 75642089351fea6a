## Keeps both fighters in view, from beside the player's sword arm.
extends Camera3D

var _player: Node3D
var _foe: Node3D
var _focus := Vector3.UP
var _angle := 0.0
var _distance := 7.0
var _shaking := 0.0


func _init() -> void:
	process_priority = 200  # After the world has placed the fighters.


func watch(player: Node3D, foe: Node3D) -> void:
	_player = player
	_foe = foe


func shake(seconds: float) -> void:
	_shaking = seconds


func _process(delta: float) -> void:
	var apart := _player.position - _foe.position
	var height: float = _foe.get_bone_transform("head").origin.y
	var pace := 1.0 - exp(-3.0 * delta)
	_focus = _focus.lerp(_player.position - apart / 2.0 + Vector3(0, 1.1, 0), pace)
	_angle = lerp_angle(_angle, atan2(apart.x, apart.z) + 1.3, pace * 0.6)
	_distance = lerpf(_distance, 1.7 + maxf(height, 1.5) * 1.1 + apart.length() * 0.6, pace)
	_shaking = maxf(_shaking - delta, 0.0)
	var eye := _focus + Vector3(sin(_angle), 0.15, cos(_angle)) * _distance
	var level := Vector2(eye.x, eye.z).limit_length(9.0)  # Inside the wall.
	look_at_from_position(Vector3(level.x, eye.y, level.y), _focus + Vector3(randfn(0, 1), randfn(0, 1), 0) * _shaking * 0.1)
