extends Node
## The debug view of one world: what is underfoot and why, live contacts, and how far each noise carries.

const Colliders := preload("colliders.gd")
const Plane2D := preload("plane.gd")
const NOISE_MSEC: float = 700.0
const CONTACT_RADIUS: float = 0.15
const CIRCLE_POINTS: int = 48

var visible: bool = false:
	set(value):
		visible = value
		_clear()
## The autoload shows this above the game.
var label := Label.new()

var _engine: ThudEngine
var _colliders: Colliders
var _noises: Dictionary[ThudCue, int] = {}
var _underfoot: Dictionary[int, String] = {}
# The circles are drawn through the RenderingServer, because this node is not in the world that it shows.
var _is_2d: bool
var _drawing: RID
var _lines := ImmediateMesh.new()
var _material := StandardMaterial3D.new()


func _init(engine: ThudEngine, colliders: Colliders, world: Resource) -> void:
	_engine = engine
	_colliders = colliders
	_is_2d = world is World2D
	label.add_theme_constant_override("outline_size", 6)
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.vertex_color_use_as_albedo = true
	_material.no_depth_test = true
	if _is_2d:
		_drawing = RenderingServer.canvas_item_create()
		RenderingServer.canvas_item_set_parent(_drawing, (world as World2D).canvas)
		RenderingServer.canvas_item_set_z_index(_drawing, RenderingServer.CANVAS_ITEM_Z_MAX)
	else:
		_drawing = RenderingServer.instance_create2(_lines.get_rid(), (world as World3D).scenario)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_drawing)
		if is_instance_valid(label):
			label.queue_free()


func _process(_delta: float) -> void:
	if not visible:
		return
	var contacts := _engine.contact_points()
	var rows: PackedStringArray = ["%d voices, %d contacts" % [_engine.stats()["voices"], contacts.size()]]
	for walker: int in _underfoot.keys():
		if is_instance_id_valid(walker):
			rows.append(_underfoot[walker])
		else:
			_underfoot.erase(walker)
	label.text = "\n".join(rows)

	_clear()
	if contacts.is_empty() and _noises.is_empty():
		return
	if not _is_2d:
		_lines.surface_begin(Mesh.PRIMITIVE_LINES, _material)
	for point: Vector3 in contacts:
		_draw_circle(point, CONTACT_RADIUS, Color.CYAN)
	for noise: ThudCue in _noises.keys():
		var age := (Time.get_ticks_msec() - _noises[noise]) / NOISE_MSEC
		_draw_circle(noise.position, noise.radius, Color(Color.ORANGE, maxf(1.0 - age, 0.0)))
		if age >= 1.0:
			_noises.erase(noise)
	if not _is_2d:
		_lines.surface_end()


func show_noise(noise: ThudCue) -> void:
	if visible:
		_noises[noise] = Time.get_ticks_msec()


func show_ground(walker: Node, key: int, part: int, point: Vector3) -> void:
	if visible:
		var found := _engine.surface_at(key, part, point)
		var why := _colliders.why(key, str(found["decided_by"]))
		_underfoot[walker.get_instance_id()] = "%s: %s, by %s" % [walker.name, found["surface"], why]


func _clear() -> void:
	if _is_2d:
		RenderingServer.canvas_item_clear(_drawing)
	else:
		_lines.clear_surfaces()


func _draw_circle(centre: Vector3, radius: float, colour: Color) -> void:
	var points: PackedVector2Array = []
	for i: int in CIRCLE_POINTS + 1:
		points.append(Vector2.from_angle(TAU * i / CIRCLE_POINTS) * radius)
	if _is_2d:
		var middle := Plane2D.to_pixels(centre)
		var scale := Plane2D.to_pixels(centre + Vector3.RIGHT).distance_to(middle)
		var placed := Transform2D(0.0, Vector2.ONE * scale, 0.0, middle) * points
		RenderingServer.canvas_item_add_polyline(_drawing, placed, [colour])
		return
	_lines.surface_set_color(colour)
	for i: int in CIRCLE_POINTS:
		for end: Vector2 in [points[i], points[i + 1]]:
			_lines.surface_add_vertex(centre + Vector3(end.x, 0.0, end.y))
