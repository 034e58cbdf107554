@tool
class_name ThudBody
extends Node
## Gives the [RigidBody3D] or [PhysicalBone3D] above it impacts, slides and rolls. Under a
## [StaticBody3D], it makes that ring when struck.

signal impacted(cue: ThudCue)

const Editing := preload("../internal/editing.gd")

@export var impacts: bool = true:
	set(value):
		impacts = value
		Editing.changed(self)
## Slides and rolls.
@export var loops: bool = true:
	set(value):
		loops = value
		Editing.changed(self)
## Bodies that name one node, such as a ragdoll's, ignore each other and share a rate limit.
@export var group: Node:
	set(value):
		group = value
		Editing.changed(self)


func _enter_tree() -> void:
	Editing.changed(self)
	if ThudWorld.current != null:
		ThudWorld.current._colliders.notice(get_parent())


func _exit_tree() -> void:
	Editing.changed(self)


func _get_configuration_warnings() -> PackedStringArray:
	var misplaced := get_parent() is not PhysicsBody3D or get_parent() is CharacterBody3D
	return Editing.warnings({"Put it directly under a RigidBody3D.": misplaced})
