extends Node3D
## Eight lanes, each of which tells Thud its surface in another way.

const Parts := preload("parts.gd")
const SIZE := Vector3(2.5, 0.05, 12.0)
const MIDDLE := Vector3(0.0, 0.0, -SIZE.z / 2.0)
const SPACING: float = 3.0


class Thaw:
	extends StaticBody3D

	func _thud_surface_at(point: Vector3) -> String:
		return "snow" if to_local(point).z > 0.0 else "ice"


func _ready() -> void:
	Parts.tag(_slab(_lane("Wood", "ThudSurface"), Parts.WOOD), "wood")

	var tiled := _lane("Tile", "a parent's metadata")
	tiled.set_meta("thud_surface", "tile")
	_slab(tiled, Color("d8d2c4"))

	var steel := PhysicsMaterial.new()
	steel.resource_name = "Steel"
	_slab(_lane("Metal", "physics material"), Color("8794a3")).physics_material_override = steel

	var carpet := Parts.paint(Color("96353f"))
	carpet.resource_name = "Carpet"
	Parts.block(_lane("Carpet", "mesh material"), MIDDLE, SIZE, carpet)

	_lay_grid(_lane("Gravel", "GridMap item"))
	_paint_terrain(_lane("Grass and sand", "ThudSplat"))
	_fill_pool(_lane("Water", "ThudVolume"))

	var thaw := Thaw.new()
	thaw.position = MIDDLE + Vector3.UP * SIZE.y / 2.0
	_lane("Snow and ice", "a script").add_child(Parts.box(thaw, SIZE, Parts.paint(Color("a8d4e6"))))
	var snow := BoxMesh.new()
	snow.size = Vector3(SIZE.x, 0.01, SIZE.z / 2.0)
	Parts.draw(thaw, snow, Parts.paint(Color.WHITE), Vector3(0.0, SIZE.y / 2.0, SIZE.z / 4.0))


func _lane(title: String, source: String) -> Node3D:
	var lane := Node3D.new()
	lane.name = title
	lane.position.x = SPACING * (get_child_count() - 3.5)
	add_child(lane)
	Parts.label(lane, Vector3(0.0, 0.6, 1.0), title, 72)
	Parts.label(lane, Vector3(0.0, 0.25, 1.0), source, 48)
	return lane


func _slab(lane: Node3D, colour: Color) -> StaticBody3D:
	return Parts.block(lane, MIDDLE, SIZE, Parts.paint(colour))


func _lay_grid(lane: Node3D) -> void:
	var grid := GridMap.new()
	grid.cell_size = Vector3(SIZE.x, SIZE.y, 2.0)
	grid.cell_center_x = false
	var mesh := BoxMesh.new()
	mesh.size = grid.cell_size - Vector3(0.0, 0.0, 0.04)
	mesh.material = Parts.paint(Color("8c857a"))
	var shape := BoxShape3D.new()
	shape.size = grid.cell_size
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_name(0, "Gravel")
	grid.mesh_library.set_item_mesh(0, mesh)
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D.IDENTITY])
	for cell: int in roundi(SIZE.z / grid.cell_size.z):
		grid.set_cell_item(Vector3i(0, 0, -1 - cell), 0)
	lane.add_child(grid)


func _paint_terrain(lane: Node3D) -> void:
	var weights := Image.create_empty(20, 96, false, Image.FORMAT_RGB8)
	var colours := Image.create_empty(20, 96, false, Image.FORMAT_RGB8)
	for y: int in weights.get_height():
		for x: int in weights.get_width():
			var grass := smoothstep(42.0, 54.0, y + 6.0 * sin(x * 0.4))
			weights.set_pixel(x, y, Color(grass, 1.0 - grass, 0.0))
			colours.set_pixel(x, y, Color("dcc48a").lerp(Color("5c8f45"), grass))
	var splat := ThudSplat.new()
	splat.texture = ImageTexture.create_from_image(weights)
	splat.size = Vector2(SIZE.x, SIZE.z)
	splat.red = "grass"
	splat.green = "sand"
	var ground := _slab(lane, Color("5c8f45"))
	ground.add_child(splat)
	var top := PlaneMesh.new()
	top.size = splat.size
	var painted := Parts.paint(Color.WHITE)
	painted.albedo_texture = ImageTexture.create_from_image(colours)
	painted.texture_repeat = false
	Parts.draw(ground, top, painted, Vector3.UP * SIZE.y * 0.6)


func _fill_pool(lane: Node3D) -> void:
	var rim := Parts.paint(Color("d8d2c4"))
	for side: float in [-0.5, 0.5]:
		Parts.block(lane, MIDDLE + Vector3.RIGHT * side * SIZE.x, Vector3(0.15, 0.14, SIZE.z + 0.15), rim)
		Parts.block(lane, MIDDLE + Vector3.BACK * side * SIZE.z, Vector3(SIZE.x, 0.14, 0.15), rim)
	var water := ThudVolume.new()
	water.position = MIDDLE
	lane.add_child(Parts.box(water, Vector3(SIZE.x, 0.24, SIZE.z), Parts.paint(Color(0.2, 0.55, 0.85, 0.75))))
