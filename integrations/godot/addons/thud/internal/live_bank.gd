@tool
extends Node
## Loads a bank, with its clips as Godot imported them. While the project is run from its folder, the bank is loaded
## again whenever it or one of its clips is saved.

signal loaded(errors: PackedStringArray, warnings: PackedStringArray)

const BankText := preload("bank_text.gd")
const Clips := preload("clips.gd")
const Settings := preload("settings.gd")
## The tool reads only TOML and packs, so a bank from the Inspector is written here for it.
const COPY_FOR_TOOL := "user://thud_inspector_bank.toml"
const WATCH_MSEC: int = 250

## The bank's file. It is empty for the built-in bank, and for one that was never saved.
var path: String = ""
## The last bank that loaded without errors, as the library holds it. It is null where there is no library.
var native: Object
## The bank, if it was made in the Inspector.
var described: ThudBank

var _watched: PackedStringArray = []
var _fingerprint: Array = []
var _next_look_msec: int = 0


func _init() -> void:
	if ThudEngine.is_available():
		native = ClassDB.instantiate(&"ThudNativeBank")


func _process(_delta: float) -> void:
	if path.is_empty() or not OS.has_feature("editor") or Time.get_ticks_msec() < _next_look_msec:
		return
	_next_look_msec = Time.get_ticks_msec() + WATCH_MSEC
	if _look() != _fingerprint:
		use_path(path)


## Null is the built-in bank.
func use(bank: ThudBank) -> void:
	_use(bank, bank.resource_path if bank != null and not bank.is_built_in() else "")


## An empty path is the built-in bank.
func use_path(bank_path: String) -> void:
	var file := ResourceUID.ensure_path(bank_path)
	var bank: ThudBank = null
	if file.get_extension().to_lower() in ["tres", "res"]:
		# The editor shares the resource with the Inspector, and a game wants what was last saved.
		var mode := ResourceLoader.CACHE_MODE_REUSE if Engine.is_editor_hint() else ResourceLoader.CACHE_MODE_IGNORE
		if ResourceLoader.exists(file):
			bank = ResourceLoader.load(file, "", mode) as ThudBank
	elif FileAccess.file_exists(file):
		bank = ThudBank.new()
		bank.data = FileAccess.get_file_as_bytes(file)
	if bank != null or bank_path.is_empty():
		_use(bank, file)
		return
	path = file
	described = null
	_fingerprint = _look()
	var problem := "%s: there is no such bank; correct the project setting thud/bank" % bank_path
	loaded.emit(PackedStringArray([problem]), PackedStringArray())


## Returns the bank's [code]sounds[/code], [code]surfaces[/code] and [code]walker_types[/code].
func catalogue() -> Dictionary:
	return native.call(&"catalogue")


## Returns the path at which the [code]thud[/code] tool can read the bank.
func file_for_tool() -> String:
	if described == null:
		return ProjectSettings.globalize_path(path)
	var copy := FileAccess.open(COPY_FOR_TOOL, FileAccess.WRITE)
	if copy != null:
		copy.store_string(BankText.new(described, ProjectSettings.globalize_path("res://")).text())
	return ProjectSettings.globalize_path(COPY_FOR_TOOL)


func _use(bank: ThudBank, file: String) -> void:
	if native == null:
		return
	path = file
	described = bank if bank != null and bank.data.is_empty() else null
	_watched.clear()
	var title := path if not path.is_empty() or bank == null else "bank"
	# A trace holds the name of each bank, and its replay must be able to open that.
	var is_traced: bool = Settings.value("trace") != "" and OS.has_feature("editor")
	var source := file_for_tool() if is_traced and (described != null or not path.is_empty()) else title
	var text := BankText.new(described) if described != null else null
	var errors: PackedStringArray = []
	var warnings: PackedStringArray = []
	var messages: Array
	if text != null:
		messages = native.call(&"load", source, text.text().to_utf8_buffer(), null, _load_stream.bind(text))
		for warning: String in text.warnings:
			warnings.append("%s: %s" % [title, warning])
	else:
		messages = native.call(&"load", source, bank.data if bank != null else PackedByteArray(), _list_folder, _load_clip)
	for message: Dictionary in messages:
		var place := ":%d" % message["line"] if message["line"] > 0 else ""
		if text != null:
			place = ": " + text.place_of(message["line"])
		var list := errors if message["is_error"] else warnings
		list.append("%s%s: %s" % [title, place, message["text"]])
	_fingerprint = _look()
	loaded.emit(errors, warnings)


# Returns something that differs whenever the bank or a clip has changed.
func _look() -> Array:
	if path.is_empty() or not OS.has_feature("editor"):
		return []
	# A file's time counts whole seconds, so the text itself is compared. A pack is too large for that.
	var marks: Array = [FileAccess.get_md5(path) if path.get_extension() != "thud" else ""]
	if described != null and Engine.is_editor_hint():
		var text := BankText.new(described)
		marks.append_array([text.text(), text.warnings])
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
	return Clips.decode(stream)


func _load_stream(clip: String, text: BankText) -> Variant:
	var stream: AudioStream = text.streams.get(clip)
	if stream == null:
		return "Thud cannot use this file's name; rename it"
	_watched.append(stream.resource_path + ".import")
	return Clips.decode(stream)
