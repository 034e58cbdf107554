extends "driver.gd"
## How the add-on fits into Godot: buses, areas, viewports, cameras and banks. Each part has a scene of its own.

const BUSES = ["Cave", "Echo", "Steps", "Contacts"]

var thud
var stage
var captures = {}


func run():
	thud = ThudWorld.current
	await ticks(1.0)
	await end("early", {pool = thud.surface_at(null, Vector3(20, 0, 0))})
	root.get_node("Early").free()
	for part in [loops, worlds, cameras, flat, inspector_bank, files, buses]:
		stage = Node3D.new()
		root.add_child(stage)
		await part.call()
		stage.free()


func add(node, properties = {}, parent = stage):
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func solid(body, size, place, parent = stage):
	var collider = add(CollisionShape3D.new(), {shape = BoxShape3D.new()}, body)
	collider.shape.size = size
	return add(body, {position = place}, parent)


## A crate that lands within a third of a second.
func drop(title, place, parent):
	solid(StaticBody3D.new(), Vector3(4, 1, 4), place + Vector3.DOWN * 0.5, parent)
	var crate = RigidBody3D.new()
	crate.name = title
	crate.add_child(ThudBody.new())
	solid(crate, Vector3.ONE, place + Vector3.UP, parent)


## Plays one sound, and notes the level on each bus and in each ear.
func knock(title, place, kind = "impact", surface = "rubber"):
	await begin_on_buses()
	thud.play(surface, kind, place, 4)
	await end_on_buses(title)


func begin_on_buses():
	await begin()
	for bus in captures:
		captures[bus].clear_buffer()


func end_on_buses(title):
	await hear(0.2)
	await end(title)
	for bus in captures:
		var level = Vector2.ZERO
		for frame in captures[bus].get_buffer(captures[bus].get_frames_available()):
			level = level.max(frame.abs())
		report[title][bus] = [level.x, level.y]


func listen_to(bus):
	captures[bus] = AudioEffectCapture.new()
	captures[bus].buffer_length = 20.0
	AudioServer.add_bus_effect(AudioServer.get_bus_index(bus), captures[bus])


func loops():
	listen_to("Master")
	await begin()
	var slide = thud.play("wood", "slide", Vector3.LEFT * 2, 3)
	await end_on_buses("loop left")
	thud.change(slide, Vector3.RIGHT * 2, 3, 0.25)
	await hear(0.4)
	captures.Master.clear_buffer()
	await end_on_buses("loop right")
	thud.stop(slide)
	await ticks(0.5)
	await end("loop stopped")


func worlds():
	add(Camera3D.new())
	var preview = add(SubViewport.new(), {own_world_3d = true})
	add(Camera3D.new(), {}, preview)
	drop("Preview", Vector3.ZERO, preview)
	solid(ThudVolume.new(), Vector3.ONE * 9, Vector3.RIGHT * 10, preview)
	drop("Main", Vector3.ZERO, stage)
	for x in [300, 600]:
		add(Camera3D.new(), {position = Vector3.RIGHT * x}, add(SubViewport.new(), {audio_listener_enable_3d = x == 300}))
		drop("At %d" % x, Vector3.RIGHT * x, stage)
	var other = add(SubViewport.new(), {own_world_3d = true, audio_listener_enable_3d = true})
	add(Camera3D.new(), {position = Vector3.RIGHT * 900}, other)
	drop("Other near", Vector3.RIGHT * 900, other)
	drop("Other far", Vector3.ZERO, other)
	await ticks(0.7)
	await end("worlds", {surface = thud.surface_at(null, Vector3.RIGHT * 10), spaces = thud._spaces.size()})
	for child in stage.get_children():
		child.free()

	# The whole game is drawn in a SubViewport, whose listener was never enabled.
	var view = add(SubViewport.new(), {own_world_3d = true})
	add(Camera3D.new(), {position = Vector3.RIGHT * 100}, view)
	drop("Pixel art", Vector3.RIGHT * 100, view)
	await ticks(0.7)
	await end("forgotten", {spaces = thud._spaces.size()})


func cameras():
	solid(StaticBody3D.new(), Vector3(400, 1, 400), Vector3.DOWN * 0.5)
	var hero = solid(CharacterBody3D.new(), Vector3(0.5, 1.8, 0.5), Vector3(30, 0.9, 0))
	hero.add_child(ThudFootsteps.new())
	var views = {
		near = {position = Vector3(30, 1.6, 1)},
		high = {position = Vector3(0, 90, 90), rotation = Vector3(-PI / 4, 0, 0)},
		orthographic = {position = Vector3(0, 2, 150), projection = Camera3D.PROJECTION_ORTHOGONAL, size = 80},
		standing = {position = Vector3(30, 1.6, 100)},
	}
	for title in views:
		var camera = add(Camera3D.new(), views[title])
		await knock(title, hero.position)
		if title == "standing":
			thud.focus = hero
			await knock("focused", hero.position)
			thud.focus = null
			thud.listener = hero
			await knock("chosen", hero.position)
			thud.listener = null
		camera.free()
	hero.free()
	add(Camera3D.new(), views.high)
	await knock("nobody", Vector3.ZERO)


