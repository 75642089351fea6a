## The player. Only the dot in its middle can be hit.
@tool
extends RiposteBody2D

const SPEED: float = 280.0
const SHIELD_SECONDS: float = 2.0
const HULL: PackedVector2Array = [Vector2(0, -20), Vector2(15, 14), Vector2(0, 7), Vector2(-15, 14), Vector2(0, -20)]
const COLOUR := Color(0.5, 1, 0.6)

var pace: float = 1.0
var shield: float = 0.0 ## Seconds left.
var _flare_radius: float = 0.0

@onready var gun: RiposteSpawner2D = $Gun


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * pace * delta
	position = position.clamp(Vector2.ZERO, get_viewport_rect().size)
	shield = maxf(shield - pace * delta, 0.0)
	queue_redraw()


func flare(radius: float) -> void:
	shield = SHIELD_SECONDS
	_flare_radius = radius


func _draw() -> void:
	draw_colored_polygon(HULL.slice(1), COLOUR.darkened(0.75))
	draw_polyline(HULL, COLOUR, 1.5, true)
	draw_circle(Vector2.ZERO, 3.5, Color.WHITE, true, -1, true)
	if shield > 0.0:
		var left: float = shield / SHIELD_SECONDS
		draw_circle(Vector2.ZERO, 26, Color(COLOUR, left), false, 1.5, true)
		draw_circle(Vector2.ZERO, _flare_radius * (1 - pow(left, 12)), Color(COLOUR, pow(left, 4)), false, 3, true)
