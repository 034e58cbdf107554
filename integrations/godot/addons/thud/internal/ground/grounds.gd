extends RefCounted
## Finds what a collider is made of, from the scene around it. The order is that of docs/godot-nodes.md: labels on its
## parts, then labels on it and above it, and then the names of materials.

const Attached := preload("../attached.gd")
const Grid := preload("grid.gd")
const Ground := preload("ground.gd")
const Meshes := preload("meshes.gd")
const Names := preload("names.gd")
const Plane2D := preload("../plane.gd")
const TerrainAddOn := preload("terrain_3d.gd")
const Tiles := preload("tiles.gd")

const PROVIDER := &"_thud_surface_at"
## A mesh beside a body is looked for under this many of the body's ancestors.
const GENERATIONS: int = 2
## A labelled mesh, such as a rug, wins over another that is up to this many metres nearer to the point.
const LABEL_ADVANTAGE: float = 0.05

var names: Names

# The meshes under each labelled node that has no collider above or below it.
var _overlays: Dictionary[int, Meshes] = {}
# The meshes under each ancestor of a body that has none of its own. All of the siblings share one list.
var _neighbours: Dictionary[int, Meshes] = {}


func _init(engine: ThudEngine) -> void:
	names = Names.new(engine)


## [param moves] is for a rigid body, which sounds as one material wherever it is hit.
func of(collider: Node, moves: bool) -> Ground:
	var ground := Ground.new()
	var meshes := _meshes_of(collider)
	ground.description["layer"] = Attached.inherited_label(collider, Attached.LAYER)
	_read_shapes(collider, ground)
	if collider is Node3D and not moves and not _overlays.is_empty():
		ground.add_source(_label_of_overlay.bind(Attached.SURFACE), "a mesh's label")
		ground.layer_sources.append(_label_of_overlay.bind(Attached.LAYER))
	var tiles := _tiles_of(collider)
	for layer: Tiles in tiles:
		ground.add_source(_label_of_tile.bind(layer, Attached.SURFACE), "tile data")
		ground.layer_sources.append(_label_of_tile.bind(layer, Attached.LAYER))
	if _read_children(collider, meshes, moves, ground):
		return ground
	var node := collider
	while node != null:
		if _read_node(node, collider is CanvasItem, ground):
			return ground
		node = node.get_parent()
	for layer: Tiles in tiles:
		ground.add_source(_surface_of_tile.bind(layer), "tile")
	_read_materials(collider, meshes, moves, ground)
	return ground


## Call it when the labels on a node have changed, or it has gone. Returns true if the colliders that are already
## described do not yet know that there are labelled meshes to look at.
func note_labels(host_id: int) -> bool:
	var had_none := _overlays.is_empty()
	_overlays.erase(host_id)
	var host := instance_from_id(host_id) as Node3D
	if host == null or not host.is_inside_tree() or Attached.with(host, Attached.LAYER) == null:
		return false
	var above: Node = host
	while above != null and not Meshes.is_collider(above):
		above = above.get_parent()
	if above != null or _holds_collider(host):
		return false
	# A brush's faces are in the mesh of its tree's root.
	while host is CSGShape3D and not (host as CSGShape3D).is_root_shape():
		host = host.get_parent()
	_overlays[host_id] = Meshes.new(host)
	return had_none


## Call it when the game has changed meshes.
func forget_neighbours() -> void:
	_neighbours.clear()


func _read_shapes(collider: Node, ground: Ground) -> void:
	if collider is not CollisionObject3D and collider is not CollisionObject2D:
		return
	var tags: PackedStringArray = []
	for shape_owner: int in collider.call(&"get_shape_owners"):
		var node := collider.call(&"shape_owner_get_owner", shape_owner) as Node
		if node == null or node == collider:
			continue
		_read_splat(node, ground)
		var tag := Attached.label(node, Attached.SURFACE)
		var layer := Attached.label(node, Attached.LAYER)
		if tag.is_empty() and layer.is_empty():
			continue
		for shape: int in collider.call(&"shape_owner_get_shape_count", shape_owner):
			var index: int = collider.call(&"shape_owner_get_shape_index", shape_owner, shape)
			tags.resize(maxi(tags.size(), index + 1))
			tags[index] = tag
			if not layer.is_empty():
				ground.part_layers[index] = layer
	ground.description["part_tags"] = tags


