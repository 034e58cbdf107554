@tool
## Keeps Godot from crashing as it leaves the first headless import of a project.
##
## When the editor finds a new extension, it reloads its help on a thread, which ends by queuing a call. A short
## headless run exits before that call is made, and Godot then makes it after the help has been freed. Opening a page
## of help waits for the thread, so the call is made in time.


static func wait_for_help() -> void:
	if Engine.is_editor_hint() and DisplayServer.get_name() == "headless":
		_open_help.call_deferred()


# An exported game has no editor classes, so they are not named here.
static func _open_help() -> void:
	var scripts: Object = Engine.get_singleton(&"EditorInterface").call(&"get_script_editor")
	scripts.call(&"goto_help", "class_name:RefCounted")
