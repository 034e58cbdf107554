@tool
extends EditorExportPlugin
## A project's first scan comes before any script's loader, so Godot takes the banks that it finds then
## for plain text, and would leave them out of the game. This adds them.


func _get_name() -> String:
	return "Thud"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_add_banks(EditorInterface.get_resource_filesystem().get_filesystem())


func _add_banks(folder: EditorFileSystemDirectory) -> void:
	for file: String in DirAccess.get_files_at(folder.get_path()):
		var path := folder.get_path().path_join(file)
		var index := folder.find_file_index(file)
		if ThudBankLoader.is_bank(path) and (index < 0 or folder.get_file_type(index) != &"Resource"):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for i: int in folder.get_subdir_count():
		_add_banks(folder.get_subdir(i))
