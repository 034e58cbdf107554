extends CharacterBody3D
## An ordinary first-person controller. Its only line for Thud is the stance.

const BALL := preload("../props/ball.tscn")
const CRATE := preload("../props/crate.tscn")
const WALK: float = 3.0
const SPRINT: float = 6.0
const SNEAK: float = 1.2
const JUMP: float = 4.5
const THROW: float = 8.0
const PUSH: float = 90.0

@onready var _camera: Camera3D = $Camera
@onready var _footsteps: ThudFootsteps = $ThudFootsteps


func _physics_process(delta: float) -> void:
	var sneaking := _held(KEY_C) > 0.0
	_footsteps.stance = ThudFootsteps.Stance.SNEAK if sneaking else ThudFootsteps.Stance.UPRIGHT
	_camera.position.y = move_toward(_camera.position.y, 1.2 if sneaking else 1.65, 3.0 * delta)

	var heading := basis * Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W)).normalized()
	var speed := SNEAK if sneaking else lerpf(WALK, SPRINT, _held(KEY_SHIFT))
	velocity = heading * speed + Vector3.UP * velocity.y + get_gravity() * delta
	if is_on_floor():
		velocity.y = JUMP * _held(KEY_SPACE)
	move_and_slide()
	for i: int in get_slide_collision_count():
		var prop := get_slide_collision(i).get_collider() as RigidBody3D
		if prop != null:
			prop.apply_central_force(heading * PUSH * prop.mass / 8.0)


func _unhandled_input(event: InputEvent) -> void:
	var captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var motion := event as InputEventMouseMotion
	var click := event as InputEventMouseButton
	if motion != null and captured:
		rotate_y(-0.003 * motion.screen_relative.x)
		_camera.rotation.x = clampf(_camera.rotation.x - 0.003 * motion.screen_relative.y, -1.5, 1.5)
	elif click != null and click.pressed and click.button_index <= MOUSE_BUTTON_RIGHT:
		if captured:
			throw((BALL if click.button_index == MOUSE_BUTTON_LEFT else CRATE).instantiate() as RigidBody3D)
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func throw(prop: RigidBody3D) -> void:
	var aim := -_camera.global_basis.z
	prop.position = _camera.global_position + aim
	prop.linear_velocity = aim * THROW
	add_sibling(prop)


static func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0
