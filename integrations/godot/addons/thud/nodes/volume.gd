@tool
class_name ThudVolume
extends Area3D
## Water, snow or a rug. It fills the box around each of its shapes, along the world's axes. Where
## volumes overlap, the one with the highest [member Area3D.priority] wins.

const Editing := preload("../internal/editing.gd")

@export var surface: String = "water":
	set(value):
		surface = value
		update_configuration_warnings()
		refresh()
## It sounds on top of the ground, instead of replacing it.
@export var is_layer: bool = false:
	set(value):
		is_layer = value
		refresh()

var _keys: PackedInt64Array = []


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE, NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_CHILD_ORDER_CHANGED:
			refresh()
		NOTIFICATION_EXIT_TREE:
			_remove()


## Call it after changing a shape. Moving the volume itself is noticed.
func refresh() -> void:
	_remove()
	if ThudWorld.current == null or not is_inside_tree():
		return
	for child: Node in get_children():
		var shape := child as CollisionShape3D
		if shape == null or shape.shape == null or shape.disabled:
			continue
		var box := global_transform * shape.transform * shape.shape.get_debug_mesh().get_aabb()
		var volume := {"surface": surface, "min": box.position, "max": box.end}
		volume.merge({"priority": priority, "layer": is_layer})
		ThudWorld.current._engine.set_volume(shape.get_instance_id(), volume)
		_keys.append(shape.get_instance_id())


func _remove() -> void:
	if ThudWorld.current != null:
		for key: int in _keys:
			ThudWorld.current._engine.remove_volume(key)
	_keys.clear()


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["surface"], Editing.surfaces)


func _get_configuration_warnings() -> PackedStringArray:
	return Editing.warnings({"Choose a surface.": surface.is_empty()}, [surface])
