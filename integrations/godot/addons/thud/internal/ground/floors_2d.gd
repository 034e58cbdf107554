extends RefCounted
## Finds the floor of a top-down game, which is drawn but has no collider: a tile, or a labelled sprite, polygon or
## area.

const Attached := preload("../attached.gd")
const Names := preload("names.gd")
const Plane2D := preload("../plane.gd")
const Tiles := preload("tiles.gd")

## The topmost layer that the last call of [method under] found.
var layer: String

var _names: Names
var _candidates: Dictionary[int, bool] = {}
var _tree: SceneTree


func _init(names: Names) -> void:
	_names = names


## Call it when the labels on a node have changed.
func note_labels(host: Node) -> void:
	if host is Polygon2D or host is Sprite2D or host is Control or host is Area2D:
		if Attached.with(host, Attached.LAYER) != null:
			_candidates[host.get_instance_id()] = true
		else:
			_candidates.erase(host.get_instance_id())


## Returns the topmost floor that says what it is made of. A tile that says nothing, such as a flower, lets the one
## below it speak. With no such floor it is the mover's parent, whose ancestors may have a label.
func under(mover: Node2D, point: Vector3) -> Node:
	if _tree == null:
		_tree = mover.get_tree()
		_tree.node_added.connect(_on_node_added)
		_tree.root.find_children("", "TileMapLayer", true, false).map(_on_node_added)
	var pixels := Plane2D.to_pixels(point)
	var floors: Array[CanvasItem] = []
	for id: int in _candidates.keys():
		var item := instance_from_id(id) as CanvasItem
		if item == null or not item.is_inside_tree():
			_candidates.erase(id)
		elif _is_below(item, mover) and _covers(item, item.get_global_transform().affine_inverse() * pixels):
			floors.append(item)
	floors.sort_custom(_is_drawn_over)
	layer = ""
	for item: CanvasItem in floors:
		if layer.is_empty():
			layer = _label_of(item, point, Attached.LAYER)
		if item.has_method(&"_thud_surface_at") or not _label_of(item, point, Attached.SURFACE).is_empty():
			return item
	var tile_layers := floors.filter(func(item: CanvasItem) -> bool: return item is TileMapLayer)
	for item: TileMapLayer in tile_layers:
		if not Tiles.new(item, _names).surface_at(point).is_empty():
			return item
	return tile_layers[-1] if not tile_layers.is_empty() else mover.get_parent()


func _label_of(item: CanvasItem, point: Vector3, field: StringName) -> String:
	var label := Tiles.new(item as TileMapLayer, _names).label_at(point, field) if item is TileMapLayer else ""
	return label if not label.is_empty() else Attached.label(item, field)


func _on_node_added(node: Node) -> void:
	if node is TileMapLayer:
		_candidates[node.get_instance_id()] = true


# A roof that is drawn over the character is not its floor, and nor is the character's own sprite.
static func _is_below(item: CanvasItem, mover: Node2D) -> bool:
	if item == mover or mover.is_ancestor_of(item) or item.get_world_2d() != mover.get_world_2d():
		return false
	return item is Area2D or (item.is_visible_in_tree() and _height_of(item) <= _height_of(mover))


static func _covers(item: CanvasItem, local: Vector2) -> bool:
	if item is TileMapLayer:
		var tiles := item as TileMapLayer
		return tiles.enabled and tiles.tile_set != null and tiles.get_cell_tile_data(tiles.local_to_map(local)) != null
	if item is Polygon2D:
		return Geometry2D.is_point_in_polygon(local - (item as Polygon2D).offset, (item as Polygon2D).polygon)
	if item is Sprite2D:
		return (item as Sprite2D).get_rect().has_point(local)
	if item is Control:
		return Rect2(Vector2.ZERO, (item as Control).size).has_point(local)
	var area := item as Area2D
	for shape_owner: int in area.get_shape_owners() if area != null else PackedInt32Array():
		for i: int in 0 if area.is_shape_owner_disabled(shape_owner) else area.shape_owner_get_shape_count(shape_owner):
			var dot := CircleShape2D.new()
			dot.radius = 0.01
			var shape := area.shape_owner_get_shape(shape_owner, i)
			if shape.collide(area.shape_owner_get_transform(shape_owner), dot, Transform2D(0.0, local)):
				return true
	return false


static func _is_drawn_over(a: CanvasItem, b: CanvasItem) -> bool:
	return _height_of(a) > _height_of(b) if _height_of(a) != _height_of(b) else a.is_greater_than(b)


static func _height_of(item: CanvasItem) -> int:
	var parent := item.get_parent() as CanvasItem
	return item.z_index + (_height_of(parent) if item.z_as_relative and parent != null else 0)
