## Watches the example fight by itself, then takes over with its keys and beats all three foes.
## With a folder after `--`, it saves a picture of each of the first clashes and ends.
extends SceneTree

var outcomes := {}
var pictures := OS.get_cmdline_user_args()
var saved := 0


func _initialize() -> void:
	var game = load("res://game.tscn").instantiate()
	root.add_child(game)
	RenderingServer.render_loop_enabled = false
	await process_frame
	game.player.struck.connect(note)
	game.player.was_struck.connect(note)
	for i in 900:
		await process_frame
	if pictures:
		return quit()
	var clashed := outcomes.size() > 1 and "hit" in outcomes

	var moves := {}
	game.player.move_began.connect(func(move): moves[move] = true)
	var beaten := {}
	for i in 9000:
		key(KEY_J, i % 30 == 0)
		key(KEY_SPACE, i % 600 == 315)
		var apart: Vector3 = game.foe.position - game.player.position
		var ahead := apart.rotated(Vector3.UP, -game.camera.rotation.y) if apart.length() > 1.6 else Vector3.ZERO
		key(KEY_W, ahead.z < -0.5)
		key(KEY_S, ahead.z > 0.5)
		key(KEY_A, ahead.x < -0.5)
		key(KEY_D, ahead.x > 0.5)
		game.player.set_hp(game.player.get_max_hp())
		await process_frame
		if game.foe.get_hp() == 0:
			beaten[game.foe.fighter] = true
		if beaten.size() == 3:
			break

	var particles: int = game.get_node("World/Effects").get_particle_count()
	print("outcomes %s, moves %s, beaten %s, particles %d" % [outcomes, moves.keys(), beaten.keys(), particles])
	if clashed and game.player.opponent == "" and "walk" in moves and beaten.size() == 3 and particles > 100:
		print("PASSED")
	quit()


func key(code: Key, down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = down
	if down != Input.is_physical_key_pressed(code):
		Input.parse_input_event(event)


func note(strike: Dictionary) -> void:
	outcomes[strike.outcome] = outcomes.get(strike.outcome, 0) + 1
	if pictures and saved < 8 and strike.outcome != "dodged":
		saved += 1
		for i in 4:
			await process_frame
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(pictures[0].path_join("%d %s.png" % [saved, strike.outcome]))
