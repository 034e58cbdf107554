extends RefCounted
## Decides which of Godot's audio buses each of the bank's buses goes to.

const Settings := preload("settings.gd")
const MASTER := "Master"

var _default: String = Settings.value("bus")
var _routes: Dictionary[String, String] = {}
var _found: Dictionary[String, String] = {}
var _reported: Dictionary[String, bool] = {}


func _init() -> void:
	var routes: Dictionary = Settings.value("buses")
	for thud_bus: Variant in routes:
		route(str(thud_bus), str(routes[thud_bus]))
	AudioServer.bus_layout_changed.connect(_forget)
	AudioServer.bus_renamed.connect(_forget.unbind(3))


func route(thud_bus: String, godot_bus: String) -> void:
	_routes[thud_bus.to_lower()] = godot_bus
	_forget()


func godot_bus_for(thud_bus: String) -> String:
	if not _found.has(thud_bus):
		_found[thud_bus] = _existing(_choose(thud_bus.to_lower()))
	return _found[thud_bus]


# A bus's own route wins over its parent's. A bus of the same name counts only while the game has chosen no bus at all.
func _choose(thud_bus: String) -> String:
	var namesake := ""
	var path := thud_bus
	while not path.is_empty():
		var routed: String = _routes.get(path, "")
		if not routed.is_empty():
			return routed
		if namesake.is_empty():
			namesake = _bus_called(path.get_file())
		path = path.substr(0, maxi(path.rfind("/"), 0))
	return namesake if _default == MASTER and not namesake.is_empty() else _default


static func _bus_called(title: String) -> String:
	for bus: int in AudioServer.bus_count:
		if AudioServer.get_bus_name(bus).to_lower() == title:
			return AudioServer.get_bus_name(bus)
	return ""


func _existing(godot_bus: String) -> String:
	if AudioServer.get_bus_index(godot_bus) >= 0:
		return godot_bus
	if not _reported.has(godot_bus):
		_reported[godot_bus] = true
		push_warning('Thud: there is no audio bus "%s", so its sounds go to Master. Add it in the Audio panel.' % godot_bus)
	return MASTER


func _forget() -> void:
	_found.clear()
