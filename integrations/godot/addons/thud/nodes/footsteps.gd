@tool
class_name ThudFootsteps
extends Node3D
## Gives the [CharacterBody3D] above it steps, jumps and landings.

signal stepped(cue: ThudCue)
signal jumped(cue: ThudCue)
signal landed(cue: ThudCue)

enum Drive { DISTANCE, ANIMATION }
enum Stance { UPRIGHT, CROUCH, SNEAK }

const Editing := preload("../internal/editing.gd")
const JUMP_SPEED: float = 1.0
const FLOOR_REACH: float = 0.1

## One of the bank's walker types; empty is its default.
@export var walker_type: String = ""
## With Animation, call [method step] from a method track.
@export var drive: Drive = Drive.DISTANCE
@export var stance: Stance = Stance.UPRIGHT
## Optional markers: left, right, then any others. Each foot then sounds where it is.
@export var feet: Array[Node3D] = []

var _body: CharacterBody3D
var _floor: Dictionary = {}
var _was_on_floor: bool = false
var _teleported: bool = false


func _enter_tree() -> void:
	_body = get_parent() as CharacterBody3D
	if not Engine.is_editor_hint():
		process_physics_priority = ThudWorld.LAST - 1


func _exit_tree() -> void:
	if _body != null and ThudWorld.current != null:
		ThudWorld.current._engine.remove_walker(_body.get_instance_id())


func _physics_process(_delta: float) -> void:
	if _body == null or ThudWorld.current == null:
		return
	var engine := ThudWorld.current._engine
	var key := _body.get_instance_id()
	var on_floor := _body.is_on_floor()
	var soles := _soles()
	if on_floor:
		_find_floor(soles)
	elif _was_on_floor and _body.velocity.dot(_body.up_direction) > JUMP_SPEED and not _teleported:
		engine.jump(key)
	for foot: int in feet.size():
		_report_foot(foot, {"planted": false})
	var state := {
		"type": walker_type,
		"drive": drive,
		"stance": stance,
		"position": soles,
		"grounded": on_floor,
		"teleported": _teleported,
		"ground_velocity": _body.get_platform_velocity() if on_floor else Vector3.ZERO,
	}
	engine.report_walker(key, state.merged(_floor) if on_floor else state)
	_was_on_floor = on_floor
	_teleported = false


## A foot came down: 0 is the left. In a blend, let every clip call it, and Thud makes one step.
func step(foot: int = 0, weight: float = 1.0) -> void:
	if _body != null and ThudWorld.current != null:
		_report_foot(foot, {"weight": weight})


## The body did not walk to where it is now. A long leap is noticed without this.
func teleported() -> void:
	_teleported = true


func _report_foot(foot: int, state: Dictionary) -> void:
	state["foot"] = foot
	if foot >= 0 and foot < feet.size() and is_instance_valid(feet[foot]):
		state.merge({"has_position": true, "position": feet[foot].global_position})
	ThudWorld.current._engine.report_foot(_body.get_instance_id(), state)


# The bottom of the body's shapes, which change as it crouches.
func _soles() -> Vector3:
	var lowest := INF
	for shape_owner: int in _body.get_shape_owners():
		if _body.is_shape_owner_disabled(shape_owner):
			continue
		for i: int in _body.shape_owner_get_shape_count(shape_owner):
			var box := _body.shape_owner_get_shape(shape_owner, i).get_debug_mesh().get_aabb()
			lowest = minf(lowest, (_body.shape_owner_get_transform(shape_owner) * box).position.y)
	return _body.to_global(Vector3(0.0, lowest if lowest < INF else 0.0, 0.0))


func _find_floor(soles: Vector3) -> void:
	for i: int in _body.get_slide_collision_count():
		if _take_floor(_body.get_slide_collision(i), soles):
			return
	# A body that is snapped to the floor has no slide collision with it.
	_take_floor(_body.move_and_collide(-_body.up_direction * FLOOR_REACH, true, _body.safe_margin, true, 4), soles)


func _take_floor(collision: KinematicCollision3D, soles: Vector3) -> bool:
	for i: int in collision.get_collision_count() if collision != null else 0:
		if collision.get_angle(i, _body.up_direction) <= _body.floor_max_angle + 0.01:
			var world := ThudWorld.current
			var key := world._colliders.key_of(collision.get_collider(i))
			var part := collision.get_collider_shape_index(i)
			var point := collision.get_position(i)
			# A flat-bottomed shape touches at a corner, but the step is under its middle.
			if collision.get_collider(i) != null and collision.get_angle(i, _body.up_direction) < 0.01:
				point = soles + _body.up_direction * (point - soles).dot(_body.up_direction)
			_floor = {"has_ground_point": true, "ground_point": point, "ground_object": key, "ground_part": part}
			world._overlay.show_ground(_body, key, part, point)
			return true
	return false


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["walker_type"], Editing.walker_types)


func _get_configuration_warnings() -> PackedStringArray:
	return Editing.warnings({"Put it directly under a CharacterBody3D.": get_parent() is not CharacterBody3D})
