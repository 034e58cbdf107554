extends VehicleBody3D
## An ordinary car, driven with the arrow keys. Its ThudBody gives it tyres, skids and landings.

const POWER: float = 2500.0
const STEERING: float = 0.5
const STEERING_SPEED: float = 2.5
const PARKING_BRAKE: float = 8.0


func _physics_process(delta: float) -> void:
	engine_force = POWER * Input.get_axis("ui_down", "ui_up")
	brake = PARKING_BRAKE if engine_force == 0.0 else 0.0
	steering = move_toward(steering, STEERING * Input.get_axis("ui_right", "ui_left"), STEERING_SPEED * delta)
	if engine_force != 0.0:
		sleeping = false
