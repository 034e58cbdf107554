extends SceneTree
## What the scripts that drive Godot share. Each prints what it heard as JSON, for a test to judge.

var report = {}
var cues = []
var capture = AudioEffectCapture.new()
var peak = 0.0
var energy = 0.0
var frames = 0


func _initialize():
	AudioServer.add_bus_effect(0, capture)
	capture.buffer_length = 10.0
	await process_frame
	process_frame.connect(_listen)
	ThudWorld.current.played.connect(_note.bind("play"))
	ThudWorld.current.stopped.connect(_note.bind("stop"))
	await call("run")
	print("REPORT ", JSON.stringify(report))
	quit()


func _note(cue, op):
	var source = str(cue.source.name) if cue.source else ""
	cues.append({op = op, kind = cue.kind, surface = cue.surface, other = cue.other, source = source,
		clip = cue.clip, loudness = cue.loudness, voice = cue.voice, foot = cue.foot, x = cue.position.x})


func _listen():
	for frame in capture.get_buffer(capture.get_frames_available()):
		peak = maxf(peak, maxf(absf(frame.x), absf(frame.y)))
		energy += frame.length_squared()
		frames += 1


func ticks(seconds):
	for i in roundi(seconds * 60):
		await physics_frame


## Until the mixer has made this much sound, however busy the machine is.
func hear(seconds):
	var until = frames + seconds * AudioServer.get_mix_rate()
	while frames < until:
		await process_frame


## Lets tails die, and forgets what was heard.
func begin():
	await ticks(0.2)
	for attempt in 30:
		peak = 0.0
		await hear(0.1)
		if peak == 0.0:
			break
	energy = 0.0
	cues = []


func end(title, extra = {}):
	await hear(0.25)
	report[title] = extra.merged({cues = cues, peak = peak, energy = energy, voices = ThudWorld.current.stats().voices})
	cues = []
	peak = 0.0


func press(keys, down = true):
	for key in keys:
		var event = InputEventKey.new()
		event.physical_keycode = key
		event.keycode = key
		event.pressed = down
		Input.parse_input_event(event)
