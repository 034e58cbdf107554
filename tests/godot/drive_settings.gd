extends "drive_engine.gd"
## The settings that drive_engine.gd leaves at their defaults, with physics on a thread of its own.


func run():
	thud = ThudWorld.current
	stage = add(Node3D.new(), {}, root)
	listen_to("Master")
	add_buses()
	Engine.time_scale = 0.5
	await tone("slow", "wav")
	Engine.time_scale = 1.0
	for i in 9:
		thud.play("tone", "wav", Vector3.ZERO)
	await end("crowd", {overlay = thud.overlay})

	thud.bank = null
	var cave = solid(Area3D.new(), Vector3.ONE * 2, Vector3.ZERO)
	cave.collision_layer = 2
	cave.audio_bus_override = true
	cave.audio_bus_name = "Cave"
	await knock("entering", Vector3.ZERO)
	await knock("cave", Vector3.ZERO)
	cave.free()

	thud.route_bus("sfx", "Master")
	for amount in [0, 1]:
		await begin_on_buses()
		var level = add(Node3D.new())
		drop("Crate", Vector3(0, 0, -2), level)
		thud.set_occlusion(level.get_node("Crate"), amount)
		await ticks(0.6)
		await end_on_buses("occlusion %d" % amount)
		level.free()
