extends SceneTree
## The add-on's share of a physics frame, as 500 crates that never sleep are poured into a bin.

const BODIES: int = 500
const FRAMES: int = 360
const ROUNDS: int = 3

var _engine: ThudEngine


func _initialize() -> void:
	await process_frame
	ThudWorld.current.set_process(false)
	ThudWorld.current.set_physics_process(false)
	# The add-on's work at the start of each physics step is called by hand too, so that it is counted.
	_engine = ThudWorld.space_of(root).engine
	physics_frame.disconnect(_engine.read_solved_motion)
	var plain: Array[Vector2] = []
	var sounding: Array[Vector2] = []
	for i: int in ROUNDS:
		plain.append(await _pour(false))
		sounding.append(await _pour(true))
	var without: float = plain.min().x
	var frame: Vector2 = sounding.min()
	var physics := "Jolt" if "Jolt" in ProjectSettings.get_setting("physics/3d/physics_engine") else "Godot Physics"
	print("| %d crates in Godot under %s | the frame | %.1f%% | 10%% |" % [BODIES, physics, 100.0 * frame.y / frame.x])
	printerr("A frame takes %d us without Thud and %d with, of which %d are the add-on's own." % [without, frame.x, frame.y])
	quit()


## The mean microseconds of a whole frame, and of the add-on in it.
func _pour(sounds: bool) -> Vector2:
	var bin := StaticBody3D.new()
	_add_box(bin, Vector3(8.0, 1.0, 8.0), Vector3.DOWN * 0.5)
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		_add_box(bin, Vector3(8.0, 40.0, 8.0) - side.abs() * 7.0, side * 3.5)
	seed(1)
	for i: int in BODIES:
		var crate := RigidBody3D.new()
		crate.can_sleep = false
		crate.position = Vector3(i % 6 - 2.5, 1.0 + floorf(i / 36.0), floorf(i % 36 / 6.0) - 2.5) * 0.9
		crate.rotation = Vector3(randf(), randf(), randf())
		_add_box(crate, Vector3.ONE * 0.5, Vector3.ZERO)
		if sounds:
			crate.add_child(ThudBody.new())
		bin.add_child(crate)
	root.add_child(bin)
	await physics_frame
	ThudWorld.current._physics_process(1.0 / 60.0)
	var start := Time.get_ticks_usec()
	var in_thud: int = 0
	for i: int in FRAMES:
		await physics_frame
		var before := Time.get_ticks_usec()
		_engine.read_solved_motion()
		ThudWorld.current._physics_process(1.0 / 60.0)
		ThudWorld.current._process(1.0 / 60.0)
		in_thud += Time.get_ticks_usec() - before
	var means := Vector2(Time.get_ticks_usec() - start, in_thud) / FRAMES
	bin.free()
	return means


static func _add_box(body: PhysicsBody3D, size: Vector3, place: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	collider.position = place
	body.add_child(collider)
