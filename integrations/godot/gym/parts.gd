## The primitives that the gym is made of.

const WOOD := Color("b07d4a")


static func paint(colour: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	if colour.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material


## Gives [param body] a box to collide with and to see.
static func box(body: CollisionObject3D, size: Vector3, material: Material) -> CollisionObject3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	var shape := BoxShape3D.new()
	shape.size = size
	return _shaped(body, mesh, shape, material)


## A static box that stands on [param base].
static func block(parent: Node, base: Vector3, size: Vector3, material: Material) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.position = base + Vector3.UP * size.y / 2.0
	parent.add_child(box(body, size, material))
	return body


static func crate() -> RigidBody3D:
	var body := _prop("hollow_wood", 8.0)
	box(body, Vector3.ONE * 0.6, paint(WOOD))
	return body


static func ball() -> RigidBody3D:
	var body := _prop("metal", 3.0)
	body.angular_damp = 2.0
	var mesh := SphereMesh.new()
	mesh.radius = 0.2
	mesh.height = 0.4
	var shape := SphereShape3D.new()
	shape.radius = mesh.radius
	_shaped(body, mesh, shape, paint(Color("d9543f")))
	return body


static func tag(node: Node, surface: String) -> void:
	var child := ThudSurface.new()
	child.surface = surface
	node.add_child(child)


static func label(parent: Node, place: Vector3, text: String, font_size: int = 64) -> Label3D:
	var words := Label3D.new()
	words.text = text
	words.font_size = font_size
	words.position = place
	words.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
	parent.add_child(words)
	return words


static func draw(parent: Node, mesh: PrimitiveMesh, material: Material, place := Vector3.ZERO) -> void:
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = place
	parent.add_child(instance)


static func _prop(surface: String, mass: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = 0.5
	body.add_child(ThudBody.new())
	tag(body, surface)
	return body


static func _shaped(body: CollisionObject3D, mesh: PrimitiveMesh, shape: Shape3D, material: Material) -> CollisionObject3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	draw(body, mesh, material)
	return body
