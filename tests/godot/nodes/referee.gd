extends "stage.gd"
## Throws seeded balls and boxes over meshes and height maps, reads their motion from Godot, and compares Thud's cues
## with what each body felt. The rules are those of tests/physics/referee.cpp. All the trials of a round run side by
## side, each on its own collision layer.

const COURSES = ["flat", "ramp", "bowl", "pipe", "hills", "kerb", "stairs", "drop"]
const SECONDS = 3.0
const BORNE_FOR = 0.15
const LONGEST_HOP = 0.04
const LOOP_SPEED = 0.6
const HARD_KICK = 2.0
const PHANTOM_SHARE = 0.3
const STEPS_LATE = 2

var dice = RandomNumberGenerator.new()
var score = {borne = 0, loops = 0, kicks = 0, hits = 0, impacts = 0, phantoms = 0}
var playing = {}


class Trial:
	var title
	var course
	var body
	var is_round
	var reach
	var velocity
	var spin
	var steps = []
	var is_over = false


func test_contacts_on_real_ground():
	thud.stopped.connect(func(cue): playing.erase(cue.voice))
	var first = int(OS.get_environment("THUD_FIRST_SEED"))
	for rate in [60, 120]:
		Engine.physics_ticks_per_second = rate
		for index in maxi(int(OS.get_environment("THUD_SEEDS")), 8):
			fresh()
			await play_round(first + index + rate * 1000)
	print("SCORE ", score)
	expect("enough happened", score.borne > 5000 and score.kicks > 40 and score.impacts > 100, score)
	expect("loops heard", score.loops >= 0.98 * score.borne, score)
	expect("hits heard", score.hits >= 0.98 * score.kicks, score)
	expect("phantom knocks", score.phantoms <= 0.02 * score.impacts, score)


func play_round(round_seed):
	dice.seed = round_seed
	var trials = COURSES.map(lay_course)
	var delta = 1.0 / Engine.physics_ticks_per_second
	await physics_frame
	for trial in trials:
		trial.title = "%s seed %d %s" % [trial.course, round_seed, trial.title]
		trial.velocity = trial.body.linear_velocity
		trial.spin = trial.body.angular_velocity
		put(trial.body)
	for step in roundi(SECONDS / delta):
		await physics_frame
		for cue in cues:
			if cue.loop:
				playing[cue.voice] = cue.source
		for trial in trials:
			observe(trial, delta)
		cues = []
	for trial in trials:
		judge(trial, delta)


func lay_course(course):
	var slope = tan(dice.randf_range(0.15, 0.65))
	var radius = dice.randf_range(2.5, 7)
	var size = dice.randf_range(0.15, 0.6)
	var wave = dice.randf_range(0.4, 1.1)
	var launch = {x = -7.0, speed = dice.randf_range(1.5, 7), height = 0.0}
	var arc = func(out): return radius - sqrt(radius ** 2 - minf(absf(out), 0.93 * radius) ** 2)
	var height = func(_x, _z): return 0.0
	var ground = StaticBody3D.new()
	match course:
		"ramp":
			height = func(x, _z): return maxf(-x, 0) * slope
			launch.merge({x = -3.0, speed = launch.speed / 3} if dice.randf() < 0.7 else {x = 2.0, speed = -launch.speed}, true)
		"bowl", "pipe":
			height = func(x, z): return arc.call(Vector2(x, z if course == "bowl" else 0.0).length())
			launch.merge({x = -0.65 * radius, speed = launch.speed / 4}, true)
		"hills", "drop":
			height = func(x, z): return size * (sin(wave * x) + cos(0.7 * wave * z))
			launch.height = dice.randf_range(0.3, 4) if course == "drop" else 0.0
		"kerb":
			shape(ground, box(Vector3(20, size, 24)), Vector3(5, 0, 0))
		"stairs":
			for stair in range(1, 7):
				shape(ground, box(Vector3(6, 0.4 * stair, 24)), Vector3(-6 - wave * stair, 0, 0))
			launch = {x = -3.6 - 6 * wave, speed = launch.speed / 2, height = 1.2}
	var is_map = dice.randf() < 0.4
	var cells = [24, 32, 48][dice.randi() % 3]
	shape(ground, height_map(height, cells) if is_map else triangles(height, cells)).scale = Vector3.ONE * (24.0 / cells if is_map else 1.0)
	var trial = throw(height, launch)
	var layer = 1 << COURSES.find(course)
	made(trial.body, {collision_layer = layer, collision_mask = layer})
	put(made(ground, {collision_layer = layer, collision_mask = layer}))
	trial.course = course
	trial.title = "%s on a %s" % ["ball" if trial.is_round else "box", "height map" if is_map else "mesh"]
	return trial


func height_map(height, cells):
	var cell = 24.0 / cells
	var heights = PackedFloat32Array()
	for z in cells + 1:
		for x in cells + 1:
			heights.append(height.call(x * cell - 12, z * cell - 12) / cell)
	return made(HeightMapShape3D.new(), {map_width = cells + 1, map_depth = cells + 1, map_data = heights})


