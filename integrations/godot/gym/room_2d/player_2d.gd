extends CharacterBody2D
## An ordinary side-on controller, with no code for Thud.

const WALK: float = 240.0
const JUMP: float = 620.0
const PUSH: float = 5000.0


func _physics_process(delta: float) -> void:
	var heading := float(Input.is_physical_key_pressed(KEY_D)) - float(Input.is_physical_key_pressed(KEY_A))
	velocity = Vector2(heading * WALK, velocity.y) + get_gravity() * delta
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = -JUMP
	move_and_slide()
	for i: int in get_slide_collision_count():
		var prop := get_slide_collision(i).get_collider() as RigidBody2D
		if prop != null:
			prop.apply_central_force(Vector2(heading * PUSH, 0.0))
