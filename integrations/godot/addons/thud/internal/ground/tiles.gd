extends RefCounted
## Finds which tile of a [TileMapLayer] is at a point, and what it is made of.

const Names := preload("names.gd")
const Plane2D := preload("../plane.gd")

## A contact is on a tile's edge, so the tile is looked for this many pixels away, and below the point first.
const REACH: float = 2.0
const AROUND: Array[Vector2] = [
	Vector2.DOWN, Vector2.ZERO, Vector2.UP, Vector2.LEFT, Vector2.RIGHT, Vector2(-1, 1), Vector2(1, 1)
]
## Games that already have footsteps keep the ground's name in custom data with one of these words in its name.
const DATA_WORDS: PackedStringArray = ["surface", "material", "terrain", "ground", "floor", "step", "sound", "type"]

var _layer: TileMapLayer
var _names: Names


func _init(layer: TileMapLayer, names: Names) -> void:
	_layer = layer
	_names = names


## Returns the tile's custom data [code]thud_surface[/code] or [code]thud_layer[/code].
func label_at(point: Vector3, field: StringName) -> String:
	var cell: Variant = _cell_at(point)
	var tile := _layer.get_cell_tile_data(cell) if cell != null else null
	var title := "thud_" + field
	return str(tile.get_custom_data(title)) if tile != null and tile.has_custom_data(title) else ""


## Returns the surface that is most surely named by the tile's other custom data, its terrain, its physics material
## or its atlas.
func surface_at(point: Vector3) -> String:
	var cell: Variant = _cell_at(point)
	if cell == null:
		return ""
	var tile := _layer.get_cell_tile_data(cell)
	var tiles := _layer.tile_set
	var names: PackedStringArray = []
	for i: int in tiles.get_custom_data_layers_count():
		var value: Variant = tile.get_custom_data_by_layer_id(i)
		var title := tiles.get_custom_data_layer_name(i)
		if (value is String or value is StringName) and Array(DATA_WORDS).any(title.containsn):
			names.append(value)
	if tile.terrain_set >= 0 and tile.terrain >= 0:
		names.append(tiles.get_terrain_name(tile.terrain_set, tile.terrain))
	for i: int in tiles.get_physics_layers_count():
		if tile.get_collision_polygons_count(i) > 0:
			names.append(_names.of(tiles.get_physics_layer_physics_material(i)))
	names.append(_names.of(tiles.get_source(_layer.get_cell_source_id(cell)), Names.Use.MATERIAL, true))
	return _names.surface_of(_names.best_of(names))


# Returns null if there is no tile there. Seen from the side, a solid tile comes before the grass that is drawn on it.
func _cell_at(point: Vector3) -> Variant:
	if not is_instance_valid(_layer) or _layer.tile_set == null:
		return null
	var local := _layer.to_local(Plane2D.to_pixels(point))
	var own := _layer.local_to_map(local)
	if Plane2D.is_top_down and _layer.get_cell_tile_data(own) != null:
		return own
	# A tile's shape may stand out of its cell, so the search goes on to the cells around.
	for reach: Vector2 in [Vector2.ONE * REACH, Vector2(_layer.tile_set.tile_size)]:
		for direction: Vector2 in AROUND:
			var cell := _layer.local_to_map(local + direction * reach)
			if _is_solid(_layer.get_cell_tile_data(cell)):
				return cell
	return null


func _is_solid(tile: TileData) -> bool:
	for i: int in _layer.tile_set.get_physics_layers_count() if tile != null else 0:
		if tile.get_collision_polygons_count(i) > 0:
			return true
	return false
