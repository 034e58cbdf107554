extends RefCounted
## Finds which item of a [GridMap] is at a point, and what it is made of. An item may be far thinner or wider than its
## cell, so the items' collision shapes decide, and not the cell that the point is in.

const Meshes := preload("meshes.gd")
const Names := preload("names.gd")
const Shapes := preload("../shapes.gd")

## A point that is this close to a shape's box, in metres, ends the search.
const ON_THE_FACE: float = 0.005
## A ramp's face is deep inside its box, so depth inside a box counts for only this share of distance outside one.
const INSIDE_SHARE: float = 0.1
## An item is found up to this many cells from its own.
const MOST_CELLS: int = 10

var _grid: GridMap
var _names: Names
var _boxes: Dictionary[int, Array] = {}
# The cells around a point in which an item may stand that reaches it, with the nearest first.
var _offsets: Array[Vector3i] = []


func _init(grid: GridMap, names: Names) -> void:
	_grid = grid
	_names = names
	var reach := 0.0
	for item: int in grid.mesh_library.get_item_list():
		var shapes := grid.mesh_library.get_item_shapes(item)
		_boxes[item] = []
		for i: int in range(0, shapes.size(), 2):
			var box: AABB = shapes[i + 1] * Shapes.bounds(shapes[i])
			_boxes[item].append(box)
			var farthest := box.position.abs().max(box.end.abs())
			reach = maxf(reach, farthest[farthest.max_axis_index()] * grid.cell_scale)
	var cells := Vector3i((Vector3.ONE * reach / grid.cell_size).ceil()).clampi(1, MOST_CELLS)
	for x: int in range(-cells.x, cells.x + 1):
		for y: int in range(-cells.y, cells.y + 1):
			for z: int in range(-cells.z, cells.z + 1):
				_offsets.append(Vector3i(x, y, z))
	_offsets.sort_custom(func(a: Vector3i, b: Vector3i) -> bool: return a.length_squared() < b.length_squared())


## Returns the surest of the item's name, the grid's physics material and the item's material at that point.
func name_at(point: Vector3) -> String:
	var cell: Variant = _cell_at(_grid.to_local(point))
	if cell == null:
		return ""
	var item := _grid.get_cell_item(cell)
	var library := _grid.mesh_library
	var names: PackedStringArray = [_names.of_tile(library.get_item_name(item)), _names.of(_grid.physics_material)]
	var mesh := library.get_item_mesh(item)
	if mesh != null and mesh.get_surface_count() > 0:
		var placed := _grid.global_transform * _transform_of(cell) * library.get_item_mesh_transform(item)
		var hit := Meshes.hit_on(mesh, placed, point) if mesh.get_surface_count() > 1 else null
		for i: int in [hit.surface_index] if hit != null else range(mesh.get_surface_count()):
			names.append(_names.of(mesh.surface_get_material(i), Names.Use.MATERIAL, true))
	return _names.best_of(names)


# Returns null if there is no item near the point.
func _cell_at(local: Vector3) -> Variant:
	var centre := _grid.local_to_map(local)
	var best: Variant = null
	var nearest := Meshes.REACH
	for offset: Vector3i in _offsets:
		var item := _grid.get_cell_item(centre + offset)
		if not _boxes.has(item):
			continue
		var in_item := _transform_of(centre + offset).affine_inverse() * local
		for box: AABB in _boxes[item]:
			var distance := _distance_to_faces(box, in_item) * _grid.cell_scale
			if distance < nearest:
				nearest = distance
				best = centre + offset
		if nearest < ON_THE_FACE:
			break
	return best


func _transform_of(cell: Vector3i) -> Transform3D:
	return Transform3D(_grid.get_cell_item_basis(cell) * _grid.cell_scale, _grid.map_to_local(cell))


static func _distance_to_faces(box: AABB, point: Vector3) -> float:
	var beyond := (point - box.get_center()).abs() - box.size / 2.0
	var depth := -beyond[beyond.max_axis_index()]
	return depth * INSIDE_SHARE if depth > 0.0 else beyond.maxf(0.0).length()
