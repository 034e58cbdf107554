extends "driver.gd"
## Plays the gym with its own keys.

var player


func run():
	change_scene_to_file("res://gym.tscn")
	await scene_changed
	player = current_scene.get_node("Player")
	await ticks(1.5)
	await end("rest")
	for part in [lanes, ledges, platform, guard, mixing, dropped, pool, tunnel, car, props, room]:
		await part.call()


func go_to(place):
	player.position = place
	player.velocity = Vector3.ZERO
	player.get_node("ThudFootsteps").teleported()
	await begin()


func walk(keys, seconds):
	press(keys)
	await ticks(seconds)
	press(keys, false)


func lanes():
	for lane in current_scene.get_node("Lanes").get_children():
		await go_to(lane.position + Vector3(0, 0.06, -2))
		await walk([KEY_W, KEY_SHIFT], 1.4)
		await end(str(lane.name))


func ledges():
	await go_to(Vector3(15, 0, -9.6))
	await walk([KEY_W], 1.7)
	await end("stairs", {height = player.position.y})
	for ledge in [Vector3(15, 1.05, 3), Vector3(15, 1.95, -6.5), Vector3(15, 3, -18.8)]:
		await go_to(ledge)
		press([KEY_W])
		while player.is_on_floor():
			await physics_frame
		await walk([KEY_W], 0.1)
		await ticks(0.9)
		await end("ledge %d" % roundi(ledge.y))
	await go_to(Vector3(0, 0, 9))
	await walk([KEY_SPACE], 0.1)
	await ticks(1.2)
	await end("jump")


func platform():
	await go_to(current_scene.get_node("Platform/Deck").global_position + Vector3(0.5, 0.06, 0))
	var travel = 0.0
	for i in 150:
		var before = player.position
		await physics_frame
		travel += before.distance_to(player.position)
	await end("platform", {travel = travel})


func guard():
	var watcher = current_scene.get_node("Guard")
	for way in [["Carpet", KEY_C], ["Metal", KEY_SHIFT]]:
		await go_to(current_scene.get_node("Lanes/" + way[0]).position + Vector3(0, 0.06, -10 if way[1] == KEY_C else -3))
		watcher.alert = 0.0
		await walk([KEY_W, way[1]], 1.4)
		await ticks(0.6)
		var facing = (-watcher.basis.z).dot(watcher.position.direction_to(player.position))
		await end("guard " + way[0], {alert = watcher.alert > 0, facing = facing})


func step_aloud(title):
	await begin()
	for i in 4:
		ThudWorld.current.play("wood", "step", player.position, 3.0)
		await hear(0.15)
	await end(title)


func mixing():
	await go_to(Vector3(0, 0, 9))
	await step_aloud("healthy")
	await walk([KEY_H], 0.7)
	await step_aloud("low health")
	await walk([KEY_H], 0.1)


func dropped():
	await go_to(Vector3(0, 0, -15))
	await walk([KEY_R], 1.0)
	var marble = current_scene.get_node("MarbleRun/Dropper/Marble")
	for tick in 900:
		if marble.global_position.y > 0.15:
			await physics_frame
	await end("dropped", {marble_height = marble.global_position.y})
	for dropper in get_nodes_in_group("droppers"):
		dropper.get_child(0).free()


func pool():
	await go_to(Vector3(1, 1, -21))
	var signalled = []
	player.get_node("ThudFootsteps").stepped.connect(func(cue): signalled.append(cue.kind + " " + cue.surface))
	await walk([KEY_W], 1.5)
	await end("pool")
	await go_to(Vector3(-5, 0, -21))
	signalled.clear()
	await walk([KEY_W], 1.0)
	await end("wet")
	report.wet.signalled = signalled.duplicate()


func tunnel():
	var reverb = AudioEffectCapture.new()
	reverb.buffer_length = 20.0
	AudioServer.add_bus_effect(AudioServer.get_bus_index("Reverb"), reverb)
	await go_to(Vector3(-17, 0, -19))
	await walk([KEY_W], 1.0)
	await hear(0.2)
	await end("tunnel", {reverb = Array(reverb.get_buffer(reverb.get_frames_available())).max().x})
	# A reverb's tail never quite ends, and later parts listen for silence.
	AudioServer.set_bus_mute(AudioServer.get_bus_index("Reverb"), true)


func car():
	await go_to(Vector3(0, 0, 9))
	await walk([KEY_V], 0.1)
	await walk([KEY_UP], 3.5)
	await walk([KEY_UP, KEY_LEFT], 0.8)
	await end("car")
	current_scene.get_node("Road/Car").free()
	player.get_node("Camera").make_current()


func room():
	press([KEY_TAB])
	await scene_changed
	await begin()
	await walk([KEY_D], 4.2)
	await end("room")
	current_scene.drop_crate(Vector2(200, 400))
	await ticks(1.0)
	await end("room crate")
	press([KEY_TAB])
	await scene_changed
	player = current_scene.get_node("Player")
	await shoved("Sliding at exit")


func thrown(kind, title):
	var prop = load("res://props/%s.tscn" % kind).instantiate()
	prop.name = title
	player.throw(prop)
	return prop


func shoved(title):
	var crate = thrown("crate", title)
	crate.position.y = 0.3
	crate.constant_force = Vector3.FORWARD * 36
	crate.linear_velocity = Vector3.FORWARD * 2
	await ticks(0.6)
	return crate


func props():
	await go_to(Vector3(-18, 0, 13))
	var ball = thrown("ball", "Ball")
	ball.linear_velocity = Vector3.RIGHT * 3
	while not ball.sleeping and ball.position.y > 0:
		await physics_frame
	await begin_keeping_cues()
	await end("ball")

	var crate = await shoved("Freed")
	await end("sliding")
	paused = true
	await begin()
	await end("paused")
	paused = false
	await end("resumed")
	crate.free()
	await begin_keeping_cues()
	await end("freed")

	await shoved("Left behind")
	change_scene_to_file("res://gym.tscn")
	await scene_changed
	player = current_scene.get_node("Player")
	await begin_keeping_cues()
	await end("scene change")
	await walk([KEY_W], 1.0)
	await end("new scene")


func begin_keeping_cues():
	var kept = cues
	await begin()
	cues = kept
