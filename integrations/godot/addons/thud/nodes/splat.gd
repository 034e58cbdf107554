@tool
class_name ThudSplat
extends Node3D
## Names the ground of the body above it by a splat texture, which is centred on this node and lies
## along the world's X and Z.

const Editing := preload("../internal/editing.gd")

## Each channel is the weight of one surface. After painting it, call [method ThudWorld.refresh].
@export var texture: Texture2D:
	set(value):
		texture = value
		Editing.changed(self)
@export var size := Vector2(16.0, 16.0)
@export var red: String = ""
@export var green: String = ""
@export var blue: String = ""
## Leave it empty unless the texture's alpha is painted.
@export var alpha: String = ""
## Feet sound the two strongest surfaces, instead of the strongest.
@export var blend: bool = false


func _enter_tree() -> void:
	Editing.changed(self)


func _exit_tree() -> void:
	Editing.changed(self)


func _as_terrain() -> Dictionary:
	var image := texture.get_image().duplicate() as Image
	image.decompress()
	image.clear_mipmaps()
	var layers: PackedStringArray = [red, green, blue, alpha]
	while layers.size() > 1 and layers[-1].is_empty():
		layers.remove_at(layers.size() - 1)
	var formats: Array[Image.Format] = [Image.FORMAT_R8, Image.FORMAT_RG8, Image.FORMAT_RGB8, Image.FORMAT_RGBA8]
	image.convert(formats[layers.size() - 1])
	return {
		"origin": global_position - Vector3(size.x, 0.0, size.y) / 2.0,
		"width": size.x,
		"depth": size.y,
		"columns": image.get_width(),
		"rows": image.get_height(),
		"layers": layers,
		"weights": image.get_data(),
		"blend": blend,
	}


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["red", "green", "blue", "alpha"], Editing.surfaces)


func _get_configuration_warnings() -> PackedStringArray:
	return Editing.warnings(
		{
			"Give it a texture.": texture == null,
			"Put it under the terrain's body.": get_parent() is not Node3D,
		},
		[red, green, blue, alpha]
	)
