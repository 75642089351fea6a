extends "suite.gd"

## One still particle of the plain sprite, 32 texels wide and so 0.32 m; and one that falls.
const CONTENT := """format = 1
	[[point_physics]]
	name = "pebble"
	density = 100
	hits_level = true
	hits_objects = true
	[[particle_system]]
	name = "dot"
	types = [{ initial_count = 1, tinted = true, states = [{ duration = 1 }], particle_states = [{ duration = 9 }] }]
	[[particle_system]]
	name = "stain"
	types = [{ initial_count = 1, states = [{ duration = 1 }], particle_states = [{ duration = 9, blend = "multiply" }] }]
	[[particle_system]]
	name = "pebble"
	types = [{ initial_count = 1, states = [{ duration = 9 }], particle_states = [{ duration = 9, physics = "pebble" }] }]"""

var world: Node


func effects_in(planar: bool, properties := {}):
	FileAccess.open("user://effects.toml", FileAccess.WRITE).store_string(CONTENT)
	var settings := {"use_builtin": true, "sources": ["user://effects.toml"], "level": ^".."}
	world = world_2d(settings) if planar else world_3d(settings)
	if not planar:
		add(Camera3D.new(), {"position": Vector3(0, 0, 10)})
	return add(RiposteEffects2D.new() if planar else RiposteEffects3D.new(), properties)


func test_sprites_are_drawn_far_to_near_in_global_coordinates():
	var effects: RiposteEffects3D = effects_in(false, {"position": Vector3(50, 0, 0)})
	effects.play("dot", Vector3(1, 2, 3), Vector3.UP, 1.0, Color.RED)
	effects.play("dot", Vector3(0, 0, -4))
	effects.play("stain", Vector3.ZERO)
	await frames(2)
	var layers := drawn(effects)
	same(layers.map(func(layer): return layer.size()), [2, 1])
	var sprite: PackedFloat32Array = layers[0][1]
	near(Vector3(sprite[3], sprite[7], sprite[11]), Vector3(1, 2, 3))
	near(Vector3(sprite[0], sprite[4], sprite[8]).length(), 0.01, 0.0001)
	near(Vector3(sprite[12], sprite[13], sprite[14]), Vector3(1, 0, 0))
	same(effects.get_child(0, true).global_transform, Transform3D())
	world.step(70)
	await frames(2)
	same(drawn(effects), [])


func test_in_2d_they_are_in_pixels_with_y_down():
	var effects: RiposteEffects2D = effects_in(true)
	solid(made(RectangleShape2D.new(), {"size": Vector2(900, 20)}), {"position": Vector2(300, 410)}, StaticBody2D.new())
	var hits := heard(effects.particle_hit)
	var id := effects.play("pebble", Vector2(300, 200))
	world.step(30)
	await frames(2)
	var sprite: PackedFloat32Array = drawn(effects)[0][0]
	near(Vector2(sprite[3], sprite[7]), Vector2(300, 200 + 978 * 0.125), 10)
	near(Vector2(sprite[0], sprite[4]).length(), 1.0)
	near(effects.get_particle_positions(id)[0], Vector2(sprite[3], sprite[7]))
	world.step(15)
	same(hits[0][0], id)
	near(hits[0][1], Vector2(300, 400), 1)
	near(hits[0][2], Vector2.UP)


func test_particles_meet_bodies():
	var effects: RiposteEffects3D = effects_in(false)
	solid(SphereShape3D.new())
	var hits := heard(effects.particle_hit)
	effects.play("pebble", Vector3(0, 2, 0))
	world.step(45)
	near(hits[0][1], Vector3(0, 0.5, 0))


func test_strikes_and_bullets_play_their_cues_once_in_a_rollback():
	var effects: RiposteEffects3D = effects_in(false)
	var deaf: RiposteEffects3D = add(RiposteEffects3D.new(), {"play_cues": false})
	var fighter: RiposteFighter3D = add(RiposteFighter3D.new())
	add(RiposteFighter3D.new(), {"position": Vector3(0, 0, -1.6)})
	var strikes := heard(fighter.struck)
	fighter.press("light")
	world.step(10)
	var saved: PackedByteArray = world.save()
	while strikes.is_empty() and world.get_tick() < 90:
		world.step()
	await frames(2)
	var sparks := effects.get_particle_count()
	check(sparks > 5)
	near(effects.get_particle_positions()[0], strikes[0][0].position, 0.3)
	var now: int = world.get_tick()
	world.restore(saved)
	world.step(now - 10)
	same([strikes.size(), effects.get_particle_count(), deaf.get_particle_count()], [2, sparks, 0])

	effects.clear()
	var id: int = world.fire_bullet("Wisp Dart", Vector3(9, 1, 0), Vector3.RIGHT)
	world.step(20)
	check(Array(effects.get_particle_positions()).any(func(at): return at.distance_to(world.get_bullet(id).position) < 0.6))


func test_a_seed_repeats_an_effect_and_seeking_finds_its_moment():
	var effects: RiposteEffects3D = effects_in(false)
	var first := effects.play("explosion", Vector3.ZERO, Vector3.UP, 1.0, Color.WHITE, 7)
	world.step(18)
	await frames(2)
	var second := effects.play("explosion", Vector3.ZERO, Vector3.UP, 1.0, Color.WHITE, 7)
	effects.seek(second, 0.3)
	check(effects.get_particle_positions(first).size() > 20)
	same(effects.get_particle_positions(second), effects.get_particle_positions(first))


func test_an_emitter_follows_its_node_and_its_particles_outlive_it():
	var effects: RiposteEffects2D = effects_in(true, {"wind": Vector2(300, 0)})
	var torch: RiposteEmitter2D = add(RiposteEmitter2D.new(), {"effect": "flames"})
	world.step(30)
	torch.position = Vector2(2000, 500)
	world.step(120)
	var places := Array(effects.get_particle_positions())
	check(places.size() > 10 and places.all(func(at): return at.distance_to(torch.position) < 250))
	near(places.reduce(func(sum, at): return sum + at).x / places.size(), 2060.0, 55)
	torch.free()
	world.step(2)
	check(effects.get_particle_count() > 0)
	world.step(150)
	same(effects.get_particle_count(), 0)

	var once: RiposteEmitter2D = add(RiposteEmitter2D.new(), {"effect": "dot"})
	world.step(200)
	same(effects.get_particle_count(), 0)
	once.restart()
	world.step(2)
	same(effects.get_particle_count(), 1)


func test_effects_outlast_a_new_bullet_resource():
	var effects: RiposteEffects3D = effects_in(false)
	var id := effects.play("dot", Vector3.ZERO)
	world.fire_bullet(bullet(), Vector3.ZERO, Vector3.UP)
	world.step()
	check(effects.is_playing(id))


func test_a_full_pool_drops_and_counts():
	var effects: RiposteEffects3D = effects_in(false, {"capacity": 3})
	for i in 5:
		effects.play("dot", Vector3.ZERO)
	same([effects.get_particle_count(), effects.get_dropped_count()], [3, 2])


func test_mistakes_are_named():
	var effects: RiposteEffects3D = effects_in(false)
	same(effects.play("explosoin", Vector3.ZERO), 0)
	said("did you mean 'explosion'")
	effects.play("dot", Vector3(INF, 0, 0))
	said("out of range")
	var id := effects.play("dot", Vector3.ZERO)
	effects.remove(id)
	effects.seek(id, 1)
	said("has ended")
	effects.free()
	add(RiposteEmitter3D.new(), {"effect": "smoke"})
	world.step(3)
	said("add a RiposteEffects3D")
