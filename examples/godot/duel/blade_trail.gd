## The arc that its parent's blade has swept in an attack.
extends MeshInstance3D

const STEPS := 7
const PIECES := 4  # Between two steps.

var _blades: Array[PackedVector3Array] = []

@onready var _fighter: RiposteFighter3D = get_parent()


func _ready() -> void:
	top_level = true
	global_transform = Transform3D()
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	process_physics_priority = 200  # After the world's step.
	mesh = ImmediateMesh.new()
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glow.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	glow.cull_mode = BaseMaterial3D.CULL_DISABLED
	glow.vertex_color_use_as_albedo = true
	material_override = glow


func _physics_process(_delta: float) -> void:
	var blade := _fighter.get_weapon_points()
	if _blades and blade == _blades[-1]:  # As in hit-stop.
		return
	_blades.push_back(blade)
	_blades = _blades.slice(-STEPS)
	visible = _fighter.is_in_window("attack") and _blades.size() > 1
	if visible:
		_rebuild()


func _rebuild() -> void:
	var strip: ImmediateMesh = mesh
	strip.clear_surfaces()
	strip.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	var last := (_blades.size() - 1) * PIECES
	for i in last + 1:
		var from := _blades[floori(float(i) / PIECES)]
		var to := _blades[ceili(float(i) / PIECES)]
		var share := float(i % PIECES) / PIECES
		var grip := from[0].lerp(to[0], share)
		var blade := (from[-1] - from[0]).slerp(to[-1] - to[0], share)
		strip.surface_set_color(Color(0.6, 0.75, 1.0, 0.0))
		strip.surface_add_vertex(grip + blade * 0.35)
		strip.surface_set_color(Color(0.8, 0.9, 1.0, 0.7 * pow(float(i) / last, 2.0)))
		strip.surface_add_vertex(grip + blade * 1.14)
	strip.surface_end()