func flat():
	var room = add(Node2D.new())
	add(Camera2D.new(), {position = Vector2(20000, 0)}, room)
	await knock("2d left", Vector2(19600, 0))
	await knock("2d far", Vector2.ZERO)
	add(AudioListener2D.new(), {position = Vector2(-400, 0)}, room).make_current()
	var heard = []
	thud.played.connect(func(cue): heard.append(cue.position_2d.round()), CONNECT_ONE_SHOT)
	await knock("2d listener", Vector2(10, 20))
	report["2d listener"].at = [heard[0].x, heard[0].y]


func inspector_bank():
	add(Camera3D.new())
	await begin()
	for kind in ["step", "step", "step", "step", "impact", "ping"]:
		thud.play("deck", kind, Vector3.ZERO, 4)
		await ticks(0.05)
	var floor_body = solid(StaticBody3D.new(), Vector3.ONE, Vector3.DOWN)
	floor_body.physics_material_override = PhysicsMaterial.new()
	floor_body.physics_material_override.resource_name = "Zork_01"
	await end("inspector", {surface = thud.surface_at(floor_body, Vector3.ZERO),
		walkers = thud._live_bank.catalogue().walker_types})


func files():
	for bank in ["files.toml", "files.thud"]:
		thud.bank = load("res://" + bank)
		for kind in ["wav", "ogg", "mp3"]:
			await tone(bank + " " + kind, kind)
	Engine.time_scale = 0.5
	await tone("slow", "wav")
	Engine.time_scale = 1.0
	thud.bank = null


## Notes the frequency that is heard, in which a wrong sample rate shows.
func tone(title, kind):
	await begin_on_buses()
	thud.play("tone", kind, Vector3.ZERO)
	await hear(0.5)
	var crossings = []
	var samples = captures.Master.get_buffer(captures.Master.get_frames_available())
	for i in range(1, samples.size()):
		if samples[i - 1].x < 0.05 and samples[i].x >= 0.05:
			crossings.append(i)
	await end(title, {hertz = 100 * AudioServer.get_mix_rate() / (crossings[110] - crossings[10])})


func add_buses():
	for bus in BUSES:
		AudioServer.add_bus()
		AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
		# A muted bus still runs its effects, so Master then has only what went straight to it.
		AudioServer.set_bus_mute(AudioServer.bus_count - 1, true)
		listen_to(bus)


func buses():
	add_buses()
	await knock("routed", Vector3.ZERO, "step")
	await knock("namesake", Vector3.ZERO)
	thud.route_bus("sfx", "Master")
	await knock("rerouted", Vector3.ZERO)

	var cave = solid(Area3D.new(), Vector3(2, 2, 2), Vector3(-2, 1, 0))
	cave.audio_bus_override = true
	cave.audio_bus_name = "Cave"
	var hall = solid(Area3D.new(), Vector3(2, 2, 2), Vector3(2, 1, 0))
	hall.reverb_bus_enabled = true
	hall.reverb_bus_name = "Echo"
	hall.reverb_bus_amount = 0.5
	await knock("cave", Vector3.LEFT * 2)
	await knock("hall", Vector3.RIGHT * 2)
	hall.reverb_bus_uniformity = 1.0
	hall.get_child(0).shape.size.x = 5
	await knock("uniform", Vector3.RIGHT * 4)
	hall.free()
	cave.collision_layer = 2
	await knock("masked", Vector3.LEFT * 2)
	cave.collision_layer = 1

	var cellar = add(Area2D.new(), {audio_bus_override = true, audio_bus_name = "Cave", position = Vector2(50, 20)})
	add(CollisionShape2D.new(), {shape = RectangleShape2D.new()}, cellar)
	await knock("cellar", cellar.position)

	var slide = thud.play("wood", "slide", Vector3.ZERO, 3)
	for stop in [["loop in", Vector3.LEFT * 2], ["loop out", Vector3.ZERO]]:
		await ticks(0.1)
		thud.change(slide, stop[1], 3)
		await ticks(0.3)
		await hear(0.4)
		for bus in captures:
			captures[bus].clear_buffer()
		await end_on_buses(stop[0])
