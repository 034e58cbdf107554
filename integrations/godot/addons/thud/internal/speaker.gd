@tool
extends AudioStreamPlayer
## Plays one of an engine's outputs.

## How many of Godot's mixes it takes for a stopped playback to be freed.
const MIXES: int = 3
const PATIENCE_MSEC: int = 500


## Adds an output to the engine.
func _init(engine: ThudEngine) -> void:
	stream = ClassDB.instantiate(&"ThudNativeOutput")
	engine.add_output(stream)
	autoplay = true
	# The mixer has no recording that a browser could play by itself.
	playback_type = AudioServer.PLAYBACK_TYPE_STREAM


# Godot lets go of a playback only as it mixes. One that is still playing when the game exits would leak, and outlive
# the library that holds its code, so this waits for those mixes. While the game goes on there is no need to wait.
func _exit_tree() -> void:
	if not has_stream_playback() or _is_freed_during_play():
		return
	stop()
	var give_up := Time.get_ticks_msec() + PATIENCE_MSEC
	var mixes: int = 0
	while mixes < MIXES and Time.get_ticks_msec() < give_up:
		var age := AudioServer.get_time_since_last_mix()
		OS.delay_msec(1)
		if AudioServer.get_time_since_last_mix() < age:
			mixes += 1


func _is_freed_during_play() -> bool:
	var node: Node = self
	while node != null and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node != null
