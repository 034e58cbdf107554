class_name ThudCue
extends RefCounted
## One sound or noise, as Thud's signals carry it.

## [code]step[/code], [code]land[/code], [code]impact[/code], [code]slide[/code] and so on.
var kind: String
var surface: String
## For a contact, the surface that it touched.
var other: String
var position: Vector3
## The body that made it; null if that has been freed, or for [method ThudWorld.play].
var source: Node
## In m/s.
var speed: float
## Linear gain at the source.
var loudness: float
## How far a guard hears it.
var radius: float
## 0 is the left, and -1 is not a foot.
var foot: int
## Its path in the bank; empty if it is synthesised.
var clip: String
## The same when a sound starts and when it stops.
var voice: int
var loop: bool


func _init(fields: Dictionary = {}) -> void:
	for field: String in fields:
		if field != "source":
			set(field, fields[field])
	var key: int = fields.get("source", -1)
	if key > 0:
		source = instance_from_id(key) as Node


## How loud it is to a guard there: its loudness at the source, falling evenly to 0 at its radius.
func level_at(place: Vector3) -> float:
	if radius <= 0.0:
		return 0.0
	return loudness * maxf(1.0 - position.distance_to(place) / radius, 0.0)
