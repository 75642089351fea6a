## The example has no assets: all that it shows is put together from these.


static func paint(colour: Color, metallic := 0.0) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	material.metallic = metallic
	material.roughness = 0.9 - metallic
	return material


static func box(parent: Node, material: Material, at: Vector3, size: Vector3) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return add(parent, mesh, material, at)


static func ball(parent: Node, material: Material, at: Vector3, size: Vector3) -> MeshInstance3D:
	var mesh := SphereMesh.new()
	mesh.radial_segments = 16
	mesh.rings = 8
	var part := add(parent, mesh, material, at)
	part.scale = size
	return part


## Upright, from the height `bottom.y` with the radius `bottom.x` to `top`.
static func tube(parent: Node, material: Material, bottom: Vector2, top: Vector2, sides := 14) -> MeshInstance3D:
	var mesh := CylinderMesh.new()
	mesh.bottom_radius = bottom.x
	mesh.top_radius = top.x
	mesh.height = top.y - bottom.y
	mesh.radial_segments = sides
	mesh.rings = 0
	return add(parent, mesh, material, Vector3(0, (bottom.y + top.y) / 2.0, 0))


static func add(parent: Node, mesh: Mesh, material: Material, at: Vector3) -> MeshInstance3D:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	part.position = at
	parent.add_child(part)
	return part


static func holder(parent: Node, transform := Transform3D()) -> Node3D:
	var node := Node3D.new()
	node.transform = transform
	parent.add_child(node)
	return node
