extends MeshInstance3D
## The debug view: what is underfoot and why, live contacts, and noise radii.

const Colliders := preload("colliders.gd")
const NOISE_MSEC: float = 700.0
const CIRCLE_POINTS: int = 48

var label := Label.new()

var _engine: ThudEngine
var _colliders: Colliders
var _lines := ImmediateMesh.new()
var _noises: Dictionary[ThudCue, int] = {}
var _underfoot: Dictionary[int, String] = {}


func _init(engine: ThudEngine, colliders: Colliders) -> void:
	_engine = engine
	_colliders = colliders
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = true
	material_override = material
	mesh = _lines
	label.position = Vector2(16, 12)
	label.add_theme_constant_override("outline_size", 6)
	var layer := CanvasLayer.new()
	layer.layer = 100
	layer.add_child(label)
	add_child(layer)


func _process(_delta: float) -> void:
	label.visible = visible
	if not visible:
		return
	var contacts: Array = _engine.contact_points()
	var rows: PackedStringArray = ["%d voices, %d contacts" % [_engine.stats()["voices"], contacts.size()]]
	for walker: int in _underfoot.keys():
		if is_instance_id_valid(walker):
			rows.append(_underfoot[walker])
		else:
			_underfoot.erase(walker)
	label.text = "\n".join(rows)

	_lines.clear_surfaces()
	if contacts.is_empty() and _noises.is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for point: Vector3 in contacts:
		_draw_circle(point, 0.15, Color.CYAN)
	for noise: ThudCue in _noises.keys():
		var age := (Time.get_ticks_msec() - _noises[noise]) / NOISE_MSEC
		_draw_circle(noise.position, noise.radius, Color(Color.ORANGE, maxf(1.0 - age, 0.0)))
		if age >= 1.0:
			_noises.erase(noise)
	_lines.surface_end()


func show_noise(noise: ThudCue) -> void:
	if visible:
		_noises[noise] = Time.get_ticks_msec()


func show_ground(walker: Node, key: int, part: int, point: Vector3) -> void:
	if visible:
		var found: Dictionary = _engine.surface_at(key, part, point)
		var why := _colliders.why(key, str(found["decided_by"]))
		_underfoot[walker.get_instance_id()] = "%s: %s, by %s" % [walker.name, found["surface"], why]


func _draw_circle(centre: Vector3, radius: float, colour: Color) -> void:
	_lines.surface_set_color(colour)
	for i: int in CIRCLE_POINTS:
		for end: int in [i, i + 1]:
			var spoke := Vector3.RIGHT.rotated(Vector3.UP, TAU * end / CIRCLE_POINTS)
			_lines.surface_add_vertex(centre + spoke * radius)
