extends RefCounted
## The meshes under one node that have no collider of their own. It finds which of them is at a point. A whole CSG
## tree counts as one mesh.

const Attached := preload("../attached.gd")

## A collider is often simpler than its mesh, so the mesh may be this far above or below a point, or this far beside
## it. Both are in metres.
const REACH: float = 0.25
const SIDE_REACH: float = 0.06
const PROBES: Array[Vector3] = [Vector3.DOWN * REACH, Vector3.LEFT * SIDE_REACH, Vector3.FORWARD * SIDE_REACH]
## The first meshes are simply tried one by one. The rest are sorted into cells of this size, apart from any that
## would fill too many cells.
const UNSORTED_MESHES: int = 32
const CELL: float = 8.0
const MOST_CELLS: int = 64
## After this many new children it is quicker to start again, which also drops the meshes that have gone.
const MOST_ARRIVALS: int = 256

var _root: Node
var _everywhere: PackedInt64Array = []
var _cells: Dictionary[Vector3i, Array] = {}
var _all: PackedInt64Array = []
var _arrivals: PackedInt64Array = []
var _arrivals_taken: int = 0


class Hit:
	## The mesh's node, or in a CSG tree the brush that made this face.
	var node: Node3D
	var material: Material
	var distance: float = INF
	var normal: Vector3
	var position: Vector3
	var surface_index: int


func _init(root: Node) -> void:
	_root = root
	if root != null:
		_collect(root)


## Keeps up with the children that the root gains later.
func watch() -> void:
	_root.child_entered_tree.connect(_on_child_entered)


## Adds one mesh from outside the root.
func add(node: GeometryInstance3D) -> void:
	_all.append(node.get_instance_id())
	var box := (_to_root() * node.global_transform * node.get_aabb()).grow(REACH)
	var first := Vector3i((box.position / CELL).floor())
	var count := Vector3i((box.end / CELL).floor()) - first + Vector3i.ONE
	if _all.size() <= UNSORTED_MESHES or float(count.x) * count.y * count.z > MOST_CELLS:
		_everywhere.append(node.get_instance_id())
		return
	for x: int in count.x:
		for y: int in count.y:
			for z: int in count.z:
				var cell: Array = _cells.get_or_add(first + Vector3i(x, y, z), [])
				cell.append(node.get_instance_id())


func nodes() -> Array[GeometryInstance3D]:
	return _living(_all)


## Returns a hit for each mesh that is at a point, with the nearest first.
func at(point: Vector3) -> Array[Hit]:
	var hits: Array[Hit] = []
	if not is_instance_valid(_root) or not _root.is_inside_tree():
		return hits
	_take_arrivals()
	var cell := Vector3i((_to_root() * point / CELL).floor())
	for node: GeometryInstance3D in _living(_everywhere + PackedInt64Array(_cells.get(cell, []))):
		if not (node.global_transform * node.get_aabb()).grow(REACH).has_point(point):
			continue
		var hit := hit_on(mesh_of(node), node.global_transform, point)
		if hit != null:
			hit.material = material_of(node, hit.surface_index)
			hit.node = _brush_at(node, hit) if node is CSGShape3D else node
			hits.append(hit)
	hits.sort_custom(func(a: Hit, b: Hit) -> bool: return a.distance < b.distance)
	return hits


## Returns null if the mesh, placed by [param transform], is not at the point.
static func hit_on(mesh: Mesh, transform: Transform3D, point: Vector3) -> Hit:
	var triangles := mesh.generate_triangle_mesh() if mesh != null else null
	if triangles == null or is_zero_approx(transform.basis.determinant()):
		return null
	var to_mesh := transform.affine_inverse()
	var hit := Hit.new()
	for probe: Vector3 in PROBES:
		# A segment finds only its first face, so one starts on each side of the point, close to it.
		for reach: Vector3 in [probe, -probe]:
			var found := triangles.intersect_segment(to_mesh * (point - reach / 50.0), to_mesh * (point + reach))
			var position: Vector3 = transform * found.get("position", Vector3.ZERO)
			if not found.is_empty() and position.distance_to(point) < hit.distance:
				hit.distance = position.distance_to(point)
				hit.position = position
				hit.normal = transform.basis * found["normal"]
				hit.surface_index = _surface_of_face(mesh, found["face_index"])
	return hit if hit.distance < INF else null


