## Plays the example to its end with its own keys. With a folder after `--`, it saves a picture of each spell.
extends SceneTree


func _initialize() -> void:
	var game = load("res://game.tscn").instantiate()
	root.add_child(game)
	await process_frame
	var start: float = game.ship.position.x
	Input.action_press("ui_left")
	await create_timer(0.1).timeout
	Input.action_release("ui_left")
	var moved: bool = game.ship.position.x < start

	var lost := 0
	var fullest := {}
	var pictures := OS.get_cmdline_user_args()
	while not game.is_over:
		await process_frame
		lost += 3 - game.lives
		game.lives = 3
		game.ship.position.x = game.boss.position.x
		var spell: String = game.boss.spell_name()
		fullest[spell] = max(fullest.get(spell, 0), game.world.get_bullet_count())
		if pictures and spell and game.boss.health < 140 and not FileAccess.file_exists(pictures[0].path_join(spell + ".png")):
			RenderingServer.force_draw()
			root.get_texture().get_image().save_png(pictures[0].path_join(spell + ".png"))

	print("most bullets %s, grazes %d, lives lost %d" % [fullest, game.grazes, lost])
	fullest.erase("")
	var was_busy := fullest.size() == 3 and fullest.values().all(func(count): return count > 200)
	if moved and was_busy and game.grazes > 0 and lost > 0 and game.boss.spell == 3:
		print("PASSED")
	quit()
