extends "mover.gd"
## Any [Node3D] that walks.

const FootBones := preload("foot_bones.gd")
const Shapes := preload("../shapes.gd")

const EVERY_LAYER: int = 0xFFFFFFFF
const MOST_FLOOR_CONTACTS: int = 4

var _footsteps: Node3D
var _body: Node3D
var _character: CharacterBody3D
var _bones: FootBones
var _query := PhysicsRayQueryParameters3D.new()
var _radius: float = 0.0


func _init(footsteps: Node3D) -> void:
	_footsteps = footsteps
	node = moved_by(footsteps)
	_body = node as Node3D
	_character = node as CharacterBody3D
	_bones = FootBones.new(footsteps, node)


func up() -> Vector3:
	if _character != null:
		return _character.up_direction
	if _body is RigidBody3D:
		var gravity := (_body as RigidBody3D).get_gravity()
		return -gravity.normalized() if not gravity.is_zero_approx() else _upright(_body.global_basis.y)
	return _upright(_footsteps.global_basis.y)


# The shapes are measured at every step, since they change as a character crouches.
func soles() -> Vector3:
	var from_upright := Basis(Quaternion(Vector3.UP, up()))
	var box := AABB()
	if _body is PhysicsBody3D:
		# A ball's turning must not change its height, so the body is measured as if it stood upright.
		var stance := from_upright.transposed() * _body.global_basis
		if _character == null:
			stance = Basis.from_scale(stance.get_scale())
		box = Shapes.body_bounds(_body as PhysicsBody3D, Transform3D(stance))
	_radius = minf(box.size.x, box.size.z) / 2.0
	return _body.global_position + up() * box.position.y if box.has_surface() else _footsteps.global_position


func radius() -> float:
	return _radius


func own_floor(under: Vector3) -> Hit:
	if _character == null or not _character.is_on_floor():
		return null
	var reach := maxf(FLOOR_REACH, _character.floor_snap_length)
	var middle := cast(under + up() * reach, under - up() * reach)
	if middle != null and middle.normal.angle_to(up()) <= steepest_floor():
		return middle
	# The body is on a ledge or a slope. Its slide collisions would miss a floor that it is snapped to, and are stale if
	# the game has since moved it by its position, so its shapes are tried again.
	var collision := _character.move_and_collide(-up() * reach, true, _character.safe_margin, true, MOST_FLOOR_CONTACTS)
	for i: int in collision.get_collision_count() if collision != null else 0:
		var normal := collision.get_normal(i)
		if normal.angle_to(up()) <= steepest_floor():
			var part := collision.get_collider_shape_index(i)
			return Hit.new(collision.get_collider(i), part, collision.get_position(i), normal)
	return null


func cast(from: Vector3, to: Vector3) -> Hit:
	# A body that is moved by its position has no need of a collision mask, so its mask may say nothing of its ground.
	var collides := _body is RigidBody3D or (_character != null and _character.is_on_floor())
	_query.collision_mask = (_body as PhysicsBody3D).collision_mask if collides else EVERY_LAYER
	_query.from = from
	_query.to = to
	for attempt: int in MOST_OWN_COLLIDERS:
		var found := _body.get_world_3d().direct_space_state.intersect_ray(_query)
		if found.is_empty():
			break
		var collider := found["collider"] as Node
		if collider == null or (collider != node and not node.is_ancestor_of(collider)):
			return Hit.new(found["collider"], found["shape"], found["position"], found["normal"])
		_query.exclude += [found["rid"]] as Array[RID]
	return null


func sideways() -> Array[Vector3]:
	var upright := Basis(Quaternion(Vector3.UP, up()))
	return [upright.x, -upright.x, upright.z, -upright.z]


func transform_of(hit: Hit) -> Transform3D:
	var body := hit.collider as CollisionObject3D
	if body != null and hit.part < PhysicsServer3D.body_get_shape_count(body.get_rid()):
		return body.global_transform * PhysicsServer3D.body_get_shape_transform(body.get_rid(), hit.part)
	return (hit.collider as Node3D).global_transform if hit.collider is Node3D else Transform3D.IDENTITY


func belt_velocity(hit: Hit) -> Vector3:
	var belt := hit.collider as StaticBody3D
	if belt == null:
		return Vector3.ZERO
	return belt.constant_linear_velocity + belt.constant_angular_velocity.cross(hit.point - belt.global_position)


func intended_velocity() -> Vector3:
	return _character.velocity if _character != null else Vector3.ZERO


func feet() -> PackedVector3Array:
	var positions: PackedVector3Array = []
	for marker: Variant in _footsteps.get(&"feet"):
		var is_there := is_instance_valid(marker) and (marker as Node3D).is_inside_tree()
		positions.append((marker as Node3D).global_position if is_there else _footsteps.global_position)
	return positions if not positions.is_empty() else _bones.positions()


# A node that leans to follow a slope or a path still falls straight down. One that leans further is on a wall.
func _upright(own_up: Vector3) -> Vector3:
	var is_leaning := own_up.is_zero_approx() or own_up.angle_to(Vector3.UP) < STEEPEST_FLOOR
	return Vector3.UP if is_leaning else own_up.normalized()