## A CSG tree has no mesh until the end of the frame in which it was made.
static func mesh_of(node: GeometryInstance3D) -> Mesh:
	if node is MeshInstance3D:
		return (node as MeshInstance3D).mesh
	var baked := (node as CSGShape3D).get_meshes()
	return baked[1] if not baked.is_empty() else null


## Returns the material that is drawn on one of a mesh's surfaces, whichever override it comes from.
static func material_of(node: GeometryInstance3D, surface_index: int) -> Material:
	if node is MeshInstance3D:
		return (node as MeshInstance3D).get_active_material(surface_index)
	if node.material_override != null:
		return node.material_override
	return mesh_of(node).surface_get_material(surface_index)


## Returns the node itself, and for a CSG tree all of its brushes.
static func pieces_of(node: GeometryInstance3D) -> Array[GeometryInstance3D]:
	var pieces: Array[GeometryInstance3D] = [node]
	for child: Node in node.get_children() if node is CSGShape3D else []:
		if child is CSGShape3D:
			pieces.append_array(pieces_of(child as CSGShape3D))
	return pieces


static func is_collider(node: Node) -> bool:
	if node is CSGShape3D:
		return (node as CSGShape3D).is_root_shape() and (node as CSGShape3D).use_collision
	return node is PhysicsBody3D or node is GridMap


# Another body's meshes are its own, and a character's boots are not the floor.
func _collect(node: Node) -> void:
	if node != _root and (is_collider(node) or Attached.with(node, &"walker_type") != null):
		return
	if node is MeshInstance3D or (node is CSGShape3D and (node as CSGShape3D).is_root_shape()):
		if node.is_inside_tree():
			add(node as GeometryInstance3D)
	for child: Node in node.get_children():
		_collect(child)


func _on_child_entered(child: Node) -> void:
	if child is Node3D and not is_collider(child) and _arrivals.size() <= MOST_ARRIVALS:
		_arrivals.append(child.get_instance_id())


func _take_arrivals() -> void:
	_arrivals_taken += _arrivals.size()
	if _arrivals_taken > MOST_ARRIVALS:
		_arrivals_taken = 0
		_all.clear()
		_everywhere.clear()
		_cells.clear()
		_arrivals = [_root.get_instance_id()]
	for id: int in _arrivals:
		if is_instance_id_valid(id):
			_collect(instance_from_id(id) as Node)
	_arrivals.clear()


# The cells are in the root's axes, so that they move with it.
func _to_root() -> Transform3D:
	return (_root as Node3D).global_transform.affine_inverse() if _root is Node3D else Transform3D.IDENTITY


static func _living(ids: PackedInt64Array) -> Array[GeometryInstance3D]:
	var found: Array[GeometryInstance3D] = []
	for id: int in ids:
		var node := instance_from_id(id) as GeometryInstance3D
		if node != null and node.is_inside_tree():
			found.append(node)
	return found


static func _surface_of_face(mesh: Mesh, face: int) -> int:
	var arrays := mesh as ArrayMesh
	for i: int in mesh.get_surface_count() - 1 if arrays != null else 0:
		if arrays.surface_get_primitive_type(i) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var corners := arrays.surface_get_array_index_len(i)
		face -= roundi((corners if corners > 0 else arrays.surface_get_array_len(i)) / 3.0)
		if face < 0:
			return i
	return mesh.get_surface_count() - 1


# Godot does not say which brush made a face. Of the brushes whose boxes hold the point, it is taken to be the one
# whose box ends soonest in the direction that the face looks. A brush that cuts a hole has its faces turned inward.
static func _brush_at(root: GeometryInstance3D, hit: Hit) -> Node3D:
	const TOLERANCE: float = 0.01
	var best: Node3D = root
	var shortest := INF
	for brush: CSGShape3D in pieces_of(root):
		var box := (brush as CSGBox3D).size if brush is CSGBox3D else Vector3.ZERO
		var bounds := AABB(-box / 2.0, box) if brush is CSGBox3D else brush.get_aabb()
		var local := brush.to_local(hit.position)
		if brush is CSGCombiner3D or not brush.visible or not bounds.grow(TOLERANCE).has_point(local):
			continue
		var outward := (brush.global_basis.inverse() * hit.normal).normalized()
		if brush.operation == CSGShape3D.OPERATION_SUBTRACTION:
			outward = -outward
		var distance := (bounds.get_support(outward) - local).dot(outward)
		if distance <= shortest + TOLERANCE:
			shortest = distance
			best = brush
	return best
