@tool
extends AudioStreamPlayer
## Plays an engine. Godot lets go of a playback only as it mixes, so one that is still playing at exit
## would leak, and outlive the library that holds its code. This waits for that mix.

const MIXES: int = 3
const PATIENCE_MSEC: int = 500


func _exit_tree() -> void:
	if not has_stream_playback():
		return
	stop()
	var give_up := Time.get_ticks_msec() + PATIENCE_MSEC
	var mixes: int = 0
	while mixes < MIXES and Time.get_ticks_msec() < give_up:
		var age := AudioServer.get_time_since_last_mix()
		OS.delay_msec(1)
		if AudioServer.get_time_since_last_mix() < age:
			mixes += 1
