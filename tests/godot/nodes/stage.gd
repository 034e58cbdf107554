extends SceneTree
## What the scripts in this folder share. Each of their methods whose name starts with "test_" gets an empty scene,
## and the failures are printed as JSON for test_nodes.py. Names after "--" choose some of the methods.

const PACE = 3.0

var thud
var world
var cues = []
var failures = []
var checks = 0
var title


## A character that walks as Godot's own template does, or that is moved by its position.
class Character extends CharacterBody3D:
	var wish = Vector3.ZERO
	var jump = 0.0
	var gravity = 9.8
	var in_frame = false
	var feet

	func _physics_process(delta):
		if not in_frame:
			move(delta)

	func _process(delta):
		if in_frame:
			move(delta)

	func move(delta):
		velocity = wish + up_direction * (jump if jump > 0 else velocity.dot(up_direction) - gravity * delta)
		jump = 0
		move_and_slide()


## Calls a function in every physics step, or in every frame, with the seconds since it was made.
class Motor extends Node:
	var action
	var in_frame = false
	var seconds = 0.0

	func _physics_process(delta):
		if not in_frame:
			advance(delta)

	func _process(delta):
		if in_frame:
			advance(delta)

	func advance(delta):
		seconds += delta
		action.call(seconds)


func _initialize():
	await process_frame
	thud = root.get_node("Thud")
	thud.played.connect(func(cue): cues.append(cue))
	var chosen = OS.get_cmdline_user_args()
	for method in get_method_list():
		if method.name.begins_with("test_") and (chosen.is_empty() or method.name in chosen):
			title = method.name
			fresh()
			await call(method.name)
	world.free()
	print("REPORT ", JSON.stringify({checks = checks, failures = failures}))
	quit()


func fresh():
	if world:
		world.free()
	world = Node3D.new()
	root.add_child(world)
	put(Camera3D.new(), Vector3(0, 2, 3))
	cues = []


func expect(what, passed, got = ""):
	checks += 1
	if not passed:
		failures.append("%s, %s: %s" % [title, what, got])


func same(what, got, wanted):
	expect(what, got == wanted, "%s instead of %s" % [got, wanted])


## Everything that was heard must be in `wanted`, which gives the least and the most of each "kind:surface". The
## characters here stop dead, which may scuff once.
func heard(what, wanted):
	var counts = tally()
	if not wanted.is_empty():
		wanted = wanted.merged({"scuff:wood": [0, 1]})
	var is_right = counts.keys().all(func(sound): return sound in wanted)
	for sound in wanted:
		var limits = wanted[sound] if wanted[sound] is Array else [wanted[sound], wanted[sound]]
		is_right = is_right and counts.get(sound, 0) >= limits[0] and counts.get(sound, 0) <= limits[1]
	expect(what, is_right, "%s instead of %s" % [counts, wanted])
	cues = []


func tally():
	var counts = {}
	for cue in cues:
		var sound = cue.kind + ":" + cue.surface
		counts[sound] = counts.get(sound, 0) + 1
	return counts


func of(kind):
	return cues.filter(func(cue): return cue.kind == kind)


func wait(seconds):
	for i in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func settle():
	await wait(0.5)
	cues = []


func put(node, at = null, parent = null):
	if at != null:
		node.position = at
	(parent if parent else world).add_child(node)
	return node


func made(node, properties):
	for property in properties:
		node.set(property, properties[property])
	return node


func motor(action, in_frame = false):
	return put(made(Motor.new(), {action = action, in_frame = in_frame}))


func box(size):
	return made(BoxShape3D.new(), {size = size})


func shape(body, form, at = Vector3.ZERO):
	return put(made(CollisionShape3D.new(), {shape = form}), at, body)


func tag(node, surface, layer = ""):
	put(made(ThudSurface.new(), {surface = surface, layer = layer}), null, node)
	return node


func material(called):
	return made(StandardMaterial3D.new(), {resource_name = called})


## A floor whose top is at the height of `at`.
func slab(at = Vector3.ZERO, size = Vector3(80, 1, 80), body = null, parent = null):
	body = body if body else StaticBody3D.new()
	shape(body, box(size), Vector3(0, -size.y / 2, 0))
	return put(body, at, parent)


func skin(parent, paint, at = Vector3.ZERO, size = Vector3(80, 1, 80)):
	var mesh = made(BoxMesh.new(), {size = size, material = paint})
	return put(made(MeshInstance3D.new(), {mesh = mesh}), at - Vector3(0, size.y / 2, 0), parent)


func character(at = Vector3.ZERO, parent = null):
	var body = Character.new()
	shape(body, CapsuleShape3D.new(), Vector3(0, 1, 0))
	body.feet = put(ThudFootsteps.new(), null, body)
	return put(body, at + Vector3(0, 0.01, 0), parent)


func rigid(form, at, surface = "", body = null):
	body = body if body else RigidBody3D.new()
	shape(body, form)
	body.add_child(ThudBody.new())
	return put(tag(body, surface), at)


func walk(body, seconds = 2.0, wish = Vector3.RIGHT * PACE):
	await settle()
	body.wish = wish
	await wait(seconds)
	body.wish = wish * 0
