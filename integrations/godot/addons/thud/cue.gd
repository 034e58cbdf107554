class_name ThudCue
extends RefCounted
## One sound or noise, as Thud's signals carry it.

const Plane2D := preload("internal/plane.gd")

## What happened, such as [code]step[/code], [code]land[/code], [code]impact[/code] or [code]slide[/code].
var kind: String
## The surface that sounds.
var surface: String
## For a contact, the surface that it touched.
var other: String
## Where it happened, in a 3D game.
var position: Vector3
## Where it happened, in a 2D game's pixels.
var position_2d: Vector2:
	get:
		return Plane2D.to_pixels(position)
## The body that made it. It is null if that has been freed, and for a sound from [method ThudWorld.play].
var source: Node
## The speed of the gait, the landing, the hit, the slide or the roll, in m/s.
var speed: float
## Its linear gain at the source.
var loudness: float
## How far away a guard can hear it, in metres.
var radius: float
## Which foot made a step, where 0 is the left. It is -1 for any other sound.
var foot: int
## The path of its clip in the bank. It is empty for a synthesised sound.
var clip: String
## A number that is the same when a sound starts and when it stops.
var voice: int
## Whether it plays until it is stopped.
var loop: bool


func _init(fields: Dictionary = {}) -> void:
	for field: String in fields:
		if field != "source":
			set(field, fields[field])
	var key: int = fields.get("source", -1)
	if key > 0:
		source = instance_from_id(key) as Node


## Returns how loud it is to a guard at a [Vector3], or at a [Vector2] in a 2D game. That is its loudness at the
## source, and falls evenly to 0 at its radius.
func level_at(place: Variant) -> float:
	if radius <= 0.0:
		return 0.0
	var in_metres: Vector3 = Plane2D.to_world(place) if place is Vector2 else place
	return loudness * maxf(1.0 - position.distance_to(in_metres) / radius, 0.0)