# Reads the labels on a body's meshes, brushes or sprites. Returns true if they decide its surface everywhere.
func _read_children(collider: Node, meshes: Meshes, moves: bool, ground: Ground) -> bool:
	var pieces: Array[Node] = []
	for mesh: GeometryInstance3D in meshes.nodes():
		if not mesh.is_ancestor_of(collider):
			pieces.append_array(Meshes.pieces_of(mesh))
	if collider is CollisionObject2D:
		pieces = _drawings_of(collider)
	pieces.erase(collider)
	for piece: Node in pieces:
		_read_splat(piece, ground)
	var is_whole := moves or collider is not Node3D
	for field: StringName in [Attached.LAYER, Attached.SURFACE]:
		var labels := pieces.map(Attached.inherited_label.bind(field, collider))
		var given := labels.filter(func(label: String) -> bool: return not label.is_empty())
		if given.is_empty():
			continue
		var is_only := Attached.label(collider, field).is_empty() and collider is not CSGPrimitive3D
		if is_only and (is_whole or labels.count(given[0]) == labels.size()):
			if field == Attached.SURFACE:
				ground.end_with_tag(given[0])
				return true
			ground.description["layer"] = given[0]
		elif not is_whole and field == Attached.SURFACE:
			ground.add_source(_label_of_mesh.bind(meshes, field, collider), "a mesh's label")
		elif not is_whole:
			ground.layer_sources.append(_label_of_mesh.bind(meshes, field, collider))
	return false


# Reads the collider or one of its ancestors. Returns true if it has a tag, since nothing further is then needed.
func _read_node(node: Node, is_2d: bool, ground: Ground) -> bool:
	_read_splat(node, ground)
	if node.has_method(PROVIDER):
		ground.add_source(_ask_script.bind(node, is_2d), "the script of %s" % node.name)
	var tag := Attached.label(node, Attached.SURFACE)
	if not tag.is_empty():
		ground.end_with_tag(tag)
	elif TerrainAddOn.is_terrain(node):
		ground.add_source(TerrainAddOn.surface_at.bind(node, names), "Terrain3D")
	return not tag.is_empty()


func _read_splat(host: Node, ground: Ground) -> void:
	var splat := Attached.with(host, &"blend")
	if splat == null:
		return
	splat.call(&"_read_texture")
	if ground.splat == null:
		ground.splat = splat
	ground.add_source(_layer_of_splat.bind(splat.get_instance_id()), "terrain")


func _read_materials(collider: Node, meshes: Meshes, moves: bool, ground: Ground) -> void:
	var physics := names.of(collider.get(&"physics_material" if collider is GridMap else &"physics_material_override"))
	ground.description["material"] = physics
	ground.why = "physics material"
	if collider is GridMap and (collider as GridMap).mesh_library != null:
		var grid := Grid.new(collider as GridMap, names)
		ground.add_source(_surface_of_item.bind(grid), "GridMap item")
	if collider is GridMap or names.doubt(physics) == Names.PLAINLY_STATED:
		return
	var materials := _materials_of(collider, meshes)
	var best := names.best_of(PackedStringArray([physics]) + materials)
	var differ := Array(materials).map(names.surface_of).count(names.surface_of(best)) < materials.size()
	if collider is Node3D and not moves and materials.is_empty():
		ground.add_source(_surface_of_neighbour.bind(collider, physics), "the material of a mesh beside it")
	elif collider is Node3D and not moves and differ:
		ground.add_source(_surface_of_mesh.bind(meshes, physics, best), "mesh material")
		var unknown := Array(materials).filter(func(text: String) -> bool: return names.surface_of(text).is_empty())
		ground.description["material"] = names.best_of([physics] + unknown)
	elif best != physics:
		ground.description["material"] = best
		ground.why = "mesh material"


# Returns the name of every material on a collider, with those of its largest mesh first.
func _materials_of(collider: Node, meshes: Meshes) -> PackedStringArray:
	var materials: PackedStringArray = []
	for drawing: Node in _drawings_of(collider) if collider is CollisionObject2D else []:
		materials.append(names.of(drawing.get(&"texture")))
	var nodes := meshes.nodes()
	nodes.sort_custom(func(a: GeometryInstance3D, b: GeometryInstance3D) -> bool: return _size_of(a) > _size_of(b))
	for node: GeometryInstance3D in nodes:
		var mesh := Meshes.mesh_of(node)
		for i: int in mesh.get_surface_count() if mesh != null else 0:
			materials.append(names.of(Meshes.material_of(node, i)))
		for brush: GeometryInstance3D in Meshes.pieces_of(node) if mesh == null else []:
			materials.append(names.of(node.material_override if node.material_override else brush.get(&"material")))
	return materials


# An imported scene puts the body under its mesh, and a hand-made one puts the mesh under its body. A ragdoll's mesh
# is under its skeleton.
func _meshes_of(collider: Node) -> Meshes:
	var meshes := Meshes.new(collider if collider is Node3D else null)
	var parent := collider.get_parent()
	if collider is PhysicsBody3D and parent is MeshInstance3D:
		meshes.add(parent as MeshInstance3D)
	elif collider is PhysicalBone3D:
		for child: Node in (parent if parent is Skeleton3D else parent.get_parent()).get_children():
			if child is MeshInstance3D:
				meshes.add(child as MeshInstance3D)
	return meshes


