@tool
class_name ThudSurface
extends Node
## Names what its parent is made of, in 2D or 3D: a body, a collision shape, a mesh, a CSG brush, a sprite, or a whole
## branch of the scene.

const Attached := preload("../internal/attached.gd")
const Editing := preload("../internal/editing.gd")
## A label needs one of these at or below its parent, or it has nothing to describe.
const DESCRIBED: PackedStringArray = [
	"CollisionObject3D", "MeshInstance3D", "CSGShape3D", "GridMap", "Terrain3D", "CollisionObject2D",
	"TileMapLayer", "TileMap", "Sprite2D", "AnimatedSprite2D", "Polygon2D", "ColorRect", "TextureRect"
]
const SHAPES: PackedStringArray = ["CollisionShape3D", "CollisionPolygon3D", "CollisionShape2D", "CollisionPolygon2D"]

@export var surface: String = "":
	set(value):
		surface = value
		Attached.changed(self)
## A surface that sounds on top for feet, such as leaves.
@export var layer: String = "":
	set(value):
		layer = value
		Attached.changed(self)


func _enter_tree() -> void:
	Attached.add(self, get_parent())


func _exit_tree() -> void:
	Attached.remove(self)


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["surface", "layer"], Editing.surfaces)


func _get_configuration_warnings() -> PackedStringArray:
	var host := get_parent()
	if host == null:
		return []
	var is_shape := Array(SHAPES).any(host.is_class)
	var owner_of_shape := host.get_parent() if is_shape else host
	var in_area := owner_of_shape is Area3D or owner_of_shape is ThudVolume2D or (is_shape and owner_of_shape is Area2D)
	var has_owner := owner_of_shape is CollisionObject3D or owner_of_shape is CollisionObject2D
	# A script may build the ground when the game starts.
	var is_empty := not has_owner if is_shape else host.get_script() == null and not _holds_ground(host)
	var is_on_area := in_area and not _holds_body(host)
	var is_hidden := not surface.is_empty() and Attached.label(host, Attached.SURFACE) != surface and is_inside_tree()
	return Editing.warnings(
		{
			"Choose a surface.": surface.is_empty() and layer.is_empty(),
			"Nothing here can be touched. Put it under a body, a shape, a mesh, or a node above them.": is_empty,
			"Nothing stands on an area. Use a ThudVolume, and choose the surface there.": is_on_area,
			"Another ThudSurface under the same node comes first.": is_hidden,
		},
		[surface, layer]
	)


static func _holds_ground(node: Node) -> bool:
	return Array(DESCRIBED).any(node.is_class) or node.get_children().any(_holds_ground)


static func _holds_body(node: Node) -> bool:
	return node is PhysicsBody3D or node is PhysicsBody2D or node.get_children().any(_holds_body)
