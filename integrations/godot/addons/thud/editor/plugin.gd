@tool
extends EditorPlugin
## Adds the autoload, the project settings and the dock.

const BankExport := preload("bank_export.gd")
const Dock := preload("dock.gd")
const Settings := preload("../internal/settings.gd")

var _dock: EditorDock
var _bank_export := BankExport.new()


func _enable_plugin() -> void:
	var folder := (get_script() as Script).resource_path.get_base_dir().get_base_dir()
	add_autoload_singleton("Thud", folder.path_join("world.gd"))


func _disable_plugin() -> void:
	remove_autoload_singleton("Thud")


func _enter_tree() -> void:
	Settings.show_in_editor()
	_dock = EditorDock.new()
	_dock.title = "Thud"
	_dock.default_slot = EditorDock.DOCK_SLOT_LEFT_UR
	_dock.add_child(Dock.new() as Control if ThudEngine.is_available() else _explain_silence())
	add_dock(_dock)
	add_export_plugin(_bank_export)


func _exit_tree() -> void:
	remove_export_plugin(_bank_export)
	remove_dock(_dock)
	_dock.free()


static func _explain_silence() -> Control:
	var label := Label.new()
	label.text = ThudEngine.why_unavailable()
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.custom_minimum_size.x = 200.0
	return label
