extends "driver.gd"
## The features that the gym does not use, each in a scene of its own.

var stage


func run():
	for part in [first_footsteps, animation, mesh_surfaces, every_body, buses, slow_motion, reloading]:
		stage = Node3D.new()
		root.add_child(stage)
		await begin()
		await part.call()
		stage.free()


func solid(body, size, place):
	var collider = CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.position = place
	body.add_child(collider)
	stage.add_child(body)
	return body


func ground():
	return solid(StaticBody3D.new(), Vector3(20, 1, 20), Vector3(0, -0.5, 0))


func character():
	var body = solid(CharacterBody3D.new(), Vector3(0.5, 1.8, 0.5), Vector3(-3, 0.9, 0))
	body.add_child(ThudFootsteps.new())
	return body


func stroll(body, count, each = func(_tick): pass):
	for tick in count:
		await physics_frame
		body.velocity = Vector3(3, -1, 0)
		body.move_and_slide()
		each.call(tick)


func first_footsteps():
	ground()
	var body = character()
	var signalled = []
	body.get_child(1).stepped.connect(func(cue): signalled.append(cue.position.y))
	ThudWorld.current.overlay = true
	await stroll(body, 90)
	await end("first", {signalled = signalled, overlay = ThudWorld.space_of(body).overlay.label.text})
	ThudWorld.current.overlay = false


func animation():
	ground()
	var body = character()
	var steps = body.get_child(1)
	steps.drive = ThudFootsteps.Drive.ANIMATION
	for x in [-5, 5]:
		var marker = Marker3D.new()
		marker.position.x = x
		stage.add_child(marker)
		steps.feet.append(marker)
	var blend = func(tick):
		if tick % 30 in [10, 12]:
			steps.step(int(tick / 30.0) % 2, 0.5)
	await stroll(body, 120, blend)
	await end("animation")


func mesh_surfaces():
	var mesh = ArrayMesh.new()
	for half in [["M_OldPlanks_01", -5], ["river_pebbles_02", 5]]:
		var plane = PlaneMesh.new()
		plane.size = Vector2(10, 10)
		plane.center_offset = Vector3(half[1], 0.5, 0)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, plane.get_mesh_arrays())
		var material = StandardMaterial3D.new()
		material.resource_name = half[0]
		mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	var instance = MeshInstance3D.new()
	instance.mesh = mesh
	ground().add_child(instance)
	await stroll(character(), 120)
	await end("mesh")


func every_body():
	ground()
	solid(RigidBody3D.new(), Vector3.ONE, Vector3(0, 2, 0)).name = "Plain"
	var quiet = solid(RigidBody3D.new(), Vector3.ONE, Vector3(3, 2, 0))
	quiet.add_child(ThudBody.new())
	quiet.get_child(1).impacts = false
	await ticks(1)
	await end("bodies")


func buses():
	AudioServer.set_bus_mute(AudioServer.get_bus_index("Effects"), true)
	ThudWorld.current.play("wood", "impact", Vector3.ZERO, 4)
	await end("muted")
	AudioServer.set_bus_mute(AudioServer.get_bus_index("Effects"), false)
	var camera = Camera3D.new()
	stage.add_child(camera)
	for x in [0, 200]:
		camera.position.x = x
		await begin()
		ThudWorld.current.play("wood", "impact", Vector3(200, 0, 0), 4)
		await end("camera at %d" % x)
	camera.position.x = 0
	await ticks(0.1)


func slow_motion():
	ground()
	Engine.time_scale = 0.5
	await stroll(character(), 180)
	Engine.time_scale = 1.0
	await end("slow")


func reloading():
	for text in ["[surfaces.deck]\nbase = 'wood'", "[surfaces.deck]\nbsae = 'wood'"]:
		var file = FileAccess.open("res://bank.toml", FileAccess.WRITE)
		file.store_string("built_in = true\n" + text)
		file.close()
		await ThudWorld.current._live_bank.loaded
		ThudWorld.current.play("deck", "step", Vector3.ZERO)
		await end("saved " + text.substr(16, 4))
	ThudWorld.current.bank = load("res://other.toml")
	ThudWorld.current.play("hull", "step", Vector3.ZERO)
	await end("resource")
