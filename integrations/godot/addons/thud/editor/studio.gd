@tool
extends VBoxContainer
## The part of the dock that records the game's play and opens Thud's studio on it. The studio is a page in the
## browser, which the [code]thud[/code] tool serves.

const LiveBank := preload("../internal/live_bank.gd")
const Settings := preload("../internal/settings.gd")
## Where the tool is differs between machines, so this is an editor setting and not the project's.
const TOOL_SETTING := "thud/tool"
const DEFAULT_TRACE := "user://thud_trace.jsonl"
## How many of the last characters that the tool printed are shown.
const MOST_SHOWN: int = 600

var _live_bank: LiveBank
var _record := CheckButton.new()
var _open := Button.new()
var _said := Label.new()
# The result of OS.execute_with_pipe while the tool runs.
var _tool: Dictionary = {}


func _init(live_bank: LiveBank) -> void:
	_live_bank = live_bank
	_record.text = "Record play"
	_record.tooltip_text = "Writes a trace each time the game runs, to the file in the project setting thud/trace."
	_record.toggled.connect(_set_recording)
	_open.text = "Studio"
	_open.toggle_mode = true
	_open.tooltip_text = "Opens Thud's studio in the browser, where it follows the game as you play."
	_open.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_open.toggled.connect(func(on: bool) -> void: (_start if on else _stop).call())
	_said.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_said.custom_minimum_size.x = 200.0
	_said.hide()
	var row := HBoxContainer.new()
	row.add_child(_open)
	row.add_child(_record)
	add_child(row)
	add_child(_said)

	var editor := EditorInterface.get_editor_settings()
	if not editor.has_setting(TOOL_SETTING):
		editor.set_setting(TOOL_SETTING, "thud")
	editor.set_initial_value(TOOL_SETTING, "thud", false)
	editor.add_property_info({"name": TOOL_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})


func _process(_delta: float) -> void:
	_record.set_pressed_no_signal(Settings.value("trace") != "")
	if _tool.is_empty():
		return
	var is_running := OS.is_process_running(_tool["pid"])
	for pipe: FileAccess in [_tool["stdio"], _tool["stderr"]]:
		if pipe.get_length() > 0:
			_say((_said.text + pipe.get_buffer(pipe.get_length()).get_string_from_utf8()).right(MOST_SHOWN))
	if not is_running:
		_on_ended()


func _exit_tree() -> void:
	_stop()


func _set_recording(on: bool) -> void:
	if on == (Settings.value("trace") == ""):
		Settings.store("trace", DEFAULT_TRACE if on else "")


func _start() -> void:
	_set_recording(true)
	_say("")
	# Given a folder, the studio starts from the built-in bank, and saves any changes there as bank.toml.
	var bank := _live_bank.file_for_tool() if not _live_bank.path.is_empty() else ProjectSettings.globalize_path("res://")
	var trace := ProjectSettings.globalize_path(Settings.value("trace"))
	var words: PackedStringArray = ["studio", bank, "--follow", trace]
	_tool = OS.execute_with_pipe(EditorInterface.get_editor_settings().get_setting(TOOL_SETTING), words, false)
	if _tool.is_empty():
		_on_ended()


func _stop() -> void:
	if not _tool.is_empty():
		OS.kill(_tool["pid"])
	_tool = {}
	_say("")


func _on_ended() -> void:
	_tool = {}
	_open.set_pressed_no_signal(false)
	var cure := "The studio is not running. If the thud tool was not found, set its path in Editor Settings, under Thud."
	_say(_said.text.strip_edges() + "\n" + cure)


func _say(text: String) -> void:
	_said.text = text.strip_edges(true, false)
	_said.visible = not _said.text.is_empty()
