extends "mover.gd"
## Any [Node2D] that walks, seen from the side or from above.

const Plane2D := preload("../plane.gd")
const Shapes := preload("../shapes.gd")

const EVERY_LAYER: int = 0xFFFFFFFF
## A mover whose speed down the screen grows by more than this, in m/s², may be falling.
const LEAST_GRAVITY: float = 2.0
## After this many seconds of that, it is falling until it slows, even if it reaches a top speed.
const SURE_FALL_SECONDS: float = 0.25
## A longer move in one report, in metres, is a teleport, and says nothing of the view.
const LONGEST_MOVE: float = 1.0

var _footsteps: Node2D
var _body: Node2D
var _character: CharacterBody2D
var _query := PhysicsRayQueryParameters2D.new()
var _radius: float = 0.0
var _last_position := Vector2.INF
var _fall_speed: float = 0.0
var _fall_seconds: float = 0.0


func _init(footsteps: Node2D) -> void:
	_footsteps = footsteps
	node = moved_by(footsteps)
	_body = node as Node2D
	_character = node as CharacterBody2D


func prepare(delta: float) -> void:
	if _is_floating() and not Plane2D.is_decided():
		Plane2D.add_evidence(Plane2D.DECIDING_DISTANCE)
	Plane2D.follow(_body)
	var move := (_body.global_position - _last_position) / Plane2D.pixels_per_metre
	_last_position = _body.global_position
	if move.length() < LONGEST_MOVE and not move.is_zero_approx():
		Plane2D.add_evidence(_floating_distance(move, delta))


func may_hover() -> bool:
	return Plane2D.is_decided()


func is_flat() -> bool:
	return Plane2D.is_top_down


func up() -> Vector3:
	return Vector3.UP if is_flat() else Plane2D.direction(_up_on_canvas())


# Seen from above, a character's shape is its footprint, so it stands in the middle of that.
func soles() -> Vector3:
	var rect := _shapes_rect()
	_radius = rect.size.x / 2.0 / Plane2D.pixels_per_metre
	if not rect.has_area():
		return Plane2D.to_world(_footsteps.global_position)
	var offset := rect.get_center() if is_flat() else -_up_on_canvas() * rect.end.y
	return Plane2D.to_world(_body.global_position + offset)


func radius() -> float:
	return _radius


func own_floor(under: Vector3) -> Hit:
	if is_flat():
		var floors := ThudWorld.space_of(_body).colliders.floors
		var hit := Hit.new(floors.under(_body, under), 0, under, Vector3.UP)
		hit.layer = floors.layer
		return hit
	if _character == null or not _character.is_on_floor():
		return null
	var reach := maxf(FLOOR_REACH, _character.floor_snap_length / Plane2D.pixels_per_metre)
	var middle := cast(under + up() * reach, under - up() * reach)
	if middle != null:
		return middle
	var collision := _character.move_and_collide(Plane2D.to_pixels(-up() * reach), true, _character.safe_margin, true)
	if collision == null:
		return null
	var point := Plane2D.to_world(collision.get_position())
	return Hit.new(collision.get_collider(), collision.get_collider_shape_index(), point, up())


func cast(from: Vector3, to: Vector3) -> Hit:
	var found := _cast_on_canvas(Plane2D.to_pixels(from), Plane2D.to_pixels(to))
	if found.is_empty():
		return null
	var point := Plane2D.to_world(found["position"])
	return Hit.new(found["collider"], found["shape"], point, Plane2D.direction(found["normal"]))


func sideways() -> Array[Vector3]:
	return [up().cross(Vector3.BACK), up().cross(Vector3.FORWARD)]


func transform_of(hit: Hit) -> Transform3D:
	var item := hit.collider as CanvasItem
	return Plane2D.to_world_transform(item.get_global_transform()) if item != null else Transform3D.IDENTITY


func belt_velocity(hit: Hit) -> Vector3:
	if _character != null and hit.collider is not PhysicsBody2D:
		return Plane2D.to_world(_character.get_platform_velocity())
	var belt := hit.collider as StaticBody2D
	return Plane2D.to_world(belt.constant_linear_velocity) if belt != null else Vector3.ZERO


func intended_velocity() -> Vector3:
	return Plane2D.to_world(_character.velocity) if _character != null else Vector3.ZERO


func feet() -> PackedVector3Array:
	var positions: PackedVector3Array = []
	for marker: Variant in _footsteps.get(&"feet"):
		var is_there := is_instance_valid(marker) and (marker as Node2D).is_inside_tree()
		positions.append(Plane2D.to_world((marker as Node2D if is_there else _footsteps).global_position))
	return positions


func _is_floating() -> bool:
	return _character != null and _character.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING


func _up_on_canvas() -> Vector2:
	if _character != null:
		return _character.up_direction
	var gravity := (_body as RigidBody2D).get_gravity() if _body is RigidBody2D else Vector2.ZERO
	return Vector2.UP if gravity.is_zero_approx() else -gravity.normalized()


# Returns the rectangle around the mover's shapes, about its origin, and turned so that it stands upright.
func _shapes_rect() -> Rect2:
	if _body is not PhysicsBody2D:
		return Rect2()
	var stance := Transform2D(0.0, _body.global_scale.abs(), 0.0, Vector2.ZERO)
	if _character != null:
		stance = Transform2D(_body.global_transform.x, _body.global_transform.y, Vector2.ZERO)
		stance = stance if is_flat() else stance.rotated(_up_on_canvas().angle_to(Vector2.UP))
	return Shapes.body_rect(_body as PhysicsBody2D, stance)


func _cast_on_canvas(from: Vector2, to: Vector2) -> Dictionary:
	var collides := _body is RigidBody2D or (_character != null and _character.is_on_floor())
	_query.collision_mask = (_body as PhysicsBody2D).collision_mask if collides else EVERY_LAYER
	_query.from = from
	_query.to = to
	for attempt: int in MOST_OWN_COLLIDERS:
		var found := _body.get_world_2d().direct_space_state.intersect_ray(_query)
		var collider := found.get("collider") as Node
		if collider == null or (collider != node and not node.is_ancestor_of(collider)):
			return found
		_query.exclude += [found["rid"]] as Array[RID]
	return {}


# Many top-down games leave a character's motion mode and the project's gravity as they were, so the movement itself
# is the evidence. Returns the move's length if nothing holds the mover up and it does not fall, its negative if the
# mover is on a floor, and 0 if it may be falling.
func _floating_distance(move: Vector2, delta: float) -> float:
	if _is_floating():
		return move.length()
	var down := -_up_on_canvas()
	var gain := move.dot(down) / delta - _fall_speed
	_fall_speed += gain
	var rect := _shapes_rect()
	var bottom := _body.global_position + down * rect.end.y if rect.has_area() else _footsteps.global_position
	var reach := down * FLOOR_REACH * Plane2D.pixels_per_metre
	var is_on_floor := _character != null and _character.is_on_floor()
	if is_on_floor or not _cast_on_canvas(bottom - reach, bottom + reach).is_empty():
		_fall_seconds = 0.0
		return -absf(move.cross(down))
	if gain > LEAST_GRAVITY * delta:
		_fall_seconds += delta
	elif _fall_seconds < SURE_FALL_SECONDS or _fall_speed <= 0.0:
		_fall_seconds = 0.0
	return move.length() if absf(gain) < LEAST_GRAVITY * delta and _fall_seconds == 0.0 else 0.0
