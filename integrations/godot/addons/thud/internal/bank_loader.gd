@tool
class_name ThudBankLoader
extends ResourceFormatLoader
## Makes banks resources, so that they are exported with the game.

const FirstImport := preload("first_import.gd")


# This is the only script of the add-on that Godot runs before the plug-in has been enabled.
static func _static_init() -> void:
	FirstImport.wait_for_help()


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml", "thud"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if is_bank(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "ThudBank" if is_bank(path) else ""


func _load(path: String, _original_path: String, _threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var bank := ThudBank.new()
	bank.data = FileAccess.get_file_as_bytes(path)
	return bank


# A project may hold other TOML, which must not be exported for Thud's sake.
static func is_bank(path: String) -> bool:
	if path.get_extension().to_lower() != "toml":
		return path.get_extension().to_lower() == "thud"
	var text := FileAccess.get_file_as_string(path)
	return "surfaces" in text or "built_in" in text
