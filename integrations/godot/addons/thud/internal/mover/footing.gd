extends RefCounted
## Judges whether a mover is on the ground, on what, and how that moves. A character body is believed. Any other
## mover is judged by a ray and by how it moves, since it may hover, or have no collider under it at all.
##
## Lengths are in metres for a person, and grow with the walker's size.

const Mover := preload("mover.gd")

## The ray starts this far above the soles, since a path may cut through a hill, and reaches this far below them.
const ABOVE: float = 0.5
const BELOW: float = 1.3
## A mover touches the ground within this distance of the height at which it usually travels.
const TOUCHING_GAP: float = 0.06
## A mover that leaves the ground faster than this, in m/s, has jumped.
const JUMP_SPEED: float = 1.0
## A mover is in free fall once its rise has slowed by this much, in m/s², in this many moves in a row.
const LEAST_GRAVITY: float = 3.0
const FALLING_MOVES: int = 3
## A mover follows the ground if its height above that changes by less than this share of its rise or fall.
const FOLLOWING_SHARE: float = 0.5
## A flight has ended in a hover once the mover has risen or sunk slower than this, in m/s, for this many seconds.
## The top of a jump is over sooner.
const HOVER_SPEED: float = 0.25
const HOVER_SECONDS: float = 0.15
## A character body that says it is in the air is overruled after touching the ground for this many seconds.
const STALE_SECONDS: float = 0.1
## A ray can slip between two triangles or tiles, so one that misses is cast again this far aside.
const CRACK: float = 0.02
## A ledge holds a mover up within this share of its radius.
const LEDGE_SHARE: float = 0.8

var grounded: bool = false
## True only for the report in which the mover leaves the ground.
var jumped: bool = false
## The mover is on ground too steep to stand on.
var slipping: bool = false
## Null in the air, and where there is no collider to walk on.
var hit: Mover.Hit
var soles := Vector3.ZERO
var ground_velocity := Vector3.ZERO

var _mover: Mover
var _is_new: bool = true
var _last_soles := Vector3.ZERO
var _last_transform := Transform3D.IDENTITY
var _last_hit: Mover.Hit
var _knows_its_floor: bool = false
var _has_met_ground: bool = false
var _last_gap: float = 0.0
var _hover_height: float = 0.0
var _touching_seconds: float = 0.0
var _level_seconds: float = 0.0
var _seconds_since_move: float = 0.0
var _move_interval: float = 0.0
var _standing_place := Vector3.ZERO
var _rise_speed: float = 0.0
var _falling_moves: int = 0


func _init(mover: Mover) -> void:
	_mover = mover


## Forgets where the mover was, as after a teleport.
func restart() -> void:
	_is_new = true
	_last_hit = null
	_falling_moves = 0


func update(delta: float, size: float) -> void:
	var up := _mover.up()
	var lowest := _mover.soles()
	var velocity := Vector3.ZERO if _is_new else (lowest - _last_soles) / delta
	var was_grounded := grounded and not _is_new
	_follow_rise((velocity - ground_velocity).dot(up), delta, size)
	hit = _mover.own_floor(lowest)
	slipping = false
	if hit != null:
		grounded = true
		_knows_its_floor = not _mover.is_flat()
		_hover_height = 0.0
		_touching_seconds = 0.0
	else:
		_judge_by_ray(lowest, up, delta, size)
	var rise := _mover.intended_velocity().dot(up) if _knows_its_floor else _rise_speed
	jumped = was_grounded and not grounded and rise > JUMP_SPEED * sqrt(size)
	soles = lowest - up * _hover_height
	# The ground below is followed in the air too, so that its velocity is known at the moment of landing.
	var carrying := _carrying_velocity(velocity, up, delta) if hit != null else Vector3.ZERO
	_last_hit = hit
	if grounded or slipping:
		ground_velocity = carrying
	else:
		hit = null
	_last_soles = lowest
	_is_new = false


# A remote player's position may repeat between packets, so only the reports in which it moves count toward a fall.
func _follow_rise(speed: float, delta: float, size: float) -> void:
	_level_seconds = _level_seconds + delta if absf(speed) < HOVER_SPEED * size else 0.0
	_seconds_since_move += delta
	if is_zero_approx(speed) and _level_seconds < HOVER_SECONDS:
		return
	var rise_speed := speed * delta / _seconds_since_move
	var is_pulled_down := _rise_speed - rise_speed > LEAST_GRAVITY * _seconds_since_move
	_falling_moves = _falling_moves + 1 if is_pulled_down else 0
	_rise_speed = rise_speed
	_move_interval = _seconds_since_move
	_seconds_since_move = 0.0


