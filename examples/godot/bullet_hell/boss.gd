## Casts one spell after another, each with two spawners.
@tool
extends RiposteBody2D

signal spell_broken
signal beaten

const HEALTH: float = 450.0 ## For each spell.
const SPELLS: Array[Array] = [["Rose", "Thorns"], ["Starfall", "Comets"], ["Lighthouse", "Ripples"]]
const COLOUR := Color(1, 0.3, 0.5)

var pace: float = 1.0
var health: float = HEALTH
var spell: int = 0
var _seconds: float = 0.0

@onready var _home: Vector2 = position
@onready var _spawners: Array[RiposteSpawner2D] = [$Main, $Second]


func _ready() -> void:
	if not Engine.is_editor_hint():
		hit.connect(_on_hit)
		cast(0)


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	_seconds += pace * delta
	position = _home + Vector2(sin(_seconds * 0.4) * 40, sin(_seconds * 0.8) * 10)
	queue_redraw()


func spell_name() -> String:
	return SPELLS[spell][0] if spell < SPELLS.size() else ""


func cast(index: int) -> void:
	spell = index
	health = HEALTH if spell < SPELLS.size() else 0.0
	for i: int in _spawners.size():
		_spawners[i].stop()
		if health > 0.0:
			_spawners[i].pattern_by_name = SPELLS[spell][i]
			_spawners[i].fire()


func _on_hit(_bullet: int, _position: Vector2, damage: float) -> void:
	if health <= 0.0:
		return
	health -= damage
	if health <= 0.0:
		spell_broken.emit()
		cast(spell + 1)
	if spell == SPELLS.size():
		hide()
		beaten.emit()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 36, COLOUR.darkened(0.85), true, -1, true)
	draw_circle(Vector2.ZERO, 36, COLOUR, false, 2, true)
	for turn: float in [_seconds, -_seconds * 0.7]:
		draw_arc(Vector2.ZERO, 34, turn, turn + TAU, 5, COLOUR.lightened(0.3), 1.0, true)
	draw_circle(Vector2.ZERO, 9 + sin(_seconds * 4), Color.WHITE, true, -1, true)
