## A fighter in armour. Riposte poses the skeleton and places the hands; this only hangs meshes on them.
extends RiposteFighter3D

const Parts := preload("parts.gd")
const BladeTrail := preload("blade_trail.gd")

@export var cloth := Color(0.1, 0.25, 0.62)

var _steel := Parts.paint(Color(0.66, 0.68, 0.74), 0.55)
var _mail := Parts.paint(Color(0.2, 0.21, 0.25), 0.3)
var _gold := Parts.paint(Color(0.9, 0.66, 0.22), 0.5)
var _leather := Parts.paint(Color(0.2, 0.12, 0.07))
var _bones: Skeleton3D
var _size: float

@onready var _cloth := Parts.paint(cloth)


func _ready() -> void:
	_bones = create_skeleton()
	add_child(_bones)
	_size = _bones.get_bone_rest(0).origin.y / 0.9
	_add_trunk()
	_add_helmet()
	for side: String in ["right", "left"]:
		_add_arm(side)
		_add_leg(side)
	right_hand = _make_sword().get_path()
	if not get_weapon_points(true).is_empty():
		left_hand = _make_shield().get_path()
	add_child(BladeTrail.new())


## A node that moves with a bone. Its +Z is ahead, and limbs hang along its -Y.
func _on(bone: String) -> Node3D:
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone
	_bones.add_child(attachment)
	return Parts.holder(attachment, Transform3D().scaled(Vector3.ONE * _size))


func _add_trunk() -> void:
	var hips := _on("hips")
	Parts.tube(hips, _cloth, Vector2(0.25, -0.24), Vector2(0.165, 0.08)).scale.z = 0.85
	Parts.tube(hips, _gold, Vector2(0.257, -0.25), Vector2(0.247, -0.22)).scale.z = 0.85
	Parts.tube(hips, _leather, Vector2(0.178, 0.06), Vector2(0.17, 0.12)).scale.z = 0.85
	Parts.box(hips, _gold, Vector3(0, 0.09, 0.15), Vector3(0.07, 0.07, 0.02))
	var chest := _on("chest")
	Parts.tube(chest, _cloth, Vector2(0.16, 0), Vector2(0.19, 0.24)).scale.z = 0.82
	Parts.ball(chest, _steel, Vector3(0, 0.3, 0.01), Vector3(0.44, 0.4, 0.35))
	Parts.tube(chest, _mail, Vector2(0.12, 0.45), Vector2(0.08, 0.56))
	var cape := Parts.tube(chest, _cloth, Vector2(0.3, -0.3), Vector2(0.17, 0.46), 8)
	cape.scale.z = 0.14
	cape.position.z = -0.24
	cape.rotation.x = 0.24


func _add_helmet() -> void:
	var head := _on("head")
	Parts.tube(head, _steel, Vector2(0.125, 0.01), Vector2(0.118, 0.19))
	Parts.ball(head, _steel, Vector3(0, 0.19, 0), Vector3(0.236, 0.18, 0.236))
	Parts.tube(head, _gold, Vector2(0.124, 0.175), Vector2(0.123, 0.195))
	Parts.ball(head, Parts.paint(Color.BLACK), Vector3(0, 0.145, 0.045), Vector3(0.23, 0.04, 0.18))
	Parts.box(head, _gold, Vector3(0, 0.1, 0.125), Vector3(0.022, 0.18, 0.025))
	Parts.ball(head, _cloth, Vector3(0, 0.3, -0.06), Vector3(0.05, 0.14, 0.3)).rotation.x = -0.35


func _add_arm(side: String) -> void:
	var arm := _on(side + " arm")
	Parts.ball(arm, _steel, Vector3(0, -0.01, 0), Vector3(0.2, 0.17, 0.2))
	Parts.tube(arm, _mail, Vector2(0.05, -0.29), Vector2(0.062, 0))
	var forearm := _on(side + " forearm")
	Parts.ball(forearm, _steel, Vector3.ZERO, Vector3.ONE * 0.125)
	Parts.tube(forearm, _steel, Vector2(0.042, -0.26), Vector2(0.057, -0.04))
	Parts.ball(forearm, _leather, Vector3(0, -0.29, 0), Vector3.ONE * 0.105)


func _add_leg(side: String) -> void:
	Parts.tube(_on(side + " thigh"), _mail, Vector2(0.065, -0.45), Vector2(0.092, 0))
	var shin := _on(side + " shin")
	Parts.ball(shin, _steel, Vector3(0, 0, 0.01), Vector3.ONE * 0.155)
	Parts.tube(shin, _steel, Vector2(0.05, -0.4), Vector2(0.072, -0.05))
	Parts.ball(shin, _leather, Vector3(0, -0.41, 0.05), Vector3(0.115, 0.11, 0.27))


## A hand's node leads with its -Z. What is put on the result leads with its +Y.
func _in_hand(hand: Node3D) -> Node3D:
	return Parts.holder(hand, Transform3D(Basis(Vector3.RIGHT, -PI / 2).scaled(Vector3.ONE * _size)))


func _make_sword() -> Node3D:
	var hand := Parts.holder(self)
	var sword := _in_hand(hand)
	var points := get_weapon_points()
	var length := points[0].distance_to(points[-1]) / _size + 0.12
	var edge := Parts.paint(Color(0.92, 0.94, 1.0), 0.4)
	edge.emission_enabled = true
	edge.emission = Color(0.25, 0.27, 0.32)
	Parts.tube(sword, edge, Vector2(0.04, 0.08), Vector2(0.03, length - 0.12), 4).scale.x = 0.4
	Parts.tube(sword, edge, Vector2(0.03, length - 0.12), Vector2(0, length), 4).scale.x = 0.4
	Parts.box(sword, _gold, Vector3(0, 0.075, 0), Vector3(0.035, 0.028, 0.24))
	Parts.tube(sword, _leather, Vector2(0.018, -0.12), Vector2(0.018, 0.07))
	Parts.ball(sword, _gold, Vector3(0, -0.13, 0), Vector3.ONE * 0.055)
	return hand


func _make_shield() -> Node3D:
	var hand := Parts.holder(self)
	var shield := _in_hand(hand)
	Parts.tube(shield, _steel, Vector2(0.31, 0), Vector2(0.31, 0.025), 24)
	Parts.tube(shield, _leather, Vector2(0.28, -0.005), Vector2(0.28, 0), 24)
	Parts.ball(shield, _cloth, Vector3(0, 0.025, 0), Vector3(0.57, 0.05, 0.57))
	Parts.ball(shield, _gold, Vector3(0, 0.03, 0), Vector3(0.56, 0.05, 0.07))
	Parts.ball(shield, _gold, Vector3(0, 0.03, 0), Vector3(0.07, 0.05, 0.56))
	Parts.ball(shield, _steel, Vector3(0, 0.045, 0), Vector3(0.15, 0.09, 0.15))
	return hand
