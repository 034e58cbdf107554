@tool
## Places a 2D game in Thud's world, which has three dimensions and is measured in metres. A side-on game stands
## upright in the plane Z = 0, and a top-down game lies flat at Y = 0.

enum View { AUTOMATIC, SIDE_ON, TOP_DOWN }

## The nodes of this group have a method [code]_on_plane_changed[/code].
const GROUP := &"thud_plane"
## Unless the project says otherwise, the screen is this many metres high. That gives Godot's default window 100
## pixels to the metre, which is also what its default gravity assumes.
const SCREEN_METRES: float = 6.48
## The automatic view changes when walkers have gone this many metres further in the manner of the other view.
const DECIDING_DISTANCE: float = 0.25

static var pixels_per_metre: float = 100.0
static var is_top_down: bool = false

static var _camera_id: int = -1
static var _measured_scale: float = 100.0
# The metres that walkers have floated with no gravity, less those that they have walked on a floor.
static var _floating_lead: float = 0.0
static var _walkers: int = 0
static var _followed_frame: int = -1


static func to_world(pixels: Vector2) -> Vector3:
	return direction(pixels) / pixels_per_metre


static func to_pixels(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z if is_top_down else -point.y) * pixels_per_metre


## The same as [method to_world], but the length stays as it is.
static func direction(vector: Vector2) -> Vector3:
	return Vector3(vector.x, 0.0, vector.y) if is_top_down else Vector3(vector.x, -vector.y, 0.0)


## Returns the transform that does in Thud's world what [param transform] does on the canvas.
static func to_world_transform(transform: Transform2D) -> Transform3D:
	var across := direction(transform.x)
	var down := direction(transform.y)
	var basis := Basis(across, Vector3.UP, down) if is_top_down else Basis(across, -down, Vector3.BACK)
	return Transform3D(basis, to_world(transform.origin))


## Brings the scale and the view up to date. Any 2D node that is about to report calls it.
static func follow(node: CanvasItem) -> void:
	if _followed_frame == Engine.get_physics_frames():
		return
	_followed_frame = Engine.get_physics_frames()
	var scale: float = ProjectSettings.get_setting("thud/2d/pixels_per_metre", 0.0)
	if scale <= 0.0:
		scale = _scale_of(node.get_viewport())
	var view: View = ProjectSettings.get_setting("thud/2d/view", View.AUTOMATIC)
	var top_down := _seems_top_down() if view == View.AUTOMATIC else view == View.TOP_DOWN
	if scale != pixels_per_metre or top_down != is_top_down:
		pixels_per_metre = scale
		is_top_down = top_down
		node.get_tree().call_group(GROUP, &"_on_plane_changed")


## Counts a walker's travel as evidence: positive metres for a top-down view, and negative for a side-on one.
static func add_evidence(metres: float) -> void:
	_floating_lead += metres


## Returns false until the project, or the way that its walkers move, has shown which view it has.
static func is_decided() -> bool:
	var view: View = ProjectSettings.get_setting("thud/2d/view", View.AUTOMATIC)
	return view != View.AUTOMATIC or absf(_floating_lead) >= DECIDING_DISTANCE


## The evidence is dropped with the last walker, since the next scene may have the other view.
static func count_walkers(change: int) -> void:
	_walkers += change
	if _walkers == 0:
		_floating_lead = 0.0


static func _seems_top_down() -> bool:
	if absf(_floating_lead) >= DECIDING_DISTANCE:
		return _floating_lead > 0.0
	return is_top_down or is_zero_approx(ProjectSettings.get_setting("physics/2d/default_gravity"))


# Each camera is measured once, so that zooming does not change the length of a step.
static func _scale_of(viewport: Viewport) -> float:
	var camera := viewport.get_camera_2d()
	var id := camera.get_instance_id() if camera != null else 0
	if id == _camera_id:
		return _measured_scale
	_camera_id = id
	# The project's size is used for a window, since the player may have resized that.
	var height: float = ProjectSettings.get_setting("display/window/size/viewport_height")
	height /= ProjectSettings.get_setting("display/window/stretch/scale")
	if viewport is SubViewport:
		height = viewport.get_visible_rect().size.y
	_measured_scale = maxf(height / (absf(camera.zoom.y) if camera != null else 1.0) / SCREEN_METRES, 1.0)
	return _measured_scale