func _judge_by_ray(lowest: Vector3, up: Vector3, delta: float, size: float) -> void:
	var tolerance := TOUCHING_GAP * size
	hit = _ground_below(lowest, up, size)
	var gap := (lowest - hit.point).dot(up) if hit != null else INF
	var slope := hit.normal.angle_to(up) if hit != null else 0.0
	# On a slope, a shape touches at its side, and its middle is off the ground.
	var touching := gap <= _hover_height + tolerance + _mover.radius() * (1.0 / cos(minf(slope, 1.3)) - 1.0)
	# A path over the crest of a hill slows its rise as a jump does, but it keeps its distance from the ground.
	var follows_ground := hit != null and absf(gap - _last_gap) < absf(_rise_speed) * delta * FOLLOWING_SHARE
	_last_gap = gap
	if follows_ground and _seconds_since_move == 0.0:
		_falling_moves = 0
	_has_met_ground = _has_met_ground or hit != null
	_touching_seconds = _touching_seconds + delta if touching else 0.0
	var is_steep := slope > _mover.steepest_floor() and (_knows_its_floor or _mover.is_rigid())
	slipping = is_steep and _touching_seconds > STALE_SECONDS and _rise_speed < -JUMP_SPEED
	if _knows_its_floor or is_steep:
		grounded = not is_steep and _touching_seconds > STALE_SECONDS and _level_seconds > 0.0
		return
	var may_hover := (hit != null or not _has_met_ground) and _mover.may_hover()
	if touching:
		# A jump is over only when the mover has stopped rising, and a fall when it is down.
		grounded = grounded or _is_new or (_rise_speed <= JUMP_SPEED and gap <= _hover_height + tolerance / 3.0)
		grounded = grounded or _falling_moves == 0 and _rise_speed <= JUMP_SPEED
	elif grounded:
		grounded = may_hover and _falling_moves < FALLING_MOVES
	else:
		grounded = may_hover and (_level_seconds >= HOVER_SECONDS or (hit == null and _has_stopped_falling(lowest, up)))
	if grounded and _level_seconds >= HOVER_SECONDS:
		_standing_place = lowest
	if grounded and hit != null and (_level_seconds >= HOVER_SECONDS or gap < _hover_height):
		_hover_height = maxf(gap, 0.0)


# With no collider to touch, a fall ends where the jump began, or when the next move of the fall does not come.
func _has_stopped_falling(lowest: Vector3, up: Vector3) -> bool:
	var is_back := absf((lowest - _standing_place).dot(up)) < TOUCHING_GAP / 3.0
	var is_overdue := _rise_speed < -JUMP_SPEED and _level_seconds > 1.5 * _move_interval
	return _rise_speed < 0.0 and _level_seconds > 0.0 and (is_back or is_overdue)


func _ground_below(lowest: Vector3, up: Vector3, size: float) -> Mover.Hit:
	var from := lowest + up * ABOVE * size
	var to := lowest - up * BELOW * size
	var middle := _mover.cast(from, to)
	if middle == null and grounded and _has_met_ground:
		var nudge := (_mover.sideways()[0] + _mover.sideways()[-1] * 0.3) * CRACK * size
		middle = _mover.cast(from + nudge, to + nudge)
	var touching := _hover_height + TOUCHING_GAP * size
	if _mover.radius() == 0.0 or (middle != null and (lowest - middle.point).dot(up) <= touching):
		return middle
	for direction: Vector3 in _mover.sideways():
		var aside := direction * _mover.radius() * LEDGE_SHARE
		var ledge := _mover.cast(from + aside, lowest + aside - up * touching)
		if ledge != null and ledge.normal.angle_to(up) <= _mover.steepest_floor():
			return ledge
	return middle


# The ground's own transform says how it moves, whether physics, a tween, a script or a parent moved it. But it may
# slide away under a mover that it does not carry, and a belt carries only what physics moves. So the velocity that
# is taken is the one that leaves the mover walking most nearly as it means to.
func _carrying_velocity(velocity: Vector3, up: Vector3, delta: float) -> Vector3:
	var transform := _mover.transform_of(hit)
	var had_collider := _last_hit != null and is_instance_valid(_last_hit.collider)
	var is_as_before := had_collider and _last_hit.collider == hit.collider
	var moved := Vector3.ZERO
	if is_as_before and _last_hit.part != hit.part:
		transform = _mover.transform_of(_last_hit)
	if is_as_before and transform != _last_transform and not is_zero_approx(transform.basis.determinant()):
		moved = (soles - _last_transform * (transform.affine_inverse() * soles)) / delta
	elif not is_as_before and _last_hit != null:
		moved = ground_velocity
	_last_transform = _mover.transform_of(hit)
	var carried := moved + _mover.belt_velocity(hit)
	var intended := _mover.intended_velocity()
	var unexplained := (velocity - intended).slide(up)
	# Godot carries a character twice if it is also a child of its platform.
	if _knows_its_floor and hit.collider is Node and (hit.collider as Node).is_ancestor_of(_mover.node):
		var twice := carried + moved.slide(up)
		if unexplained.distance_to(twice.slide(up)) < unexplained.distance_to(carried.slide(up)):
			carried = twice
	if intended.is_zero_approx() and not velocity.slide(up).is_zero_approx():
		return carried if _knows_its_floor or _mover.is_rigid() else moved
	return carried if (unexplained - carried.slide(up)).length() <= unexplained.length() else carried.project(up)
