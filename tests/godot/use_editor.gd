@tool
extends EditorPlugin
## Does in the editor what a new user would.


func _enter_tree():
	get_tree().process_frame.connect(_wait_for_the_scan)


# Not with await, which Godot cancels when it finds the extension.
func _wait_for_the_scan():
	var is_ready = Engine.get_process_frames() > 60 and not EditorInterface.get_resource_filesystem().is_scanning()
	if is_ready and ClassDB.class_exists("ThudNative"):
		get_tree().process_frame.disconnect(_wait_for_the_scan)
		_use()


func _use():
	EditorInterface.set_plugin_enabled("thud", true)
	var capture = AudioEffectCapture.new()
	capture.buffer_length = 120.0
	AudioServer.add_bus_effect(0, capture)
	await get_tree().create_timer(0.5).timeout
	var dock = get_tree().root.find_children("", "EditorDock", true, false).filter(func(d): return d.title == "Thud")[0]
	var buttons = dock.find_children("", "Button", true, false).filter(func(button): return button.text == "Play")
	buttons[0].pressed.emit()
	# The dock starts the sound in its next frame, which on a busy machine may be seconds away.
	for i in 2:
		await get_tree().process_frame
	var wanted = capture.get_frames_available() + 40000
	while capture.get_frames_available() < wanted:
		await get_tree().process_frame
	var report = {buttons = buttons.size(), peak = Array(capture.get_buffer(wanted)).max().x}

	var surface = load("res://addons/thud/nodes/surface.gd").new()
	report.choices = surface.get_property_list().filter(func(p): return p.name == "surface")[0].hint_string
	var steps = load("res://addons/thud/nodes/footsteps.gd").new()
	surface.add_child(steps)
	report.misplaced = steps._get_configuration_warnings()
	surface.free()

	ProjectSettings.set_setting("thud/bank", "res://broken.toml")
	await get_tree().create_timer(0.5).timeout
	report.shown = dock.find_children("", "Label", true, false).map(func(label): return label.text)
	ProjectSettings.set_setting("thud/bank", "")
	await until(func(): return button_in(dock, "New bank") != null)

	button_in(dock, "New bank").pressed.emit()
	report.new_bank = ProjectSettings.get_setting("thud/bank")
	var bank = EditorInterface.get_inspector().get_edited_object()
	bank.surfaces[0].name = "porch"
	await until(func(): return dock.find_children("", "FoldableContainer", true, false).any(func(f): return f.title == "porch"))
	bank.surfaces[0].base = "wod"
	await until(func(): return "wod" in text_of(dock))
	report.inspector_error = text_of(dock)

	EditorInterface.get_editor_settings().set_setting("thud/tool", ProjectSettings.globalize_path("res://tool.sh"))
	button_in(dock, "Studio").button_pressed = true
	await until(func(): return "--follow" in text_of(dock))
	report.studio = text_of(dock)
	button_in(dock, "Studio").button_pressed = false
	report.trace = [ProjectSettings.get_setting("thud/trace")]
	await until(func(): return button_in(dock, "Record play").button_pressed)
	button_in(dock, "Record play").button_pressed = false
	report.trace.append(ProjectSettings.get_setting("thud/trace"))
	ProjectSettings.set_setting("thud/bank", "")
	ProjectSettings.save()
	print("REPORT ", JSON.stringify(report))
	get_tree().quit()


func until(condition):
	while not condition.call():
		await get_tree().process_frame


func button_in(dock, text):
	return dock.find_children("", "Button", true, false).filter(func(button): return button.text == text).pop_back()


func text_of(dock):
	return "\n".join(dock.find_children("", "Label", true, false).map(func(label): return label.text))
