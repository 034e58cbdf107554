@abstract
extends RefCounted
## What a walker needs to know of the node that it follows. A subclass for each of 2D and 3D answers in Thud's world:
## three dimensions, in metres.

## A character's own shapes are tried this far down for the floor that it says it is on.
const FLOOR_REACH: float = 0.1
## The steepest floor, in radians, for a mover that does not have a limit of its own.
const STEEPEST_FLOOR: float = deg_to_rad(55.0)
## A ray passes through at most this many of the mover's own colliders in one step.
const MOST_OWN_COLLIDERS: int = 32

## The node that moves. Its instance id is the walker's key.
var node: Node


class Hit:
	var collider: Object
	var part: int
	var point: Vector3
	var normal: Vector3
	## A layer that is drawn over the collider without being a part of it.
	var layer: String

	func _init(what: Object, index: int, where: Vector3, facing: Vector3) -> void:
		collider = what
		part = index
		point = where
		normal = facing


## Returns the node that [param footsteps] follows. It may be deep inside a character's model, but a guard that is
## only a passenger of some body is not that body.
static func moved_by(footsteps: Node) -> Node:
	var above := footsteps.get_parent()
	while above != null:
		var stays_upright: bool = above.get(&"lock_rotation") == true or above.get(&"axis_lock_angular_x") == true
		if above is CharacterBody3D or above is CharacterBody2D or stays_upright:
			return above
		if above is PhysicsBody3D or above is PhysicsBody2D:
			break
		above = above.get_parent()
	return footsteps.get_parent()


@abstract func up() -> Vector3

## Returns the lowest point of the mover, below its middle.
@abstract func soles() -> Vector3

## Returns half of the mover's width at the last call of [method soles], or 0 if it has no shapes.
@abstract func radius() -> float

## Returns the floor that a character body says it is on. It is null in the air, and for any other mover.
@abstract func own_floor(under: Vector3) -> Hit

@abstract func cast(from: Vector3, to: Vector3) -> Hit

## Returns the directions in which a ledge may hold the mover up when there is nothing under its middle.
@abstract func sideways() -> Array[Vector3]

## Returns where the shape that was hit is now.
@abstract func transform_of(hit: Hit) -> Transform3D

## Returns the velocity that a conveyor belt gives to what stands on it.
@abstract func belt_velocity(hit: Hit) -> Vector3

## Returns the velocity at which a character body means to go. It is zero for any other mover.
@abstract func intended_velocity() -> Vector3

## Returns the position of each foot that is tracked.
@abstract func feet() -> PackedVector3Array


func is_rigid() -> bool:
	return node is RigidBody3D or node is RigidBody2D


func steepest_floor() -> float:
	var limit: Variant = node.get(&"floor_max_angle")
	return limit + 0.01 if limit is float else STEEPEST_FLOOR


## Returns true for a mover that is seen from above, and so is always on the ground that [method own_floor] gives.
func is_flat() -> bool:
	return false


## Returns false if it is not yet known whether hanging in the air means that the mover is walking.
func may_hover() -> bool:
	return true


## Called before each report, with the seconds since the last one.
func prepare(_delta: float) -> void:
	pass
