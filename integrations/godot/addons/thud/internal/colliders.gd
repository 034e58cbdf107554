extends RefCounted
## Describes colliders to the engine, each when it is first touched. A key is an instance id.

const Grounds := preload("grounds.gd")
const CONTACTS_FOR_A_BODY: int = 16

var all_bodies: bool = false

var _engine: ThudEngine
var _grounds: Grounds
var _known: Dictionary[int, Grounds.Ground] = {}
var _waiting: Dictionary[int, bool] = {}


func _init(engine: ThudEngine) -> void:
	_engine = engine
	_grounds = Grounds.new(engine)


## Describes a rigid body before the next step, by when its children are in place.
func notice(node: Node) -> void:
	if node is RigidBody3D or node is PhysicalBone3D:
		_waiting[node.get_instance_id()] = true


func key_of(collider: Object) -> int:
	if collider == null:
		return -1
	if not _known.has(collider.get_instance_id()):
		meet(collider.get_instance_id())
	return collider.get_instance_id()


func refresh(node: Node) -> void:
	if _known.has(node.get_instance_id()):
		_waiting[node.get_instance_id()] = true
	elif node is CollisionShape3D and _known.has(node.get_parent().get_instance_id()):
		_waiting[node.get_parent().get_instance_id()] = true
	for child: Node in node.get_children():
		refresh(child)


func refresh_all() -> void:
	for key: int in _known:
		_waiting[key] = true


func describe_waiting() -> void:
	for key: int in _waiting:
		meet(key)
	_waiting.clear()


func meet(key: int) -> void:
	var node := instance_from_id(key) as Node3D
	if node == null or not node.is_inside_tree():
		return
	var is_new := not _known.has(key)
	if is_new:
		node.tree_exiting.connect(_forget.bind(key), CONNECT_ONE_SHOT)
	elif _known[key].has_terrain:
		_engine.remove_object(key)
	var ground := _grounds.of(node)
	_known[key] = ground
	var description := _switches_of(node)
	description.merge(ground.description)
	description["is_new"] = is_new and description["reports"]
	_engine.set_object(key, description)
	if ground.has_terrain:
		_engine.set_terrain(key, ground.terrain)
		ground.terrain.clear()


## The engine's provider: null if this collider is the same all over.
func provide(key: int, point: Vector3) -> Variant:
	if not _known.has(key) or not _known[key].surface_at.is_valid():
		return null
	return _known[key].surface_at.call(point)


## For the overlay.
func why(key: int, decided_by: String) -> String:
	if _known.has(key) and decided_by in ["object_provider", "material"]:
		return _known[key].why
	return decided_by.replace("_", " ")


func _forget(key: int) -> void:
	_known.erase(key)
	_engine.remove_object(key)


func _switches_of(node: Node3D) -> Dictionary:
	var rigid := node is RigidBody3D or node is PhysicalBone3D
	var sounds := all_bodies and rigid
	var switches := {"rigid": rigid, "impacts": sounds, "loops": sounds}
	for child: Node in node.get_children():
		var body := child as ThudBody
		if body != null:
			sounds = body.impacts or body.loops
			switches.merge({"impacts": body.impacts, "loops": body.loops}, true)
			if is_instance_valid(body.group):
				switches["group"] = body.group.get_instance_id()
	if node is PhysicsBody3D:
		switches["rid"] = (node as PhysicsBody3D).get_rid()
	switches["reports"] = rigid and sounds
	if rigid and sounds:
		_turn_on_contacts(node as PhysicsBody3D)
	return switches


# The contact monitor stays as it is: it costs time, and serves only Godot's own signals.
static func _turn_on_contacts(body: PhysicsBody3D) -> void:
	if PhysicsServer3D.body_get_max_contacts_reported(body.get_rid()) >= CONTACTS_FOR_A_BODY:
		return
	if body is RigidBody3D:
		(body as RigidBody3D).max_contacts_reported = CONTACTS_FOR_A_BODY
	else:
		PhysicsServer3D.body_set_max_contacts_reported(body.get_rid(), CONTACTS_FOR_A_BODY)
