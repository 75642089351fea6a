extends "suite.gd"

const BONES := ["hips", "chest", "head", "right arm", "right forearm", "right wrist", "left shin"]


func arena(properties := {}) -> RiposteWorld3D:
	return world_3d(properties.merged({"use_builtin": true}))


## It faces +Z, as in a scene file.
func knight(properties := {}) -> RiposteFighter3D:
	return add(RiposteFighter3D.new(), properties.merged({"rotation": Vector3(0, PI, 0)}))


## In reach of `knight`, and facing it.
func rival(properties := {}) -> RiposteFighter3D:
	return knight(properties.merged({"position": Vector3(0, 0, 1.8), "rotation": Vector3.ZERO}))


func column(rows: Array, key) -> Array:
	return rows.map(func(row): return row[0][key] if key is String else row[key])


func bone_at(skeleton: Skeleton3D, bone: String) -> Vector3:
	return skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin


## As an importer leaves one: in centimetres, in a T, facing +Z, with other names, axes and lengths.
func foreign_skeleton(parent: Node) -> Skeleton3D:
	var skeleton: Skeleton3D = add(Skeleton3D.new(), {"scale": Vector3.ONE * 0.01}, parent)
	for bone in [["Hips", -1, Vector3(0, 100, 0)], ["Spine", 0, Vector3(0, 110, 0)], ["Shoulder.R", 1, Vector3(-8, 150, 0)],
			["Arm.R", 2, Vector3(-20, 150, 0)], ["Forearm.R", 3, Vector3(-55, 150, 0)], ["Hand.R", 4, Vector3(-80, 150, 0)]]:
		var index := skeleton.add_bone(bone[0])
		var rest := Transform3D(Basis(Vector3(1, 2, 3).normalized(), index), bone[2])
		skeleton.set_bone_parent(index, bone[1])
		skeleton.set_bone_rest(index, skeleton.get_bone_global_rest(bone[1]).inverse() * rest if index > 0 else rest)
	skeleton.reset_bone_poses()
	return skeleton


func test_a_scripted_fight_comes_out_as_on_the_command_line():
	var scene := OS.get_environment("RIPOSTE_BUILD").path_join("godot/parry.toml")
	FileAccess.open(scene, FileAccess.WRITE).store_string("""format = 1
		ground = false
		seconds = 6
		[[fighter]]
		kind = "knight"
		input = [{ at = 0, hold = 1.4, button = "guard" }, { at = 2.25, button = "skill" }, { at = 3, button = "light" }]
		[[fighter]]
		kind = "knight"
		position = [0, 0, 1.8]
		facing = [0, 0, -1]
		input = [{ at = 0.2, button = "light" }, { at = 2, button = "light" }]""")
	var output := []
	same(OS.execute(OS.get_environment("RIPOSTE_PROGRAM"), ["run", scene, "--json"], output), 0)
	var expected: Array = JSON.parse_string(output[0]).hits

	var world := arena()
	var blue := knight()
	var orange := rival()
	blue.lock_on(orange)
	orange.lock_on(blue)
	var strikes := heard(blue.was_struck)
	blue.struck.connect(func(strike): strikes.append([strike]))
	for tick in 360:
		blue.hold("guard", tick < 84)
		for press in [[12, orange, "light"], [120, orange, "light"], [135, blue, "skill"], [180, blue, "light"]]:
			if tick == press[0]:
				press[1].press(press[2])
		world.step()
	same(column(strikes, "outcome"), ["guarded", "parried", "hit"])
	same(column(strikes, "outcome"), expected.map(func(hit): return hit.outcome))
	same(column(strikes, "critical"), ["none", "none", "riposte"])
	same(column(strikes, "victim"), [blue, blue, orange])
	near(orange.get_max_hp() - orange.get_hp(), expected[-1].damage, 0.1)


func test_it_walks_on_the_level_and_a_script_can_move_it():
	var world := arena({"level": ^".."})
	solid(made(BoxShape3D.new(), {"size": Vector3(20, 1, 20)}), {"position": Vector3(0, -0.5, 0)}, StaticBody3D.new())
	solid(made(BoxShape3D.new(), {"size": Vector3(1, 4, 20)}), {"position": Vector3(3.5, 0, 0)}, StaticBody3D.new())
	var fighter := knight({"position": Vector3(0, 2, 0)})
	var landings := heard(fighter.landed)
	fighter.set_stick(Vector3.RIGHT)
	world.step(180)
	near(fighter.position, Vector3(2.6, 0, 0), 0.03)
	near(-fighter.basis.z, Vector3.RIGHT)
	same([landings.size(), fighter.get_move()], [1, "walk"])
	fighter.set_stick(Vector3.ZERO)
	fighter.position = Vector3(6, 0, 5)
	world.step()
	near(fighter.get_state().position, Vector3(6, 0, 5), 0.05)


func test_it_can_follow_a_node_that_the_game_moves():
	var world := arena()
	var carrier: Node3D = add(Node3D.new())
	var fighter: RiposteFighter3D = add(RiposteFighter3D.new(), {"follow_node": true}, carrier)
	fighter.set_stick(Vector3.FORWARD)
	for i in 30:
		carrier.position.x += 0.1
		world.step()
	near(fighter.get_state().position, Vector3(3, 0, 0))
	same(fighter.transform, Transform3D())


