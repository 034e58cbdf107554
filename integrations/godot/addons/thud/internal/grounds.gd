extends RefCounted
## Finds what a collider is made of, from the scene around it.

const META := &"thud_surface"
const PROVIDER := &"_thud_surface_at"
## How far from a collider's point its mesh or its cell may be.
const REACH: float = 0.25
const AXES: Array[Vector3] = [Vector3.DOWN, Vector3.LEFT, Vector3.FORWARD]

var _engine: ThudEngine


class Ground:
	var description: Dictionary = {}
	var has_terrain: bool = false
	var terrain: Dictionary = {}
	## Takes a point, where the collider is not the same all over.
	var surface_at := Callable()
	var why: String = ""


func _init(engine: ThudEngine) -> void:
	_engine = engine


func of(collider: Node3D) -> Ground:
	var ground := Ground.new()
	ground.description["part_tags"] = _part_tags(collider)
	# The nearest that says anything decides, so that a level's tag does not hide its terrain.
	var node: Node = collider
	while node != null and not _read_node(node, ground):
		node = node.get_parent()
	if node == null:
		_read_materials(collider, ground)
	return ground


func _read_node(node: Node, ground: Ground) -> bool:
	for child: Node in node.get_children():
		if child is ThudSurface and not ground.description.has("layer"):
			ground.description["layer"] = (child as ThudSurface).layer
	for child: Node in node.get_children():
		if child is ThudSplat and (child as ThudSplat).texture != null:
			ground.has_terrain = true
			ground.terrain = (child as ThudSplat)._as_terrain()
			return true
	if node.has_method(PROVIDER):
		ground.surface_at = Callable(node, PROVIDER)
		ground.why = "the script of %s" % node.name
		return true
	var tag := _tag_of(node)
	ground.description["tag"] = tag
	return not tag.is_empty()


func _read_materials(collider: Node3D, ground: Ground) -> void:
	if collider is GridMap:
		ground.surface_at = _in_grid.bind(collider, _item_surfaces((collider as GridMap).mesh_library))
		ground.why = "GridMap item"
		return
	var physics_material: Resource = collider.get(&"physics_material_override")
	var material := _name_of(physics_material)
	ground.description["material"] = material
	ground.why = "physics material"
	if not _is_known(material):
		_read_meshes(collider, ground)


func _read_meshes(collider: Node3D, ground: Ground) -> void:
	var meshes := _meshes_of(collider)
	var materials: Array[String] = []
	var surfaces: Dictionary[String, bool] = {}
	for mesh: Dictionary in meshes:
		for material: String in mesh["materials"]:
			materials.append(material)
			surfaces[_engine.surface_of_material(material)] = true
	if surfaces.size() > 1 and collider is not RigidBody3D:
		ground.surface_at = _on_meshes.bind(meshes)
	materials.push_front(ground.description["material"])
	ground.why = "mesh material"
	if not ground.surface_at.is_valid():
		ground.description["material"] = _best_of(materials)


static func _tag_of(node: Node) -> String:
	for child: Node in node.get_children():
		if child is ThudSurface and not (child as ThudSurface).surface.is_empty():
			return (child as ThudSurface).surface
	return str(node.get_meta(META, ""))


static func _part_tags(collider: Node3D) -> PackedStringArray:
	var tags: PackedStringArray = []
	var body := collider as CollisionObject3D
	for shape_owner: int in body.get_shape_owners() if body != null else PackedInt32Array():
		var node := body.shape_owner_get_owner(shape_owner) as Node
		for shape: int in body.shape_owner_get_shape_count(shape_owner):
			var index := body.shape_owner_get_shape_index(shape_owner, shape)
			tags.resize(maxi(tags.size(), index + 1))
			tags[index] = _tag_of(node) if node != null and node != body else ""
	return tags


func _is_known(material: String) -> bool:
	var surface: String = _engine.surface_of_material(material)
	return not surface.is_empty()


