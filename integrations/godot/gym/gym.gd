extends Node3D
## The keys that change the whole gym.

@onready var _hurt: ColorRect = $Hurt
@onready var _eyes: Camera3D = $Player/Camera
@onready var _car_camera: Camera3D = $Road/Car/Camera


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_H:
			_hurt.visible = not _hurt.visible
			Thud.set_snapshot("low_health", 1.0 if _hurt.visible else 0.0)
		KEY_O:
			Thud.overlay = not Thud.overlay
		KEY_R:
			get_tree().call_group("droppers", "drop")
		KEY_V:
			(_car_camera if _eyes.current else _eyes).make_current()
		KEY_TAB:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
			Thud.set_snapshot("low_health", 0.0)
			get_tree().change_scene_to_file("res://room_2d/room_2d.tscn")
		KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
