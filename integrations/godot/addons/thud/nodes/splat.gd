@tool
class_name ThudSplat
extends Node3D
## Names the ground of the body above it by a splat texture. The texture is centred on this node and lies along its X
## and Z, so it moves and turns with the terrain.

const Attached := preload("../internal/attached.gd")
const Editing := preload("../internal/editing.gd")

## Each channel is the weight of one surface. After painting it, call [method ThudWorld.refresh].
@export var texture: Texture2D:
	set(value):
		texture = value
		Attached.changed(self)
## The width and depth that the texture covers, in metres.
@export var size := Vector2(16.0, 16.0)
@export var red: String = ""
@export var green: String = ""
@export var blue: String = ""
## Leave it empty unless the texture's alpha is painted.
@export var alpha: String = ""
## Feet sound the two strongest surfaces together, instead of only the strongest.
@export var blend: bool = false

var _image: Image


func _enter_tree() -> void:
	Attached.add(self, get_parent())


func _exit_tree() -> void:
	Attached.remove(self)


# Has the texture read again when it is next needed. One splat map may speak for many bodies.
func _read_texture() -> void:
	_image = null


# Returns the strongest layer at a point, and then the second and its share if there is one. It is empty off the map.
func _mix_at(point: Vector3) -> Array:
	if texture == null or not is_inside_tree():
		return []
	if _image == null and texture.get_image() != null:
		_image = texture.get_image().duplicate()
		_image.decompress()
	var local := point * global_transform.orthonormalized()
	var place := Vector2(local.x, local.z) / size + Vector2(0.5, 0.5)
	if _image == null or not Rect2(0.0, 0.0, 1.0, 1.0).grow(0.001).has_point(place):
		return []
	var pixel := Vector2i(place * Vector2(_image.get_size())).clamp(Vector2i.ZERO, _image.get_size() - Vector2i.ONE)
	var colour := _image.get_pixelv(pixel)
	var layers: PackedStringArray = [red, green, blue, alpha]
	var weights: Dictionary[String, float] = {}
	for channel: int in layers.size():
		if not layers[channel].is_empty() and colour[channel] > 0.0:
			weights[layers[channel]] = weights.get(layers[channel], 0.0) + colour[channel]
	var ranked: Array[String] = weights.keys()
	ranked.sort_custom(func(a: String, b: String) -> bool: return weights[a] > weights[b])
	if ranked.size() < 2:
		return ranked
	return [ranked[0], ranked[1], weights[ranked[1]] / (weights[ranked[0]] + weights[ranked[1]])]


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["red", "green", "blue", "alpha"], Editing.surfaces)


func _get_configuration_warnings() -> PackedStringArray:
	return Editing.warnings(
		{
			"Give it a texture.": texture == null,
			"Choose a surface for each colour that is painted.": (red + green + blue + alpha).is_empty(),
			"Put it under the terrain's body.": get_parent() is not Node3D,
		},
		[red, green, blue, alpha]
	)
