@tool
class_name ThudSurface
extends Node
## Names what its parent is made of: a body, one collision shape, or a whole branch of the scene.

const Editing := preload("../internal/editing.gd")

@export var surface: String = "":
	set(value):
		surface = value
		Editing.changed(self)
## A surface that sounds on top for feet, such as leaves.
@export var layer: String = "":
	set(value):
		layer = value
		Editing.changed(self)


func _enter_tree() -> void:
	Editing.changed(self)


func _exit_tree() -> void:
	Editing.changed(self)


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["surface", "layer"], Editing.surfaces)


func _get_configuration_warnings() -> PackedStringArray:
	return Editing.warnings(
		{
			"Choose a surface.": surface.is_empty() and layer.is_empty(),
			"Put it under a body, a shape, or a 3D node above them.": get_parent() is not Node3D,
		},
		[surface, layer]
	)