# Returns the first name that the bank knows. If it knows none, the first is passed on all the same, so that Thud
# can warn of it by name when something touches it.
func _best_of(names: Array[String]) -> String:
	var first := ""
	for material: String in names:
		if _is_known(material):
			return material
		if first.is_empty():
			first = material
	return first


# A material is known by its metadata, or else by its own name, its file's or its texture's.
func _name_of(resource: Resource) -> String:
	if resource == null:
		return ""
	if resource.has_meta(META):
		return str(resource.get_meta(META))
	var names: Array[String] = [resource.resource_name]
	for source: Resource in [resource, resource.get(&"albedo_texture")]:
		if source != null and not source.is_built_in():
			names.append(source.resource_path.get_file().get_basename())
	return _best_of(names)


# An imported scene puts the body under its mesh, and a hand-made one puts the mesh under its body.
func _meshes_of(collider: Node3D) -> Array[Dictionary]:
	var meshes: Array[Dictionary] = []
	var nodes := collider.find_children("", "MeshInstance3D", true, false)
	for node: Node in nodes + ([collider, collider.get_parent()] as Array[Node]):
		var instance := node as MeshInstance3D
		var mesh: Mesh = instance.mesh if instance != null else null
		if node == collider and node is CSGShape3D:
			mesh = (node as CSGShape3D).bake_static_mesh()
		if mesh == null:
			continue
		var materials: PackedStringArray = []
		for i: int in mesh.get_surface_count():
			var material := instance.get_active_material(i) if instance else mesh.surface_get_material(i)
			materials.append(_name_of(material))
		meshes.append({"node": node, "mesh": mesh, "materials": materials})
	return meshes


func _on_meshes(point: Vector3, meshes: Array[Dictionary]) -> String:
	var nearest := INF
	var surface := ""
	for entry: Dictionary in meshes:
		if not is_instance_valid(entry["node"]):
			continue
		var node: Node3D = entry["node"]
		var mesh: Mesh = entry["mesh"]
		for axis: Vector3 in AXES:
			var hit := mesh.generate_triangle_mesh().intersect_segment(
				node.to_local(point - axis * REACH), node.to_local(point + axis * REACH)
			)
			var at: Vector3 = hit.get("position", Vector3.INF)
			if not hit.is_empty() and node.to_global(at).distance_to(point) < nearest:
				nearest = node.to_global(at).distance_to(point)
				var face: int = hit["face_index"]
				surface = entry["materials"][_mesh_surface_of(mesh, face)]
	return surface


static func _mesh_surface_of(mesh: Mesh, face: int) -> int:
	var arrays := mesh as ArrayMesh
	for i: int in mesh.get_surface_count() - 1:
		var corners := arrays.surface_get_array_index_len(i)
		face -= roundi((corners if corners > 0 else arrays.surface_get_array_len(i)) / 3.0)
		if face < 0:
			return i
	return mesh.get_surface_count() - 1


func _item_surfaces(library: MeshLibrary) -> Dictionary[int, String]:
	var surfaces: Dictionary[int, String] = {}
	for item: int in library.get_item_list() if library != null else PackedInt32Array():
		var names: Array[String] = [library.get_item_name(item)]
		var mesh := library.get_item_mesh(item)
		if mesh != null and mesh.get_surface_count() > 0:
			names.append(_name_of(mesh.surface_get_material(0)))
		surfaces[item] = _best_of(names)
	return surfaces


# The point lies on a face, so the cell is the first one filled just beyond it.
func _in_grid(point: Vector3, grid: GridMap, surfaces: Dictionary[int, String]) -> String:
	var inset := (grid.cell_size / 2.0).minf(REACH / 4.0)
	for axis: Vector3 in AXES + ([Vector3.UP, Vector3.RIGHT, Vector3.BACK] as Array[Vector3]):
		var item := grid.get_cell_item(grid.local_to_map(grid.to_local(point + axis * inset)))
		if surfaces.has(item):
			return surfaces[item]
	return ""
