@tool
class_name ThudFootsteps
extends Node3D
## Gives the 3D node above it steps, jumps and landings, however that node is moved.
##
## Under a body, the feet are at the bottom of the body's shapes. Under any other node, they are where this node is.

signal stepped(cue: ThudCue)
signal jumped(cue: ThudCue)
signal landed(cue: ThudCue)

enum Drive {
	DISTANCE,  ## A step sounds after each step's length of ground.
	ANIMATION,  ## A step sounds when a method track calls [method step].
	FEET,  ## A step sounds when a foot bone, or one of [member feet], comes to rest on the ground.
	AUTO,  ## The first of Animation, Feet and Distance that the character has.
}
enum Stance { UPRIGHT, CROUCH, SNEAK }

const Attached := preload("../internal/attached.gd")
const Editing := preload("../internal/editing.gd")
const FootBones := preload("../internal/mover/foot_bones.gd")
const Mover := preload("../internal/mover/mover_3d.gd")
const Walker := preload("../internal/mover/walker.gd")

## One of the bank's walker types, which set the footwear and the weight. Empty is the bank's default.
@export var walker_type: String = ""
## What decides the moment of each step.
@export var drive: Drive = Drive.AUTO:
	set(value):
		drive = value
		update_configuration_warnings()
@export var stance: Stance = Stance.UPRIGHT
## The character's size beside a person's. A larger one takes longer steps, and is louder and lower.
@export_range(0.01, 10.0, 0.01, "or_greater", "exp") var size: float = 1.0:
	set(value):
		size = clampf(value, 0.001, 1000.0)

@export_group("Feet")
## Optional markers: left, right, then any others. Each foot then sounds where it is. They replace the foot bones.
@export var feet: Array[Node3D] = []
## Leave it empty to use the character's first skeleton that has feet.
@export var skeleton: Skeleton3D:
	set(value):
		skeleton = value
		update_configuration_warnings()
## The names of the foot bones: left, right, then any others. Leave it empty to find them by their names.
@export var foot_bones: PackedStringArray = []:
	set(value):
		foot_bones = value
		update_configuration_warnings()

## Set it during a slide move. The ground's slide plays instead of steps.
var sliding: bool = false
## Set it while the character is on a ladder.
var climbing: bool = false
## What the character is climbing, which decides the surface of the rungs.
var ladder: Node
## Set it while the character swims in water that is not a [ThudVolume].
var swimming: bool = false

var _walker: Walker


func _enter_tree() -> void:
	if Engine.is_editor_hint() or get_parent() is not Node3D:
		return
	process_priority = ThudWorld.LAST - 1
	process_physics_priority = ThudWorld.LAST - 1
	var mover := Mover.new(self)
	_walker = Walker.new(self, mover)
	Attached.add(self, mover.node)


func _ready() -> void:
	if _walker == null and not Engine.is_editor_hint():
		push_warning("Thud: %s is silent. Put it under the 3D node that moves." % get_path())


func _exit_tree() -> void:
	if _walker != null:
		_walker.remove()
	_walker = null
	Attached.remove(self)


func _process(delta: float) -> void:
	if _walker != null:
		_walker.tick(delta, true)


func _physics_process(delta: float) -> void:
	if _walker != null:
		_walker.tick(delta, false)


## A foot came down: 0 is the left. In a blend, let every clip call it, and Thud makes one step.
func step(foot: int = 0, weight: float = 1.0) -> void:
	if _walker != null:
		_walker.step(foot, weight)


## The character did not walk to where it is now. A long leap is noticed without this.
func teleported() -> void:
	if _walker != null:
		_walker.teleport()


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["walker_type"], Editing.walker_types)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node3D:
		return Editing.warnings({"Put it under the 3D node that moves. In 2D, use ThudFootsteps2D.": true})
	var skeletons: Array = [skeleton] if skeleton else Mover.moved_by(self).find_children("", "Skeleton3D", true, false)
	var found := 0
	for candidate: Skeleton3D in skeletons:
		found = maxi(found, FootBones.find(candidate, foot_bones).size())
	var has_no_feet := drive == Drive.FEET and feet.is_empty() and found == 0
	return Editing.warnings(
		{
			"No foot bones were found, so steps follow the distance. Name them in Foot Bones.": has_no_feet,
			"A name in Foot Bones is not a bone of the skeleton.": found < foot_bones.size(),
		}
	)
