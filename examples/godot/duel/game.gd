## Three duels in a row. The knight fights by itself until you press a button.
extends Node3D

const Knight := preload("knight.gd")
const FOES: Array[Dictionary] = [
	{"title": "The Red Knight", "fighter": "knight", "opponent": "duellist", "cloth": Color(0.62, 0.08, 0.07)},
	{"title": "A Hollow", "fighter": "hollow", "opponent": "hollow", "cloth": Color(0.3, 0.32, 0.2)},
	{"title": "The Warden", "fighter": "boss", "opponent": "boss", "cloth": Color(0.25, 0.1, 0.32)},
]
const CALLS: Dictionary[String, String] = {"parried": "Parried", "guard_broken": "Guard broken"}

var duel := 0
var foe: Knight

@onready var player: Knight = $Player
@onready var camera: Camera3D = $Camera
@onready var hud: Control = $Hud


func _ready() -> void:
	player.opponent = "duellist"
	player.struck.connect(_on_strike)
	player.was_struck.connect(_on_strike)
	player.died.connect(_end.bind("You fell", 0))
	$Pause.timeout.connect(_begin)
	_begin()


func _begin() -> void:
	if foe:
		foe.free()
	foe = Knight.new()
	foe.fighter = FOES[duel].fighter
	foe.opponent = FOES[duel].opponent
	foe.cloth = FOES[duel].cloth
	foe.team = 2
	foe.transform = Transform3D(Basis(Vector3.UP, PI), Vector3(0, 0, -2.5))
	add_child(foe)
	foe.died.connect(_end.bind("Victory", 1))

	player.transform = Transform3D(Basis(), Vector3(0, 0, 2.5))
	player.set_hp(player.get_max_hp())
	player.set_stamina(player.get_max_stamina())
	player.lock_on(foe)
	camera.watch(player, foe)
	hud.watch(player, foe, FOES[duel].title)


func _end(verdict: String, advance: int) -> void:
	if $Pause.is_stopped():  # If both fall, the first counts.
		hud.announce(verdict, 2.5)
		duel = (duel + advance) % FOES.size()
		$Pause.start()


func _on_strike(strike: Dictionary) -> void:
	if strike.critical != "none":
		hud.announce(strike.critical.capitalize(), 0.9)
	elif strike.outcome in CALLS:
		hud.announce(CALLS[strike.outcome], 0.7)
	camera.shake(strike.hit_stop)
