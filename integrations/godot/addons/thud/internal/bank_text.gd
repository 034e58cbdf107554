@tool
extends RefCounted
## Writes a bank that was made in the Inspector as TOML, which is what the library reads.

const KINDS: PackedStringArray = ["step", "jump", "land", "scuff", "wade", "impact", "slide", "roll"]
const LOOP_KINDS: PackedStringArray = ["slide", "roll", "tyre", "skid"]
## The seconds of cross-fade that join the ends of a recording that has no loop points.
const LOOP_FADE: float = 0.03
const CENTS_IN_AN_OCTAVE: float = 1200.0

## The streams by the paths that the text gives them.
var streams: Dictionary[String, AudioStream] = {}
var warnings: PackedStringArray = []

var _folder: String
var _lines: PackedStringArray = []
# For each line, where a person finds it in the Inspector.
var _places: PackedStringArray = []
var _place: String = "the bank"


## The text puts [param folder] in place of the [code]res://[/code] of each clip's path.
func _init(bank: ThudBank, folder: String = "") -> void:
	_folder = folder
	_write("built_in = true")
	for surface: ThudBankSurface in bank.surfaces:
		if surface != null and _has_name(surface.name, "surface"):
			_write_surface(surface)
	for walker: ThudBankWalker in bank.walker_types:
		if walker != null and _has_name(walker.name, "walker type"):
			_write_walker(walker)


func text() -> String:
	return "\n".join(_lines) + "\n"


## Says what a line of the text, counted from 1, stands for.
func place_of(line: int) -> String:
	return _places[clampi(line - 1, 0, _places.size() - 1)]


func _has_name(title: String, what: String) -> bool:
	if title.is_empty():
		warnings.append("a %s has no name, so it is left out; give it one" % what)
	return not title.is_empty()


func _write_surface(surface: ThudBankSurface) -> void:
	var table := "surfaces." + JSON.stringify(surface.name)
	_place = 'surface "%s"' % surface.name
	_write("[%s]" % table)
	_write_unless_empty({"base": surface.base, "materials": Array(surface.materials), "noise_radius": surface.noise_radius})
	var sounds: Dictionary[String, Array] = {}
	for kind: String in KINDS:
		sounds[kind] = [] + surface.get(kind)
	for kind: String in surface.other_kinds:
		sounds[kind] = sounds.get(kind, []) + [surface.other_kinds[kind]]
	for kind: String in sounds:
		_place = 'surface "%s", %s' % [surface.name, kind]
		_write_sound(table, kind, sounds[kind], surface.volume_db)


func _write_sound(table: String, kind: String, given: Array, volume_db: float) -> void:
	var weights: Dictionary[AudioStream, float] = {}
	var randomizers: Array[AudioStreamRandomizer] = []
	for stream: AudioStream in given:
		_gather(stream, 1.0, weights, randomizers)
	if weights.is_empty():
		return
	var clips: PackedStringArray = []
	for stream: AudioStream in weights:
		var file := JSON.stringify(_path_for(stream))
		clips.append(file if volume_db == 0.0 else "{ file = %s, volume_db = %f }" % [file, volume_db])
	_write("[%s.%s]" % [table, JSON.stringify(kind)])
	_write("clips = [%s]" % ", ".join(clips))
	if kind in LOOP_KINDS and not weights.keys().any(_has_loop_points):
		_write_key("loop_fade", LOOP_FADE)
	if not randomizers.is_empty():
		_write_randomizer(randomizers[0], weights.values())


# Finds the recordings inside randomizers, which may hold other randomizers.
static func _gather(
	stream: AudioStream, weight: float, weights: Dictionary[AudioStream, float], randomizers: Array[AudioStreamRandomizer]
) -> void:
	var randomizer := stream as AudioStreamRandomizer
	if stream == null or weight <= 0.0 or (randomizer != null and randomizer in randomizers):
		return
	if randomizer == null:
		weights[stream] = weights.get(stream, 0.0) + weight
		return
	randomizers.append(randomizer)
	for i: int in randomizer.streams_count:
		_gather(randomizer.get_stream(i), weight * randomizer.get_stream_probability_weight(i), weights, randomizers)


func _write_randomizer(randomizer: AudioStreamRandomizer, weights: Array) -> void:
	var cents := CENTS_IN_AN_OCTAVE * log(randomizer.random_pitch) / log(2.0)
	_write_key("random_cents", [-cents, cents])
	_write_key("random_db", [-randomizer.random_volume_offset_db, randomizer.random_volume_offset_db])
	if randomizer.playback_mode == AudioStreamRandomizer.PLAYBACK_SEQUENTIAL:
		_write_key("mode", "sequential")
	else:
		_write_key("weights", weights)
		_write_key("avoid_last", int(randomizer.playback_mode == AudioStreamRandomizer.PLAYBACK_RANDOM_NO_REPEATS))


static func _has_loop_points(stream: AudioStream) -> bool:
	return stream is AudioStreamWAV and (stream as AudioStreamWAV).loop_mode == AudioStreamWAV.LOOP_FORWARD


func _path_for(stream: AudioStream) -> String:
	var path := "stream %d" % (streams.size() + 1)
	if not stream.is_built_in():
		path = _folder + stream.resource_path.trim_prefix("res://")
	streams[path] = stream
	return path


func _write_walker(walker: ThudBankWalker) -> void:
	_place = 'walker type "%s"' % walker.name
	_write("[walkers.%s]" % JSON.stringify(walker.name))
	for key: String in ["base", "footwear", "weight", "speed", "step_length", "first_person"]:
		_write_unless_empty({key: walker.get(key)})


func _write_unless_empty(values: Dictionary[String, Variant]) -> void:
	for key: String in values:
		if values[key]:
			_write_key(key, values[key])


# TOML writes text, numbers, booleans and lists of them as JSON does.
func _write_key(key: String, value: Variant) -> void:
	if value is Vector2:
		var ends: Vector2 = value
		value = [ends.x, ends.y]
	_write("%s = %s" % [key, JSON.stringify(value)])


func _write(line: String) -> void:
	_lines.append(line)
	_places.append(_place)
