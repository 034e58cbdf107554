@tool
## The project settings under [code]thud/[/code].

const DEFAULTS: Dictionary[String, Variant] = {
	"bank": "",
	"bus": "Master",
	"all_bodies": false,
	"overlay": false,
	"time_pitch": 1.0,
	"limits/max_voices": 64,
	"limits/max_loops": 1024,
	"limits/max_walkers": 1024,
	"limits/max_bodies": 2048,
	"limits/max_contacts": 4096,
	"limits/max_sounds": 1024,
}


static func value(key: String) -> Variant:
	return ProjectSettings.get_setting("thud/" + key, DEFAULTS[key])


static func engine_config() -> Dictionary:
	var config := {"sample_rate": AudioServer.get_mix_rate()}
	for key: String in DEFAULTS:
		config[key.get_file()] = value(key)
	return config


static func show_in_editor() -> void:
	for key: String in DEFAULTS:
		var info := {"name": "thud/" + key, "type": typeof(DEFAULTS[key])}
		if key == "bank":
			info.merge({"hint": PROPERTY_HINT_FILE_PATH, "hint_string": "*.toml,*.thud"})
		ProjectSettings.set_setting("thud/" + key, value(key))
		ProjectSettings.set_initial_value("thud/" + key, DEFAULTS[key])
		ProjectSettings.set_as_basic("thud/" + key, not key.begins_with("limits"))
		ProjectSettings.add_property_info(info)
