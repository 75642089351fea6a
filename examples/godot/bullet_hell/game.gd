## The rules: three spells to outlast, with three lives and three bombs.
extends Node2D

const Boss := preload("boss.gd")
const Ship := preload("ship.gd")
const BOMB_RADIUS: float = 300.0

var lives: int = 3
var bombs: int = 3
var grazes: int = 0
var is_over: bool = false

@onready var world: RiposteWorld2D = $World
@onready var boss: Boss = $Boss
@onready var ship: Ship = $Ship


func _ready() -> void:
	ship.hit.connect(_on_ship_hit)
	ship.grazed.connect(func(_bullet: int, _position: Vector2) -> void: grazes += 1)
	boss.spell_broken.connect(world.clear_bullets)
	boss.beaten.connect(_end.bind("You win"))


func _process(_delta: float) -> void:
	var pace: float = 0.4 if Input.is_key_pressed(KEY_SHIFT) else 1.0
	world.time_scale = pace
	ship.pace = 0.0 if world.paused else pace
	boss.pace = ship.pace
	($Hud/Health as ProgressBar).ratio = boss.health / Boss.HEALTH
	($Hud/Status as Label).text = "%s\nLives %d    Bombs %d    Grazes %d\n%d bullets" % [
		boss.spell_name(), lives, bombs, grazes, world.get_bullet_count()]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		world.paused = not world.paused
	elif event.is_action_pressed("ui_accept") and is_over:
		get_tree().reload_current_scene()
	elif event.is_action_pressed("ui_accept") and bombs > 0 and not world.paused:
		bombs -= 1
		_clear_round_ship()


func _on_ship_hit(_bullet: int, _position: Vector2, _damage: float) -> void:
	if ship.shield > 0.0 or is_over:
		return
	lives -= 1
	_clear_round_ship()
	if lives == 0:
		ship.hide()
		_end("Game over")


func _clear_round_ship() -> void:
	world.clear_bullets({"centre": ship.global_position, "radius": BOMB_RADIUS})
	ship.flare(BOMB_RADIUS)


func _end(words: String) -> void:
	is_over = true
	ship.gun.stop()
	($Hud/Banner as Label).text = words + "\nSpace plays again"
