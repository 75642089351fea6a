## A ruined ring. Its collision shapes are the world's level: fighters walk on them and blades bounce off them.
extends StaticBody3D

const Parts := preload("parts.gd")
const RADIUS := 9.8
const BAYS := 16

var _random := RandomNumberGenerator.new()
var _stone := Parts.paint(Color(0.42, 0.39, 0.37))
var _iron := Parts.paint(Color(0.12, 0.11, 0.11), 0.3)
var _banner := Parts.paint(Color(0.42, 0.07, 0.07))


func _ready() -> void:
	_random.seed = 4
	_add_solid(Transform3D(Basis(), Vector3(0, -0.5, 0)), Vector3(24, 1, 24))
	Parts.tube(self, Parts.paint(Color(0.1, 0.095, 0.09)), Vector2(80, -0.2), Vector2(80, -0.03), 32)
	var blocks: Array[Transform3D] = []
	_lay_floor(blocks)
	for i in BAYS:
		var bay := Transform3D(Basis(Vector3.UP, TAU * i / BAYS)).translated_local(Vector3(0, 0, -RADIUS))
		_add_solid(bay.translated_local(Vector3(0, 2, 0)), Vector3(4.2, 4, 0.9))
		_lay_wall(blocks, bay)
		_add_pillar(bay.rotated(Vector3.UP, PI / BAYS), i % 2 == 0)
		if i % 2 == 0:
			_add_brazier(bay.translated_local(Vector3(0, 0, 2.2)), i % 4 == 0)
	_show_blocks(blocks)
	for i in 14:
		var hill := Parts.tube(self, _iron, Vector2(_random.randf_range(16, 26), 0), Vector2(0, _random.randf_range(8, 17)), 5)
		hill.position += Vector3(0, 0, _random.randf_range(62, 75)).rotated(Vector3.UP, TAU * i / 14)


func _add_solid(where: Transform3D, size: Vector3) -> void:
	var solid := CollisionShape3D.new()
	solid.shape = BoxShape3D.new()
	solid.shape.size = size
	solid.transform = where
	add_child(solid)


func _lay_floor(blocks: Array[Transform3D]) -> void:
	for row in range(-13, 14):
		for column in range(-9, 10):
			var at := Vector3((column + row % 2 * 0.5) * 1.15, _random.randf_range(-0.06, -0.05), row * 0.78)
			if at.length() < RADIUS + 0.4:
				blocks.append(Transform3D(Basis.from_scale(Vector3(1.11, 0.1, 0.74)), at))


func _lay_wall(blocks: Array[Transform3D], bay: Transform3D) -> void:
	var courses := _random.randi_range(3, 6)
	for course in courses:
		for i in 4:
			if course < courses - 1 or _random.randf() < 0.55:
				var at := Vector3((i - 1.75 + course % 2 * 0.5) * 0.95, 0.21 + course * 0.42, _random.randf() * 0.06)
				blocks.append(bay * Transform3D(Basis.from_scale(Vector3(0.92, 0.4, 0.7)), at))


func _show_blocks(blocks: Array[Transform3D]) -> void:
	var all := MultiMeshInstance3D.new()
	all.multimesh = MultiMesh.new()
	all.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	all.multimesh.use_colors = true
	all.multimesh.mesh = BoxMesh.new()
	all.multimesh.instance_count = blocks.size()
	for i in blocks.size():
		all.multimesh.set_instance_transform(i, blocks[i])
		all.multimesh.set_instance_color(i, Color.from_hsv(0.08, _random.randf() * 0.14, _random.randf_range(0.3, 0.42)))
	var material := Parts.paint(Color.WHITE)
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	all.material_override = material
	add_child(all)


func _add_pillar(where: Transform3D, has_banner: bool) -> void:
	var pillar := Parts.holder(self, where)
	var height := 4.6 if has_banner else _random.randf_range(2.6, 3.8)
	Parts.box(pillar, _stone, Vector3(0, 0.25, 0), Vector3(1.1, 0.5, 1.1))
	Parts.tube(pillar, _stone, Vector2(0.45, 0.5), Vector2(0.38, height), 8)
	if has_banner:
		Parts.box(pillar, _stone, Vector3(0, height, 0), Vector3(1.05, 0.3, 1.05))
		Parts.box(pillar, _banner, Vector3(0, 3.1, 0.5), Vector3(0.62, 2.5, 0.02))


func _add_brazier(where: Transform3D, is_lit: bool) -> void:
	var brazier := Parts.holder(self, where)
	Parts.tube(brazier, _iron, Vector2(0.22, 0), Vector2(0.05, 1.1), 6)
	Parts.tube(brazier, _iron, Vector2(0.1, 1.1), Vector2(0.36, 1.35), 10)
	var flames := RiposteEmitter3D.new()
	flames.effect = "brazier"
	flames.position.y = 1.4
	brazier.add_child(flames)
	if is_lit:
		var light := OmniLight3D.new()
		light.light_color = Color(1, 0.55, 0.2)
		light.light_energy = 2.0
		light.omni_range = 6.0
		light.position.y = 0.4
		flames.add_child(light)
