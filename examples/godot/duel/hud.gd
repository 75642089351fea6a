extends Control

const KEYS := "WASD move    J cut    K thrust (hold to charge)    L guard    I parry    Space roll    U kick    G two hands"
const BLOOD := Color(0.75, 0.13, 0.1)

var _player: RiposteFighter3D
var _foe: RiposteFighter3D
var _title: String
var _call: String
var _call_left := 0.0


func watch(player: RiposteFighter3D, foe: RiposteFighter3D, title: String) -> void:
	_player = player
	_foe = foe
	_title = title


func announce(text: String, seconds: float) -> void:
	_call = text
	_call_left = seconds


func _process(delta: float) -> void:
	_call_left -= delta
	queue_redraw()


func _draw() -> void:
	_write("Press any key to take over" if _player.opponent else "You", Vector2(32, 34), 17, HORIZONTAL_ALIGNMENT_LEFT)
	_write(_title, Vector2(-32, 34), 17, HORIZONTAL_ALIGNMENT_RIGHT)
	_draw_bars(_player, 32)
	_draw_bars(_foe, size.x - 372)
	_write(KEYS, Vector2(0, size.y - 16), 14, HORIZONTAL_ALIGNMENT_CENTER)
	if _call_left > 0:
		_write(_call, Vector2(0, 110), 44, HORIZONTAL_ALIGNMENT_CENTER)


func _draw_bars(fighter: RiposteFighter3D, left: float) -> void:
	_draw_bar(Rect2(left, 44, 340, 12), fighter.get_hp() / fighter.get_max_hp(), BLOOD)
	_draw_bar(Rect2(left, 62, 340, 6), fighter.get_stamina() / fighter.get_max_stamina(), Color(0.3, 0.62, 0.3))


func _draw_bar(whole: Rect2, share: float, colour: Color) -> void:
	draw_rect(whole.grow(2), Color(0, 0, 0, 0.7))
	draw_rect(Rect2(whole.position, whole.size * Vector2(maxf(share, 0), 1)), colour)


func _write(text: String, at: Vector2, height: int, alignment: HorizontalAlignment) -> void:
	var font := ThemeDB.fallback_font
	draw_string_outline(font, at, text, alignment, size.x, height, 5, Color(0, 0, 0, 0.7))
	draw_string(font, at, text, alignment, size.x, height, Color(1, 0.95, 0.85))
