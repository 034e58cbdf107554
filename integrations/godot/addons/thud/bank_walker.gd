@tool
class_name ThudBankWalker
extends Resource
## One walker type of a [ThudBank]. Whatever is left empty or at 0 is as it is for the base.

const Editing := preload("internal/editing.gd")

## What a [ThudFootsteps] calls it. The name [code]default[/code] changes every walker.
@export var name: String = "":
	set(value):
		name = value
		resource_name = value
## The walker type that it starts from, such as [code]knight[/code] or [code]horse[/code].
@export var base: String = ""
## The shoe of its synthesised steps.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "bare,trainer,boot,heel,hoof,paw") var footwear: String = ""
## A heavier walker is louder and lower.
@export_range(0.0, 500.0, 0.1, "or_greater", "suffix:kg") var weight: float = 0.0
## The speeds of its walk (x) and of its sprint (y).
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var speed := Vector2.ZERO
## The distance from one footfall to the next, at its walk (x) and at its sprint (y).
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var step_length := Vector2.ZERO
## Its sounds are not panned, and do not fade with distance.
@export var first_person: bool = false


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["name", "base"], Editing.walker_types)
