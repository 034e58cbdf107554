@tool
class_name ThudBank
extends Resource
## Says which surfaces and walker types there are, and how they sound.
##
## Make one in the Inspector, or [code]load[/code] a [code].toml[/code] bank or a [code].thud[/code] pack. A bank from
## the Inspector adds to the built-in one.

## New surfaces, and changes to the built-in ones.
@export var surfaces: Array[ThudBankSurface] = []
## New walker types, and changes to the built-in ones.
@export var walker_types: Array[ThudBankWalker] = []

## The bytes of a [code].toml[/code] or [code].thud[/code] file. When there are any, they are the whole bank.
var data: PackedByteArray


func _validate_property(property: Dictionary) -> void:
	if not data.is_empty() and property["name"] in ["surfaces", "walker_types"]:
		property["usage"] = PROPERTY_USAGE_NONE
