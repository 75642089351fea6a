## Plays a pattern or a bullet again and again, in a world of its own. The mouse is its target.
@tool
extends SubViewportContainer

const HEIGHT: float = 240.0
const BACKGROUND := Color(0.04, 0.045, 0.08)
const GRID := Color(1, 1, 1, 0.06)
const REST: float = 2.0 ## Seconds from the last volley to the next start.

var _definition: Resource
var _viewport := SubViewport.new()
var _grid := Node2D.new()
var _world := RiposteWorld2D.new()
var _caption := Label.new()
var _metres: float = 8.0 ## From top to bottom.
var _target := Vector2(300, 0)
var _cast: int = 0
var _rested: float = 0.0
var _is_refused: bool = false


func _init(definition: Resource = null) -> void:
	_definition = definition
	stretch = true
	custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	tooltip_text = "Click to start again and to move the target. Ctrl and the wheel zoom."
	_viewport.disable_3d = true
	_world.capacity = 20_000
	_caption.position = Vector2(8, 4)
	_caption.add_theme_constant_override(&"outline_size", 8)
	_caption.add_theme_color_override(&"font_outline_color", BACKGROUND)
	_grid.draw.connect(_draw_grid)
	resized.connect(_frame)
	add_child(_viewport)
	add_child(_caption)
	_viewport.add_child(_grid)
	_viewport.add_child(_world)


func _ready() -> void:
	# The names that it uses may be those of the open scene's world.
	var scene: Node = EditorInterface.get_edited_scene_root()
	for node: Node in [scene] + scene.find_children("*") if scene else []:
		if node is RiposteWorld2D or node is RiposteWorld3D:
			for property: StringName in [&"sources", &"use_builtin", &"definitions"]:
				_world.set(property, node.get(property))
			break
	_definition.changed.connect(_start, CONNECT_DEFERRED)
	_frame()
	_start()


func _physics_process(delta: float) -> void:
	_world.paused = not is_visible_in_tree()
	_rested = 0.0 if _world.paused or _world.is_firing(_cast) else _rested + delta
	if _rested > REST and not _is_refused:
		_fire()
	_caption.text = "Bullets: %d · Grid: 1 m" % _world.get_bullet_count()


func _gui_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button == null or not button.pressed:
		return
	if button.button_index == MOUSE_BUTTON_LEFT:
		_target = _viewport.canvas_transform.affine_inverse() * button.position
		_grid.queue_redraw()
		_start()
	elif button.is_command_or_control_pressed():
		var factor: float = 0.8 if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1.25
		_metres = clampf(_metres * factor, 1.0, 100.0)
		_frame()
		accept_event()


func _start() -> void:
	_world.reset()
	_fire()


func _fire() -> void:
	_rested = 0.0
	var options: Dictionary = {"target": _target}
	if _definition is RiposteBullet:
		_is_refused = _world.fire_bullet(_definition, Vector2.ZERO, Vector2.RIGHT, options) == 0
		return
	var pattern := _definition as RipostePattern
	var has_bullet: bool = pattern.bullets.any(is_instance_valid) or not pattern.bullets_by_name.is_empty()
	if not has_bullet: # Shows the figure all the same.
		var stand_in := RiposteBullet.new()
		stand_in.flight_speed = 2.0
		pattern = pattern.duplicate()
		pattern.bullets = [stand_in]
	_cast = _world.fire_pattern(pattern, Vector2.ZERO, Vector2.RIGHT, options)
	_is_refused = _cast == 0


func _frame() -> void:
	var zoom: float = maxf(size.y, 1.0) / (_metres * _world.pixels_per_metre)
	if _viewport.is_inside_tree():
		_viewport.canvas_transform = Transform2D(0.0, Vector2(zoom, zoom), 0.0, size / 2)
	_grid.queue_redraw()


func _draw_grid() -> void:
	var metre: float = _world.pixels_per_metre
	var reach: int = ceili(_metres * maxf(size.aspect(), 1.0))
	_grid.draw_rect(Rect2(-Vector2.ONE * reach * metre, Vector2.ONE * 2 * reach * metre), BACKGROUND)
	for line: int in range(-reach, reach + 1):
		_grid.draw_line(Vector2(line, -reach) * metre, Vector2(line, reach) * metre, GRID)
		_grid.draw_line(Vector2(-reach, line) * metre, Vector2(reach, line) * metre, GRID)
	_grid.draw_circle(_target, _metres * 2.5, Color(1, 1, 1, 0.5), false)
