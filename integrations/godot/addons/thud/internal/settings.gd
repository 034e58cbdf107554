@tool
## The project settings under [code]thud/[/code].

const DEFAULTS: Dictionary[String, Variant] = {
	"bank": "",
	"bus": "Master",
	"buses": {},
	"area_mask": 1,
	"all_bodies": false,
	"overlay": false,
	"time_pitch": 1.0,
	"trace": "",
	"2d/pixels_per_metre": 0.0,
	"2d/view": 0,
	"limits/max_voices": 64,
	"limits/max_loops": 1024,
	"limits/max_walkers": 1024,
	"limits/max_bodies": 2048,
	"limits/max_contacts": 4096,
	"limits/max_sounds": 1024,
}
## How the editor shows some of them, as a property hint and its text.
const HINTS: Dictionary[String, Array] = {
	"bank": [PROPERTY_HINT_FILE_PATH, "*.tres,*.res,*.toml,*.thud"],
	"buses": [PROPERTY_HINT_DICTIONARY_TYPE, "String;String"],
	"area_mask": [PROPERTY_HINT_LAYERS_3D_PHYSICS, ""],
	"time_pitch": [PROPERTY_HINT_RANGE, "0,1,0.01"],
	"trace": [PROPERTY_HINT_PLACEHOLDER_TEXT, "user://thud_trace.jsonl"],
	"2d/pixels_per_metre": [PROPERTY_HINT_RANGE, "0,512,0.1,or_greater"],
	"2d/view": [PROPERTY_HINT_ENUM, "Automatic,Side-on,Top-down"],
}


## Returns a setting, or its override for this platform.
static func value(key: String) -> Variant:
	if not ProjectSettings.has_setting("thud/" + key):
		return DEFAULTS[key]
	return ProjectSettings.get_setting_with_override("thud/" + key)


static func store(key: String, new_value: Variant) -> void:
	ProjectSettings.set_setting("thud/" + key, new_value)
	ProjectSettings.save()


static func engine_config() -> Dictionary:
	var config := {"sample_rate": AudioServer.get_mix_rate()}
	for key: String in DEFAULTS:
		config[key.get_file()] = value(key)
	return config


static func show_in_editor() -> void:
	for key: String in DEFAULTS:
		var setting := "thud/" + key
		var hint: Array = HINTS.get(key, [PROPERTY_HINT_NONE, ""])
		# The editor must be given a dictionary that it may change, and a constant is read-only.
		var initial: Variant = {} if DEFAULTS[key] is Dictionary else DEFAULTS[key]
		ProjectSettings.set_setting(setting, ProjectSettings.get_setting(setting, initial))
		ProjectSettings.set_initial_value(setting, initial)
		ProjectSettings.set_as_basic(setting, not key.begins_with("limits"))
		ProjectSettings.add_property_info({"name": setting, "type": typeof(initial), "hint": hint[0], "hint_string": hint[1]})