func test_it_drives_its_own_skeleton_and_a_hand_exactly():
	var world := arena()
	var fighter := knight({"fighter": "boss", "position": Vector3(5, 0, 1)})
	var skeleton: Skeleton3D = add(fighter.create_skeleton(), {}, fighter)
	var hand: Node3D = add(Node3D.new(), {"scale": Vector3.ONE * 2})
	fighter.right_hand = hand.get_path()
	fighter.press("light")
	world.step(40)
	await frames(2)
	for bone in BONES:
		var driven := skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone))
		near(driven.origin, fighter.get_bone_transform(bone).origin, 0.001)
		near(driven.basis.x, fighter.get_bone_transform(bone).basis.x, 0.001)
	var blade := fighter.get_weapon_points()
	near(hand.position, blade[0])
	near(-hand.basis.z, blade[0].direction_to(blade[1]) * 2)
	same(fighter.get_child_count(true), 1)


func test_it_drives_a_skeleton_of_another_build():
	var world := arena()
	var names := {"chest": "Spine", "right arm": "Arm.R", "right forearm": "Forearm.R", "right wrist": "Hand.R"}
	for turn in [0.0, PI]:
		var fighter := knight({"bone_names": names, "position": Vector3(turn * 9, 0, 0)})
		var skeleton := foreign_skeleton(add(Node3D.new(), {"rotation": Vector3(0, turn, 0)}, fighter))
		fighter.press("light")
		world.step(25)
		await frames(2)
		for limb in [["right arm", "right forearm", 0.35], ["right forearm", "right wrist", 0.25]]:
			var way := fighter.get_bone_transform(limb[0]).origin.direction_to(fighter.get_bone_transform(limb[1]).origin)
			near(bone_at(skeleton, names[limb[1]]) - bone_at(skeleton, names[limb[0]]), way * limb[2])
		check((bone_at(skeleton, "Arm.R") - bone_at(skeleton, "Spine")).dot(fighter.get_bone_transform("chest").basis.x) < 0)


func test_blades_follow_a_skeleton_that_the_game_animates():
	var world := arena()
	var fighter := knight({"follow_skeleton": true})
	var skeleton: Skeleton3D = add(fighter.create_skeleton(), {}, fighter)
	var hit := heard(rival({"position": Vector3(0, 3, 1.4)}).was_struck)
	for height in [0.9, 3.9]:
		skeleton.set_bone_pose_position(0, Vector3(0, height, 0.3))
		fighter.press("light")
		world.step(90)
		await frames(2)
		same(hit.size(), 0 if height < 1 else 1)
		near(fighter.get_bone_transform("right wrist").origin, bone_at(skeleton, "right wrist"), 0.001)
	fighter.follow_skeleton = false
	world.step(2)
	check(fighter.get_bone_transform("hips").origin.y < 1)


func test_a_real_character_is_posed_as_godot_plays_its_clip():
	var model := OS.get_environment("RIPOSTE_TEST_DATA").path_join("melee/gltf/Knight.glb")
	if not FileAccess.file_exists(model):
		check(not OS.has_environment("CI"), "there is no " + model)
		print("Left out, since there is no ", model)
		return
	var toml := "user://toy.toml"
	FileAccess.open(toml, FileAccess.WRITE).store_string("""format = 1
		[[skeleton]]
		name = "Knight"
		capsules = [{ bone = "hips", radius = 0.3 }]
		[[move_set]]
		name = "toy"
		moves = [{ name = "idle", clip = "Knight/1H_Melee_Attack_Chop", loops = true }]
		[[fighter]]
		name = "toy"
		skeleton = "Knight"
		moves = "toy"
		hp = 1""")
	var world := world_3d({"sources": [model, toml]})
	var state := GLTFState.new()
	var document := GLTFDocument.new()
	document.append_from_file(model, state)
	var played: Node3D = add(document.generate_scene(state))
	var fighter := knight({"fighter": "toy"})
	var driven: Node3D = add(played.duplicate(), {}, fighter)
	world.step(30)
	var player: AnimationPlayer = played.get_node("AnimationPlayer")
	player.play("1H_Melee_Attack_Chop")
	player.seek(0.5, true)
	player.pause()
	await frames(2)
	var skeletons := [played, driven].map(func(root): return root.find_children("*", "Skeleton3D", true, false)[0])
	for bone in ["head", "hand.r", "handslot.r", "foot.l"]:
		near(bone_at(skeletons[1], bone), bone_at(skeletons[0], bone), 0.02)


