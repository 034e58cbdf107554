@tool
extends Node
## Loads a bank into an engine, with clips as Godot imported them. Where the project is on disk, it
## loads again when the bank or a clip is saved.

signal loaded(errors: PackedStringArray, warnings: PackedStringArray)

const WATCH_MSEC: int = 250

var path: String = ""

var _engine: ThudEngine
var _watched: PackedStringArray = []
var _fingerprint: Array = []
var _next_look_msec: int = 0


func _init(engine: ThudEngine) -> void:
	_engine = engine


func _process(_delta: float) -> void:
	if path.is_empty() or not OS.has_feature("editor") or Time.get_ticks_msec() < _next_look_msec:
		return
	_next_look_msec = Time.get_ticks_msec() + WATCH_MSEC
	if _look() != _fingerprint:
		use_path(path)


func use(bank: ThudBank) -> void:
	path = bank.resource_path if bank != null else ""
	if bank == null:
		_load("", [])
	else:
		_load(path if not path.is_empty() else "bank", bank.data)


## An empty path is the built-in bank.
func use_path(bank_path: String) -> void:
	path = ResourceUID.ensure_path(bank_path)
	if path.is_empty():
		_load("", [])
	elif FileAccess.file_exists(path):
		_load(path, FileAccess.get_file_as_bytes(path))
	else:
		_fingerprint = _look()
		var problem := "%s: there is no such bank; correct the project setting thud/bank" % bank_path
		loaded.emit(PackedStringArray([problem]), PackedStringArray())


func _load(bank_name: String, data: PackedByteArray) -> void:
	_watched.clear()
	var errors: PackedStringArray = []
	var warnings: PackedStringArray = []
	for message: Dictionary in _engine.load_bank(bank_name, data, _list_folder, _load_clip):
		var list := errors if message["is_error"] else warnings
		list.append("%s:%d: %s" % [bank_name, message["line"], message["text"]])
	_fingerprint = _look()
	loaded.emit(errors, warnings)


func _look() -> Array:
	if path.is_empty() or not OS.has_feature("editor"):
		return []
	# Times count whole seconds, so the text itself is compared.
	var marks: Array = [FileAccess.get_md5(path) if path.get_extension() != "thud" else ""]
	for file: String in _watched + PackedStringArray([path]):
		if file.ends_with("/"):
			marks.append(ResourceLoader.list_directory(file))
		else:
			marks.append(FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0)
	return marks


func _beside_bank(relative: String) -> String:
	return path.get_base_dir().path_join(relative).simplify_path()


func _list_folder(relative: String) -> PackedStringArray:
	var folder := _beside_bank(relative).path_join("")
	if not DirAccess.dir_exists_absolute(folder):
		return []
	_watched.append(folder)
	return ResourceLoader.list_directory(folder)


func _load_clip(relative: String) -> Variant:
	var file := _beside_bank(relative)
	_watched.append(file + ".import")
	var stream: AudioStream = null
	if ResourceLoader.exists(file):
		stream = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE) as AudioStream
	if stream == null:
		return "Godot has not imported it as audio; use WAV, Ogg Vorbis or MP3, or `thud pack` the bank"

	var clip := {"sample_rate": AudioServer.get_mix_rate()}
	var wav := stream as AudioStreamWAV
	if wav != null:
		clip["sample_rate"] = wav.mix_rate
		if wav.loop_mode == AudioStreamWAV.LOOP_FORWARD:
			clip.merge({"loop_start": wav.loop_begin, "loop_end": wav.loop_end})
	elif stream is AudioStreamOggVorbis:
		clip["sample_rate"] = (stream as AudioStreamOggVorbis).packet_sequence.sampling_rate
	var rate: float = clip["sample_rate"]
	var playback := stream.instantiate_playback()
	playback.start()
	# At this speed Godot gives the clip's own frames, so it is resampled only once, by Thud.
	var speed := AudioServer.get_mix_rate() / rate
	clip["samples"] = playback.mix_audio(speed, roundi(stream.get_length() * rate)).to_byte_array()
	return clip
