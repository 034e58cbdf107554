@tool
class_name ThudFootsteps2D
extends Node2D
## Gives the 2D node above it steps, jumps and landings, in a side-on or a top-down game.
##
## Under a body, the feet are found from the body's shapes. Under any other node, they are where this node is.

signal stepped(cue: ThudCue)
signal jumped(cue: ThudCue)
signal landed(cue: ThudCue)

const Attached := preload("../internal/attached.gd")
const Editing := preload("../internal/editing.gd")
const Mover := preload("../internal/mover/mover_2d.gd")
const Plane2D := preload("../internal/plane.gd")
const Walker := preload("../internal/mover/walker.gd")

## One of the bank's walker types, which set the footwear and the weight. Empty is the bank's default.
@export var walker_type: String = ""
## What decides the moment of each step.
@export var drive := ThudFootsteps.Drive.AUTO
@export var stance := ThudFootsteps.Stance.UPRIGHT
## The character's size beside a person's. A larger one takes longer steps, and is louder and lower.
@export_range(0.01, 10.0, 0.01, "or_greater", "exp") var size: float = 1.0:
	set(value):
		size = clampf(value, 0.001, 1000.0)
## Optional markers or [Bone2D] nodes: left, right, then any others. Each foot then sounds where it is.
@export var feet: Array[Node2D] = []

## Set it during a slide move. The ground's slide plays instead of steps.
var sliding: bool = false
## Set it while the character is on a ladder.
var climbing: bool = false
## What the character is climbing, which decides the surface of the rungs.
var ladder: Node
## Set it while the character swims in water that is not a [ThudVolume2D].
var swimming: bool = false

var _walker: Walker


func _enter_tree() -> void:
	if Engine.is_editor_hint() or get_parent() is not Node2D:
		return
	process_priority = ThudWorld.LAST - 1
	process_physics_priority = ThudWorld.LAST - 1
	var mover := Mover.new(self)
	_walker = Walker.new(self, mover)
	Attached.add(self, mover.node)
	add_to_group(Plane2D.GROUP)
	Plane2D.count_walkers(1)


func _ready() -> void:
	if _walker == null and not Engine.is_editor_hint():
		push_warning("Thud: %s is silent. Put it under the 2D node that moves." % get_path())


func _exit_tree() -> void:
	if _walker != null:
		_walker.remove()
		Plane2D.count_walkers(-1)
	_walker = null
	Attached.remove(self)


func _process(delta: float) -> void:
	if _walker != null:
		_walker.tick(delta, true)


func _physics_process(delta: float) -> void:
	if _walker != null:
		_walker.tick(delta, false)


## A foot came down: 0 is the left. Call it from a method track, or when a sprite reaches a frame.
func step(foot: int = 0, weight: float = 1.0) -> void:
	if _walker != null:
		_walker.step(foot, weight)


## The character did not walk to where it is now. A long leap is noticed without this.
func teleported() -> void:
	if _walker != null:
		_walker.teleport()


func _on_plane_changed() -> void:
	teleported()


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["walker_type"], Editing.walker_types)


func _get_configuration_warnings() -> PackedStringArray:
	var is_misplaced := get_parent() is not Node2D
	return Editing.warnings({"Put it under the 2D node that moves. In 3D, use ThudFootsteps.": is_misplaced})
