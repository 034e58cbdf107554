@tool
## What the nodes share in the editor: the names in the project's bank, and warnings.

static var surfaces: PackedStringArray = []
static var walker_types: PackedStringArray = []


## Makes these text properties drop-downs that still take any name.
static func suggest(property: Dictionary, wanted: PackedStringArray, names: PackedStringArray) -> void:
	if str(property["name"]) in wanted:
		property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
		property["hint_string"] = ",".join(names)


## [param checks] maps each warning to whether it applies.
static func warnings(checks: Dictionary[String, bool], named: PackedStringArray = []) -> PackedStringArray:
	var found: PackedStringArray = []
	if not ProjectSettings.has_setting("autoload/Thud"):
		found.append("Enable Thud in Project Settings, under Plugins.")
	for text: String in checks:
		if checks[text]:
			found.append(text)
	for surface: String in named:
		if not surface.is_empty() and not surfaces.is_empty() and surface.to_lower() not in surfaces:
			found.append('The bank has no surface "%s". Choose one from the list.' % surface)
	return found