func triangles(height, cells):
	var corners = []
	for z in cells + 1:
		for x in cells + 1:
			var at = Vector2(x, z) * 24.0 / cells - Vector2(12, 12)
			corners.append(Vector3(at.x, height.call(at.x, at.y), at.y))
	var faces = PackedVector3Array()
	for z in cells:
		for x in cells:
			for offset in [0, 1, cells + 1, 1, cells + 2, cells + 1]:
				faces.append(corners[z * (cells + 1) + x + offset])
	return made(ConcavePolygonShape3D.new(), {data = faces})


func throw(height, launch):
	var trial = Trial.new()
	trial.is_round = dice.randf() < 0.55
	var radius = dice.randf_range(0.08, 0.5)
	var half = Vector3.ONE * radius
	var paint = made(PhysicsMaterial.new(), {friction = dice.randf_range(0.2, 0.8), bounce = maxf(dice.randf_range(-0.6, 0.6), 0)})
	if not trial.is_round:
		half = Vector3(radius + 0.1, dice.randf_range(0.4, 1) * radius + 0.04, dice.randf_range(0.7, 1.2) * radius + 0.1)
		paint.friction = dice.randf_range(0.01, 0.3)
	trial.reach = radius if trial.is_round else Vector2(half.x, half.y).length()
	var body = made(RigidBody3D.new(), {mass = dice.randf_range(0.3, 30), physics_material_override = paint})
	shape(body, made(SphereShape3D.new(), {radius = radius}) if trial.is_round else box(half * 2))
	tag(body, "wood").add_child(ThudBody.new())
	# It starts just clear of the ground, and lying along it.
	var z = dice.randf_range(-0.8, 0.8)
	var rise = (height.call(launch.x + 0.3, z) - height.call(launch.x - 0.3, z)) / 0.6
	var along = Vector2(1, rise).length()
	body.position = Vector3(launch.x, height.call(launch.x, z) + (half.y + (0.06 if rise else 0.002)) * along + launch.height, z)
	body.rotation.z = atan(rise) + (dice.randf_range(-1, 1) if launch.height > 0 and rise else 0.0)
	body.linear_velocity = Vector3(1, rise, dice.randf_range(-0.3, 0.3)) * launch.speed / along
	body.angular_velocity.z = -launch.speed / radius if trial.is_round and dice.randf() < 0.7 else 0.0
	trial.body = body
	return trial


# The cues that have come since the last call are those of the step before this one.
func observe(trial, delta):
	var body = trial.body
	trial.is_over = trial.is_over or absf(body.position.x) > 10 or absf(body.position.z) > 10 or body.position.y < -2
	if trial.is_over:
		return
	if not trial.steps.is_empty():
		trial.steps[-1].impacts = of("impact").filter(func(cue): return cue.source == body).map(func(cue): return cue.speed)
		trial.steps[-1].looping = playing.values().has(body)
	var push = (body.linear_velocity - trial.velocity - Vector3(0, -9.8 * delta, 0)).length()
	var speed = body.linear_velocity.length()
	var tumbling = not trial.is_round and trial.reach * body.angular_velocity.slide(Vector3.UP).length() > 0.5 * speed
	var kick = push + trial.reach * (body.angular_velocity - trial.spin).length()
	trial.steps.append({push = push, kick = kick, speed = speed, tumbling = tumbling, looping = false, impacts = []})
	trial.velocity = body.linear_velocity
	trial.spin = body.angular_velocity


func judge(trial, delta):
	var steps = trial.steps
	var around = func(index, reach): return steps.slice(maxi(index - reach, 0), index + reach + 1)
	var borne_since = 0
	var last_pushed = 0
	var tripped = false
	for index in steps.size() - STEPS_LATE - 1:
		var step = steps[index]
		var pushed = step.push > 0.3 * 9.8 * delta
		if pushed:
			last_pushed = index
		if (index - last_pushed) * delta > LONGEST_HOP or step.tumbling or step.speed < LOOP_SPEED / 2:
			borne_since = index
		if pushed and (index - borne_since) * delta > BORNE_FOR and step.speed > LOOP_SPEED:
			count("borne", "loops", step.looping, "" if step.looping else "silent", trial, index)
		if step.kick > HARD_KICK and around.call(index, 3).filter(func(other): return other.kick > step.kick / 2).size() == 1:
			var was_heard = around.call(index, STEPS_LATE).any(func(other): return not other.impacts.is_empty())
			count("kicks", "hits", was_heard, "" if was_heard else "missed", trial, index)
		var felt = around.call(index, 1).map(func(other): return other.kick).max()
		tripped = tripped or felt > HARD_KICK
		for speed in step.impacts:
			var is_phantom = felt < PHANTOM_SHARE * speed or (trial.course == "flat" and not tripped)
			count("impacts", "phantoms", is_phantom, "phantom" if is_phantom else "", trial, index)


func count(whole, part, counts, fault, trial, index):
	score[whole] += 1
	score[part] += int(counts)
	if fault and OS.has_environment("THUD_SEEDS"):
		print("%s: %s, step %d, %s" % [fault, trial.title, index, trial.steps[index]])
