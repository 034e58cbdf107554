extends RefCounted
## Reports one character to the engine. [ThudFootsteps] and [ThudFootsteps2D] each own one, and differ only in their
## mover.

enum Drive { DISTANCE, ANIMATION, FEET, AUTO }

const Footing := preload("footing.gd")
const Mover := preload("mover.gd")

## The value of thud_drive for each drive but the automatic one.
const RUNTIME_DRIVES: Array[int] = [0, 1, 4]
## The automatic drive stops waiting for an animation's events after this many metres and seconds without one.
const LONGEST_STEP: float = 3.0
const LONGEST_STEP_SECONDS: float = 1.0
## The clock changes when the mover has moved only on the other one this many times in a row.
const MOVES_TO_CHANGE_CLOCK: int = 6
## Node properties that go to the engine as they are.
const PASSED_ON: Array[StringName] = [&"stance", &"climbing", &"swimming"]

var _footsteps: Node
var _space: ThudSpace
var _mover: Mover
var _footing: Footing
var _teleported: bool = false
var _is_animated: bool = false
var _metres_since_event: float = 0.0
var _seconds_since_event: float = 0.0
var _follows_frames: bool = false
var _moves_off_clock: int = 0
var _moves_itself: bool = false
var _last_own_position: Variant
var _last_position: Variant
# With physics on its own thread, rays may be cast only during a physics step.
var _may_follow_frames: bool


func _init(footsteps: Node, mover: Mover) -> void:
	_footsteps = footsteps
	_space = ThudWorld.space_of(footsteps)
	footsteps.add_to_group(&"thud_movers")
	_mover = mover
	_footing = Footing.new(mover)
	var dimension := "2d" if footsteps is Node2D else "3d"
	_may_follow_frames = not ProjectSettings.get_setting("physics/%s/run_on_separate_thread" % dimension)


## Call it after the game's scripts, in every frame and every physics step. It reports on whichever moves the node.
func tick(delta: float, is_frame: bool) -> void:
	if not is_instance_valid(_space) or delta <= 0.0:
		return
	if _has_moved():
		_moves_off_clock = 0 if is_frame == _follows_frames else _moves_off_clock + 1
		if _moves_off_clock >= MOVES_TO_CHANGE_CLOCK and _may_follow_frames:
			_follows_frames = is_frame
			_moves_off_clock = 0
			_footing.restart()
	if is_frame == _follows_frames:
		_report(delta)


func step(foot: int, weight: float) -> void:
	if not is_instance_valid(_space):
		return
	_is_animated = true
	_metres_since_event = 0.0
	_seconds_since_event = 0.0
	var state := {"foot": foot, "weight": weight}
	var feet := _mover.feet()
	if foot >= 0 and foot < feet.size():
		state.merge({"has_position": true, "position": feet[foot]})
	_space.engine.report_foot(_mover.node.get_instance_id(), state)


func teleport() -> void:
	_teleported = true
	_footing.restart()


func remove() -> void:
	if is_instance_valid(_space):
		_space.engine.remove_walker(_mover.node.get_instance_id())
		_space.colliders.remove_stand_in(_footsteps.get_instance_id())


# A passenger's own movement decides its clock, and not that of the ship that carries it.
func _has_moved() -> bool:
	var own: Variant = _mover.node.get(&"position")
	var in_world: Variant = _mover.node.get(&"global_position")
	var moved_itself: bool = _last_own_position != null and own != _last_own_position
	_moves_itself = _moves_itself or moved_itself
	var moved: bool = moved_itself if _moves_itself else in_world != _last_position
	_last_own_position = own
	_last_position = in_world
	return moved


func _report(delta: float) -> void:
	var key := _mover.node.get_instance_id()
	var size: float = _footsteps.get(&"size")
	var before := _footing.soles
	_mover.prepare(delta)
	_footing.update(delta, size)
	if _footing.jumped and not _footsteps.get(&"climbing"):
		_space.engine.jump(key)
	_seconds_since_event += delta
	if _footing.grounded:
		_metres_since_event += (_footing.soles - before - _footing.ground_velocity * delta).length() / size
	var feet := _mover.feet()
	var state := {
		"type": _footsteps.get(&"walker_type"),
		"drive": RUNTIME_DRIVES[_drive(not feet.is_empty())],
		"clock": int(_follows_frames),
		"position": _footing.soles,
		"up": _mover.up(),
		"scale": size,
		"grounded": _footing.grounded,
		"sliding": _footing.slipping or (_footing.grounded and _footsteps.get(&"sliding")),
		"teleported": _teleported,
	}
	for property: StringName in PASSED_ON:
		state[String(property)] = _footsteps.get(property)
	_add_ground(state)
	_space.engine.report_walker(key, state, feet)
	_teleported = false


func _add_ground(state: Dictionary) -> void:
	var hit := _footing.hit
	var ladder: Variant = _footsteps.get(&"ladder")
	if state["climbing"] and is_instance_valid(ladder):
		hit = Mover.Hit.new(ladder, 0, _footing.soles, _mover.up())
	elif hit == null and _footing.grounded:
		# With no collider to stand on, the labels and meshes around the character name its ground.
		hit = Mover.Hit.new(_mover.node.get_parent(), 0, _footing.soles, _mover.up())
	if hit == null:
		return
	var ground := _space.colliders.key_underfoot(_footsteps.get_instance_id(), hit)
	state.merge({"has_ground_point": true, "ground_point": hit.point, "ground_object": ground, "ground_part": hit.part})
	state["ground_velocity"] = _footing.ground_velocity
	_space.overlay.show_ground(_mover.node, ground, hit.part, hit.point)


func _drive(has_feet: bool) -> Drive:
	var chosen: Drive = _footsteps.get(&"drive")
	if chosen != Drive.AUTO:
		return chosen
	if _metres_since_event > LONGEST_STEP and _seconds_since_event > LONGEST_STEP_SECONDS:
		_is_animated = false
	if _is_animated:
		return Drive.ANIMATION
	return Drive.FEET if has_feet and not _mover.is_flat() else Drive.DISTANCE
