## Gives its parent the keys, the mouse and the first gamepad.
extends Node

## Riposte's buttons, each with a key and a gamepad's button.
const BUTTONS: Dictionary[String, Array] = {
	"light": [KEY_J, JOY_BUTTON_RIGHT_SHOULDER],
	"heavy": [KEY_K, JOY_BUTTON_X],
	"guard": [KEY_L, JOY_BUTTON_LEFT_SHOULDER],
	"skill": [KEY_I, JOY_BUTTON_Y],
	"dodge": [KEY_SPACE, JOY_BUTTON_B],
	"sprint": [KEY_SHIFT, JOY_BUTTON_A],
	"kick": [KEY_U, JOY_BUTTON_RIGHT_STICK],
	"grip": [KEY_G, JOY_BUTTON_DPAD_UP],
}
const MOVES: Dictionary[String, Key] = {"ui_up": KEY_W, "ui_left": KEY_A, "ui_down": KEY_S, "ui_right": KEY_D}

@onready var fighter: RiposteFighter3D = get_parent()


func _ready() -> void:
	for action in MOVES:
		_bind(action, InputEventKey.new(), "physical_keycode", MOVES[action])
	for button in BUTTONS:
		_bind(button, InputEventKey.new(), "physical_keycode", BUTTONS[button][0])
		_bind(button, InputEventJoypadButton.new(), "button_index", BUTTONS[button][1])
	_bind("light", InputEventMouseButton.new(), "button_index", MOUSE_BUTTON_LEFT)
	_bind("guard", InputEventMouseButton.new(), "button_index", MOUSE_BUTTON_RIGHT)


func _physics_process(_delta: float) -> void:
	if fighter.opponent and Input.is_anything_pressed():
		fighter.opponent = ""

	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var view := get_viewport().get_camera_3d().global_rotation.y
	fighter.set_stick(Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, view))
	for button in BUTTONS:
		fighter.hold(button, Input.is_action_pressed(button))
		if Input.is_action_just_pressed(button):
			fighter.press(button)


func _bind(action: String, event: InputEvent, property: String, value: int) -> void:
	if not InputMap.has_action(action):
		InputMap.add_action(action)
	event.set(property, value)
	InputMap.action_add_event(action, event)
