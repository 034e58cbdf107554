extends Node3D
## The floor, the ledges, the moving platform, and things to push.

const Parts := preload("parts.gd")
const SIZE := Vector3(44.0, 1.0, 44.0)
const LEDGE_STAIRS: Array[int] = [7, 13, 20]
const RISE: float = 0.15
const TREAD: float = 0.4

var _concrete := Parts.paint(Color("a9adb3"))


func _ready() -> void:
	Parts.tag(self, "stone")
	Parts.block(self, Vector3(0.0, -1.0, -6.0), SIZE, Parts.paint(Color("5b626b")))
	for side: float in [-0.5, 0.5]:
		Parts.block(self, Vector3(side * SIZE.x, 0.0, -6.0), Vector3(0.4, 2.0, SIZE.z), _concrete)
		Parts.block(self, Vector3(0.0, 0.0, side * SIZE.z - 6.0), Vector3(SIZE.x, 2.0, 0.4), _concrete)
	_build_ledges(Vector3(15.0, 0.0, 6.0))
	_build_platform(Vector3(-15.5, 0.06, -2.0))
	for place: Vector3 in [Vector3(3.0, 0.3, 4.0), Vector3(3.7, 0.3, 4.0), Vector3(3.35, 0.9, 4.0)]:
		_put(Parts.crate(), place)
	for place: Vector3 in [Vector3(-3.0, 0.2, 4.0), Vector3(-3.6, 0.2, 4.6)]:
		_put(Parts.ball(), place)


func _put(prop: RigidBody3D, place: Vector3) -> void:
	prop.position = place
	add_child(prop)


func _build_ledges(start: Vector3) -> void:
	Parts.label(self, start + Vector3.UP * 2.5, "Stairs and ledges", 72)
	var place := start
	for stairs: int in LEDGE_STAIRS:
		for stair: int in stairs + 2:
			Parts.block(self, place, Vector3(2.5, RISE * mini(stair + 1, stairs), TREAD), _concrete)
			place.z -= TREAD
		place.z -= 3.5


func _build_platform(start: Vector3) -> void:
	var platform := AnimatableBody3D.new()
	platform.name = "Platform"
	platform.position = start
	Parts.tag(platform, "grate")
	Parts.label(platform, Vector3.UP * 2.5, "Moving platform", 72)
	add_child(Parts.box(platform, Vector3(3.0, 0.1, 3.0), Parts.paint(Color("e0a526"))))
	_put(Parts.crate(), start + Vector3(-1.0, 0.35, -1.0))
	var motion := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	motion.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	motion.tween_property(platform, "position:z", start.z - 8.0, 5.0)
	motion.tween_property(platform, "position:z", start.z, 5.0)
