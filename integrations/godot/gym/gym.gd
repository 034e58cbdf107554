extends Node3D
## The keys that change the whole gym.

@onready var _hurt: ColorRect = $Hurt


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_H:
			_hurt.visible = not _hurt.visible
			Thud.set_snapshot("low_health", 1.0 if _hurt.visible else 0.0)
		KEY_O:
			Thud.overlay = not Thud.overlay
		KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
