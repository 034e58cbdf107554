extends RefCounted
## Reports the wheels of a [VehicleBody3D]. They are ray casts, so they make no contacts.

## Godot's wheels never turn faster than the car moves, so full wheelspin is given this speed, in m/s.
const FULL_WHEELSPIN: float = 8.0
## Godot counts only this share of a forward force against a tyre's grip.
const FORWARD_SHARE: float = 0.5

var _vehicle: VehicleBody3D
var _thumps: bool
var _rolls: bool
var _query := PhysicsRayQueryParameters3D.new()
# Godot applies the suspension before any script runs, so a landing's speed is that of the step before.
var _last_velocity := Vector3.ZERO


func _init(vehicle: VehicleBody3D, thumps: bool, rolls: bool) -> void:
	_vehicle = vehicle
	_thumps = thumps
	_rolls = rolls
	_query.exclude = [vehicle.get_rid()]


## [param key_of] gives the key of a collider.
func report(engine: ThudEngine, key_of: Callable, delta: float) -> void:
	var wheels := _vehicle.get_children().filter(func(child: Node) -> bool: return child is VehicleWheel3D)
	if _vehicle.sleeping or _vehicle.freeze or not _vehicle.can_process():
		return
	var weight := _vehicle.mass * _vehicle.get_gravity().length() / maxi(wheels.size(), 1)
	for index: int in wheels.size():
		var wheel: VehicleWheel3D = wheels[index]
		if not wheel.is_in_contact():
			continue
		var hit := _ground_under(wheel)
		var state := _motion_of(wheel, hit.get("collider"), weight, delta)
		state.merge({"index": index, "position": wheel.get_contact_point(), "radius": wheel.wheel_radius})
		state["load"] = weight
		state.merge({"ground_object": key_of.call(hit.get("collider")), "ground_part": hit.get("shape", 0)})
		engine.report_wheel(_vehicle.get_instance_id(), state)
	_last_velocity = _vehicle.linear_velocity


# A wheel does not say which shape it is on, nor anything of a GridMap or CSG, so a short ray finds that again.
func _ground_under(wheel: VehicleWheel3D) -> Dictionary:
	var reach := wheel.get_contact_normal() * wheel.wheel_radius / 2.0
	_query.collision_mask = _vehicle.collision_mask
	_query.from = wheel.get_contact_point() + reach
	_query.to = wheel.get_contact_point() - reach
	return _vehicle.get_world_3d().direct_space_state.intersect_ray(_query)


func _motion_of(wheel: VehicleWheel3D, ground: Object, weight: float, delta: float) -> Dictionary:
	var point := wheel.get_contact_point()
	var normal := wheel.get_contact_normal()
	var velocity := _velocity_at(_vehicle, point)
	var over_ground := velocity - _velocity_at(ground as PhysicsBody3D, point)
	var axle := wheel.global_basis.x.slide(normal).normalized()
	var forward := absf(over_ground.dot(normal.cross(axle)))

	# This is the share of the engine's or the brake's force that the tyre cannot pass on. Godot's own figure is also
	# low whenever a bump takes the weight off a wheel, so the force is checked against the grip on level ground too.
	var driven := wheel.engine_force != 0.0
	var demand := FORWARD_SHARE * absf(wheel.engine_force if driven else wheel.brake / delta)
	var grip := weight * wheel.wheel_friction_slip
	var lost := minf(1.0 - wheel.get_skidinfo(), 1.0 - grip / demand) if demand > grip else 0.0

	var slip := Vector2(over_ground.dot(axle), lost * (FULL_WHEELSPIN if driven else forward)).length()
	var closing := -(over_ground - _vehicle.linear_velocity + _last_velocity).dot(normal)
	return {
		"velocity": velocity,
		"rolling_speed": forward * (1.0 if driven else 1.0 - lost) if _rolls else 0.0,
		"slip_speed": slip if _rolls else 0.0,
		"closing_speed": closing if _thumps else 0.0,
	}


static func _velocity_at(body: PhysicsBody3D, point: Vector3) -> Vector3:
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid()) if body != null else null
	return state.get_velocity_at_local_position(point - state.transform.origin) if state != null else Vector3.ZERO
