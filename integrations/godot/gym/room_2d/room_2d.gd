extends Node2D
## A side-on room. Its tiles name their surfaces in the custom data layer [code]thud_surface[/code].

const CRATE := preload("crate_2d.tscn")


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and (event as InputEventMouseButton).button_index == MOUSE_BUTTON_LEFT:
		drop_crate(get_local_mouse_position())
	elif event is InputEventKey:
		match (event as InputEventKey).physical_keycode:
			KEY_O:
				Thud.overlay = not Thud.overlay
			KEY_TAB:
				get_tree().change_scene_to_file("res://gym.tscn")


func drop_crate(place: Vector2) -> void:
	var crate := CRATE.instantiate() as RigidBody2D
	crate.position = place
	add_child(crate, true)
