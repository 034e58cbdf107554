@tool
class_name ThudBody
extends Node
## Gives the rigid body above it impacts, slides, rolls and splashes, in 2D or 3D.
##
## Under a [VehicleBody3D] it adds the tyres. Under a skeleton it speaks for every bone of the ragdoll. Under a static
## body, it makes that ring when it is struck.

signal impacted(cue: ThudCue)

const Attached := preload("../internal/attached.gd")
const Editing := preload("../internal/editing.gd")
const HOSTS: PackedStringArray = [
	"PhysicsBody3D", "PhysicsBody2D", "Skeleton3D", "Skeleton2D", "PhysicalBoneSimulator3D", "CSGShape3D", "GridMap",
	"TileMapLayer"
]

@export var impacts: bool = true:
	set(value):
		impacts = value
		Attached.changed(self)
## Slides, rolls and tyres.
@export var loops: bool = true:
	set(value):
		loops = value
		Attached.changed(self)
## Bodies that name the same node ignore each other, and share a limit on how often they sound. The bones of a ragdoll
## do so without this.
@export var group: Node:
	set(value):
		group = value
		Attached.changed(self)


func _enter_tree() -> void:
	Attached.add(self, get_parent())


func _ready() -> void:
	if not _is_in_place() and not Engine.is_editor_hint():
		push_warning("Thud: %s is silent. Put it directly under a rigid body." % get_path())


func _exit_tree() -> void:
	Attached.remove(self)


func _is_in_place() -> bool:
	return get_parent() != null and Array(HOSTS).any(get_parent().is_class)


func _get_configuration_warnings() -> PackedStringArray:
	var is_character := get_parent() is CharacterBody3D or get_parent() is CharacterBody2D
	return Editing.warnings(
		{
			"Put it directly under a rigid body, a vehicle or a ragdoll's skeleton.": not _is_in_place(),
			"A character gets its sounds from ThudFootsteps. This only makes it ring when it is struck.": is_character,
		}
	)