func test_a_file_finds_its_model():
	var model := '{"asset": {"version": "2.0"}, "nodes": [{"name": "pole", "translation": [0, 2, 0]}], "skins": [{"joints": [0]}]}'
	FileAccess.open("user://post.gltf", FileAccess.WRITE).store_string(model)
	FileAccess.open("user://post.toml", FileAccess.WRITE).store_string("""format = 1
		models = ["post.gltf"]
		skeleton = [{ name = "post", capsules = [{ bone = "pole", radius = 0.3 }] }]
		clip = [{ name = "stand", duration = 1 }]
		move_set = [{ name = "post", moves = [{ name = "idle", clip = "stand", loops = true }] }]
		fighter = [{ name = "post", skeleton = "post", moves = "post", hp = 1 }]""")
	world_3d({"sources": ["user://post.toml"]})
	near(knight({"fighter": "post"}).get_bone_transform("pole").origin, Vector3(0, 2, 0))


func test_without_a_skeleton_it_shows_a_mannequin():
	var world := arena()
	var fighter := knight()
	world.step()
	await frames(2)
	var meshes := fighter.find_children("*", "MeshInstance3D", true, false)
	same(meshes.size(), 1)
	near(meshes[0].get_aabb().end.y, 1.78, 0.1)
	var model: Node3D = add(Node3D.new())
	foreign_skeleton(model)
	model.reparent(fighter)
	await frames(3)
	same(fighter.get_children(true), [model])
	fighter.show_mannequin = false
	model.free()
	await frames(3)
	same(fighter.get_child_count(true), 0)


func test_signals_tell_of_moves_cues_vitals_statuses_and_death():
	var world := arena()
	var fighter := knight()
	var foe := rival({"fighter": "hollow"})
	var moves := heard(fighter.move_began)
	var cues := heard(fighter.cue)
	var vitals := heard(foe.vitals_changed)
	var statuses := heard(foe.status_began)
	var deaths := heard(foe.died)
	foe.set_hp(10)
	foe.add_status("slow")
	check(foe.has_status("slow"))
	same(fighter.get_nearest_enemy(), foe)
	fighter.press("light")
	world.step(120)
	same(column(moves, 0), ["light 1", "idle"])
	same(column(cues, 0), ["swish"])
	same(column(vitals, 0), [10.0, 0.0])
	same([column(statuses, 0), deaths.size(), fighter.get_nearest_enemy()], [["slow"], 1, null])


func test_blades_hit_bodies_and_spells_hit_fighters():
	var world := arena()
	var crate: RiposteBody3D = solid(SphereShape3D.new(), {"position": Vector3(0, 1.2, 1.5)})
	var hits := heard(crate.hit)
	var fighter := knight()
	var sorcerer := knight({"fighter": "sorcerer", "position": Vector3(8, 0, 0)})
	var strikes := heard(fighter.was_struck)
	fighter.press("light")
	sorcerer.lock_on(fighter)
	sorcerer.press("cast")
	world.step(180)
	same([hits.size(), column(strikes, "attacker"), sorcerer.get_target()], [1, [sorcerer], fighter])
	check(strikes[0][0].bullet != 0 and sorcerer.get_fp() < sorcerer.get_max_fp())


func test_a_fight_of_opponents_repeats_after_a_restore():
	var world := arena()
	var fighter := knight({"opponent": "duellist"})
	rival({"opponent": "duellist"})
	world.step(50)
	var saved := world.save()
	var then := fighter.position
	world.step(300)
	var ending := [world.get_hash(), fighter.position, fighter.get_hp()]
	check(fighter.position.distance_to(then) > 0.1)
	check(world.restore(saved))
	same(fighter.position, then)
	for i in 30:
		world.step(10)
		await frames()
	same([world.get_hash(), fighter.position, fighter.get_hp()], ending)


func test_it_is_shown_between_steps_and_that_changes_no_result():
	var world := arena({"paused": false, "time_scale": 0.25})
	var fighter := knight()
	fighter.set_stick(Vector3.BACK)
	await frames(40)
	var places := []
	for i in 8:
		await frames()
		places.append(fighter.position.z)
	for i in 7:
		near(places[i + 1] - places[i], 2.6 / 240, 0.001)
	near(fighter.get_state().position.z, world.get_tick() * 2.6 / 60, 0.05)


func test_a_handler_may_free_a_fighter():
	var world := arena()
	var fighter := knight()
	var foe := rival()
	fighter.lock_on(foe)
	fighter.struck.connect(func(strike): strike.victim.free())
	fighter.press("light")
	world.step(90)
	await frames()
	check(not is_instance_valid(foe))
	same(fighter.get_target(), null)


func test_mistakes_are_named_once():
	var lost := RiposteFighter3D.new()
	lost.get_hp()
	said("in no world")
	lost.free()
	var world := arena()
	var fighter := knight({"fighter": "knigt"})
	world.step(3)
	await frames(2)
	said("did you mean 'knight'")
	fighter.fighter = "knight"
	fighter.press("slash")
	said("use none, light, heavy")
	fighter.set_stick(Vector3(NAN, 0, 0))
	said("not finite")
	fighter.lock_on(stage)
	said("needs a fighter")
	fighter.add_status("poisen")
	said("did you mean 'poison'")
	fighter.get_bone_transform("hed")
	said("did you mean 'head'")
	foreign_skeleton(fighter).set_bone_name(0, "Pelvis")
	world.step(3)
	said("`bone_names`")
	check(fighter.get_hp() > 0)