# A TileMap keeps its layers as internal children.
func _tiles_of(collider: Node) -> Array[Tiles]:
	var tiles: Array[Tiles] = []
	for node: Node in collider.get_children(true) if collider is TileMap else [collider]:
		if node is TileMapLayer:
			tiles.push_front(Tiles.new(node as TileMapLayer, names))
	return tiles


# A Callable keeps its bound arguments alive, but not its own object, so each source is an argument of one of these.
func _surface_of_tile(point: Vector3, tiles: Tiles) -> String:
	return tiles.surface_at(point)


func _surface_of_item(point: Vector3, grid: Grid) -> String:
	var text := grid.name_at(point)
	# The engine warns once of a name that it does not know, and then goes on to the default.
	return text if names.surface_of(text).is_empty() else names.surface_of(text)


func _label_of_tile(point: Vector3, tiles: Tiles, field: StringName) -> String:
	return tiles.label_at(point, field)


func _label_of_mesh(point: Vector3, meshes: Meshes, field: StringName, limit: Node) -> String:
	var hits := meshes.at(point)
	for hit: Meshes.Hit in hits:
		var label := "" if hit.node.is_ancestor_of(limit) else Attached.inherited_label(hit.node, field, limit)
		if not label.is_empty() and hit.distance <= hits[0].distance + LABEL_ADVANTAGE:
			return label
	return ""


func _label_of_overlay(point: Vector3, field: StringName) -> String:
	var label := ""
	var nearest := INF
	for host_id: int in _overlays:
		var host := instance_from_id(host_id) as Node
		if host == null or Attached.label(host, field).is_empty():
			continue
		for hit: Meshes.Hit in _overlays[host_id].at(point):
			if hit.distance < nearest and (hit.node == host or host.is_ancestor_of(hit.node)):
				nearest = hit.distance
				label = Attached.inherited_label(hit.node, field)
	return label


func _surface_of_mesh(point: Vector3, meshes: Meshes, physics: String, commonest: String) -> String:
	var hits := meshes.at(point)
	return names.surface_of(names.best_of([physics, names.of(hits[0].material)]) if hits else commonest)


func _surface_of_neighbour(point: Vector3, collider: Node, physics: String) -> String:
	var above := collider
	for generation: int in GENERATIONS:
		above = above.get_parent()
		if above == null:
			break
		for hit: Meshes.Hit in _neighbours_under(above).at(point):
			var label := Attached.inherited_label(hit.node, Attached.SURFACE, above)
			var material := names.best_of([physics, names.of(hit.material)])
			var surface := names.surface_of(material) if label.is_empty() else label
			if not surface.is_empty():
				return surface
	return ""


func _neighbours_under(node: Node) -> Meshes:
	var id := node.get_instance_id()
	if not _neighbours.has(id):
		if not node.tree_exiting.is_connected(_forget_neighbours_under):
			node.tree_exiting.connect(_forget_neighbours_under.bind(id), CONNECT_ONE_SHOT)
		_neighbours[id] = Meshes.new(node)
		_neighbours[id].watch()
	return _neighbours[id]


func _forget_neighbours_under(id: int) -> void:
	_neighbours.erase(id)


func _layer_of_splat(point: Vector3, splat_id: int) -> String:
	var splat := instance_from_id(splat_id)
	var mix: Array = splat.call(&"_mix_at", point) if splat != null else []
	return names.surface_of(mix[0], Names.Use.TERRAIN_LAYER) if mix else ""


func _ask_script(point: Vector3, node: Node, is_2d: bool) -> String:
	var answer: Variant = node.call(PROVIDER, Plane2D.to_pixels(point)) if is_2d else node.call(PROVIDER, point)
	return str(answer) if answer is String or answer is StringName else ""


static func _drawings_of(node: Node) -> Array[Node]:
	var found: Array[Node] = []
	for child: Node in node.get_children():
		if child is CanvasItem and child is not CollisionObject2D:
			if child is not CollisionShape2D and child is not CollisionPolygon2D:
				found.append(child)
			found.append_array(_drawings_of(child))
	return found


static func _holds_collider(node: Node) -> bool:
	return Meshes.is_collider(node) or TerrainAddOn.is_terrain(node) or node.get_children().any(_holds_collider)


static func _size_of(node: GeometryInstance3D) -> float:
	return (node.global_basis.get_scale() * node.get_aabb().size).length()
