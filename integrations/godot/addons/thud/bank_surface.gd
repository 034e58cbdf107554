@tool
class_name ThudBankSurface
extends Resource
## One surface of a [ThudBank], and the recordings that it plays.
##
## Drag audio files onto a kind of sound, or give it an [AudioStreamRandomizer], whose weights, order and random pitch
## and volume are kept. A kind that is left empty sounds as it does on the base.

const Editing := preload("internal/editing.gd")

## What nodes call it. The name of a built-in surface, such as [code]wood[/code], changes that surface.
@export var name: String = "":
	set(value):
		name = value
		resource_name = value
## The surface whose sounds it takes where it has none of its own.
@export var base: String = ""
## The names of materials and GridMap items that mean this surface. [code]*[/code] stands for any part of a name.
@export var materials := PackedStringArray()
## How far away a guard hears its loudest sounds. At 0, it is as for the base.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:m") var noise_radius: float = 0.0
## Changes the level of all the recordings below.
@export_range(-40.0, 20.0, 0.1, "suffix:dB") var volume_db: float = 0.0

@export_group("Feet")
## These also play for jumps, landings and scuffs that have no recordings of their own.
@export var step: Array[AudioStream] = []
@export var jump: Array[AudioStream] = []
@export var land: Array[AudioStream] = []
@export var scuff: Array[AudioStream] = []
@export var wade: Array[AudioStream] = []

@export_group("Bodies")
@export var impact: Array[AudioStream] = []
## It loops for as long as the body slides.
@export var slide: Array[AudioStream] = []
## It loops for as long as the body rolls.
@export var roll: Array[AudioStream] = []

@export_group("Other kinds")
## Any other kinds by name, such as [code]splash[/code], [code]tyre[/code], or your own for [method ThudWorld.play].
@export var other_kinds: Dictionary[String, AudioStream] = {}


func _validate_property(property: Dictionary) -> void:
	Editing.suggest(property, ["name", "base"], Editing.surfaces)
