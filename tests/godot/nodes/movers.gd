extends "stage.gd"
## Characters in 3D, however they are moved. At 3 m/s a step is about a metre long.

const SIX_METRES = {"step:wood": [5, 7]}


func wooden_floor():
	return tag(slab(), "wood")


func puppet(node, at):
	node.add_child(ThudFootsteps.new())
	return put(node, at)


func capsule(body):
	shape(body, CapsuleShape3D.new(), Vector3(0, 1, 0))
	return body


func test_a_character_walks_and_jumps_on_either_clock():
	for in_frame in [false, true]:
		fresh()
		wooden_floor()
		var body = made(character(), {in_frame = in_frame})
		await walk(body)
		heard("walk in_frame=%s" % in_frame, SIX_METRES)
		await wait(0.3)
		body.jump = 5
		await wait(1.5)
		expect("landing speed", of("land").all(func(cue): return absf(cue.speed - 5) < 0.4), of("land").map(func(cue): return cue.speed))
		heard("jump in_frame=%s" % in_frame, {"jump:wood": 1, "land:wood": 1})


func test_anything_that_is_moved_by_its_position_walks():
	for kind in ["Node3D", "CharacterBody3D", "AnimatableBody3D"]:
		for height in [0.0, -0.1, 0.4, 1.0]:
			fresh()
			wooden_floor()
			var node = ClassDB.instantiate(kind)
			puppet(node if kind == "Node3D" else capsule(node), Vector3(0, height, 0))
			await settle()
			motor(func(seconds): node.position = Vector3(PACE * seconds, height, 0), height > 0)
			await wait(2)
			expect("steps are on the floor", cues.all(func(cue): return cue.position.y < 0.05), height)
			heard("%s at a height of %s" % [kind, height], SIX_METRES)


func test_a_remote_player_walks_and_jumps():
	for packets in [60.0, 20.0]:
		for has_floor in [true, false]:
			fresh()
			if has_floor:
				wooden_floor()
			tag(world, "wood")
			var node = puppet(capsule(CharacterBody3D.new()), Vector3.ZERO)
			await settle()
			motor(func(seconds):
				var time = floorf(seconds * packets + 0.001) / packets
				node.position = Vector3(PACE * minf(time, 2), maxf(5 * (time - 2.5) - 4.9 * (time - 2.5) ** 2, 0), 0))
			await wait(2.4)
			heard("walk at %d Hz, floor=%s" % [packets, has_floor], SIX_METRES)
			await wait(2)
			heard("jump at %d Hz, floor=%s" % [packets, has_floor], {"jump:wood": 1, "land:wood": 1})


func test_a_guard_follows_a_path_over_a_ramp():
	wooden_floor()
	tag(slab(Vector3(9, 0.8, 0), Vector3(6.3, 0.2, 4)), "metal").rotation.z = atan2(1.6, 6)
	var path = put(made(Path3D.new(), {curve = Curve3D.new()}))
	for point in [Vector3.ZERO, Vector3(6, 0, 0), Vector3(12, 1.6, 0)]:
		path.curve.add_point(point)
	var guard = put(made(PathFollow3D.new(), {loop = false}), null, path)
	put(capsule(AnimatableBody3D.new()), null, guard)
	guard.add_child(ThudFootsteps.new())
	await settle()
	motor(func(seconds): guard.progress = PACE * seconds, true)
	await wait(4)
	heard("path", {"step:wood": [5, 7], "step:metal": [5, 7]})


func test_an_agent_that_hovers_over_hills_never_jumps():
	var heights = PackedFloat32Array(range(41 * 41).map(func(i): return 0.6 * sin((i % 41 - 20) * 0.7)))
	var hills = StaticBody3D.new()
	shape(hills, made(HeightMapShape3D.new(), {map_width = 41, map_depth = 41, map_data = heights}))
	put(tag(hills, "wood"))
	var agent = puppet(Node3D.new(), Vector3(-9, 0.3, 0))
	await settle()
	motor(func(seconds): agent.position = Vector3(4 * seconds - 9, 0.3 + 0.6 * sin((4 * seconds - 9) * 0.7), 0))
	await wait(4)
	heard("hills", {"step:wood": [12, 14]})


func test_a_floating_body_walks():
	wooden_floor()
	var body = made(character(Vector3(0, 0.2, 0)), {gravity = 0, motion_mode = CharacterBody3D.MOTION_MODE_FLOATING})
	await walk(body)
	heard("floating", SIX_METRES)


func test_a_rigid_player_walks_and_jumps_without_scraping():
	wooden_floor()
	var body = capsule(made(RigidBody3D.new(), {lock_rotation = true}))
	var feet = put(ThudFootsteps.new(), null, put(Node3D.new(), null, body))
	var signalled = []
	feet.stepped.connect(signalled.append)
	put(body)
	# This is what the setting thud/all_bodies does.
	var colliders = made(ThudWorld.space_of(body).colliders, {all_bodies = true})
	colliders.notice(body)
	await settle()
	colliders.all_bodies = false
	var pushing = motor(func(_seconds): body.linear_velocity.x = PACE)
	await wait(2)
	same("its own signal", signalled.size(), cues.size())
	heard("walk", SIX_METRES)
	pushing.free()
	await wait(1)
	cues = []
	body.linear_velocity.y = 5
	await wait(1.5)
	heard("jump", {"jump:wood": 1, "land:wood": 1})


func test_a_character_walks_on_a_wall():
	var turn = Basis(Vector3.BACK, PI / 2)
	wooden_floor().basis = turn
	var body = made(character(Vector3(-0.01, 0, 0)), {basis = turn, up_direction = turn.y})
	await walk(body, 2, turn.x * PACE)
	await wait(0.3)
	body.jump = 5
	await wait(1.5)
	heard("wall", SIX_METRES.merged({"jump:wood": 1, "land:wood": 1}))


func test_a_steep_slope_is_a_slide():
	tag(slab(), "gravel").rotation.z = deg_to_rad(60)
	var trapdoor = slab(Vector3(0, 0.6, 0), Vector3(0.2, 0.1, 1))
	character(Vector3(0, 0.6, 0))
	await settle()
	trapdoor.free()
	await wait(1.5)
	heard("slope", {"slide:gravel": 1, "step:gravel": [0, 1]})


func test_standing_on_what_moves_is_silent_and_walking_on_it_is_not():
	var ways = {
		"sliding": func(node, seconds): node.position.x = 3 * seconds,
		"turning": func(node, seconds): node.rotation.y = 0.6 * seconds,
		"swinging": func(node, seconds): node.position = Vector3(2 * sin(2 * seconds), 1 - cos(seconds), 0),
	}
	for way in ways:
		for carrier in ["platform", "parent platform", "parent", "parent in frames", "puppet's parent", "floor alone"]:
			if carrier == "floor alone" and way == "swinging":
				continue
			fresh()
			var ship = put(Node3D.new())
			var deck = tag(slab(Vector3.ZERO, Vector3(40, 1, 40), AnimatableBody3D.new() if "platform" in carrier else null, ship), "wood")
			var body = character(Vector3(4, 0, 0), deck if carrier == "parent platform" else ship if "parent" in carrier else null)
			body.set_physics_process("puppet" not in carrier)
			await settle()
			motor(func(seconds): ways[way].call(ship if "parent" in carrier and "platform" not in carrier else deck, seconds), "frames" in carrier)
			await wait(2)
			heard("standing: %s %s" % [way, carrier], {})
			if way == "sliding" and "puppet" not in carrier:
				await walk(body, 2, Vector3.LEFT * PACE)
				heard("walking back: %s" % carrier, SIX_METRES)


func test_a_belt_is_silent():
	wooden_floor().constant_linear_velocity = Vector3(3, 0, 0)
	var body = character()
	puppet(Node3D.new(), Vector3(0, 0, 2))
	await settle()
	await wait(2)
	expect("it is carried", body.position.x > 5, body.position)
	heard("belt", {})


## Gives a character two legs that an AnimationPlayer swings, with a step every 0.4 s.
func legs(body, names):
	var skeleton = put(made(Skeleton3D.new(), {name = "Skeleton"}), null, body)
	var clip = made(Animation.new(), {length = 0.8, loop_mode = Animation.LOOP_LINEAR})
	for bone in names:
		skeleton.add_bone(bone)
	for foot in 2:
		clip.add_track(Animation.TYPE_POSITION_3D)
		clip.track_set_path(foot, "Skeleton:" + names[foot])
		for key in 24:
			var phase = fposmod(key / 24.0 + foot / 2.0, 1.0)
			var x = 0.6 - 2.4 * phase if phase < 0.5 else -0.6 + 2.4 * smoothstep(0.5, 1, phase) - 2.4 * (phase - 0.5)
			clip.position_track_insert_key(foot, key / 30.0, Vector3(x, 0.08 + maxf(-0.15 * sin(TAU * phase), 0), foot * 0.4 - 0.2))
	return animate(body, clip)


func animate(body, clip):
	var player = put(AnimationPlayer.new(), null, body)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("walk", clip)
	player.play("walk")
	return player


func test_steps_come_from_foot_bones():
	for names in [["mixamorig_LeftFoot", "mixamorig_RightFoot", "mixamorig_LeftToeBase"], ["foot.L", "foot.R", "foot_ik.L"], ["A", "B"]]:
		fresh()
		wooden_floor()
		var body = character(Vector3(-6, 0, 0))
		var player = legs(body, names)
		if names[0] == "A":
			body.feet.drive = ThudFootsteps.Drive.FEET
			expect("a warning", "No foot bones" in str(body.feet._get_configuration_warnings()))
			made(body.feet, {foot_bones = PackedStringArray(names), skeleton = body.get_node("Skeleton")})
		same("no warning", body.feet._get_configuration_warnings(), PackedStringArray())
		body.wish = Vector3.RIGHT * PACE
		await walk(body, 4)
		expect("each step is at its foot", cues.all(func(cue): return is_equal_approx(cue.position.z, cue.foot * 0.4 - 0.2)))
		heard("in the rhythm of %s" % names[0], {"step:wood": 10})
		player.pause()
		await walk(body)
		heard("with no animation", {"step:wood": [4, 7]})


func clip_with_steps(length):
	var clip = made(Animation.new(), {length = length, loop_mode = Animation.LOOP_LINEAR})
	clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(0, "Feet")
	for foot in 2:
		clip.track_insert_key(0, length * (1 / 6.0 + foot / 2.0), {method = &"step", args = [foot]})
	return clip


func test_method_tracks_take_over_and_give_back():
	wooden_floor()
	var body = character(Vector3(-10, 0, 0))
	body.feet.name = "Feet"
	var player = animate(body, clip_with_steps(1.2))
	await walk(body, 3.6)
	heard("events", {"step:wood": 6})
	player.stop()
	await walk(body, 3)
	heard("distance again", {"step:wood": [5, 7]})
	body.feet.drive = ThudFootsteps.Drive.DISTANCE
	player.play("walk")
	await walk(body)
	heard("events ignored", SIX_METRES)


func test_a_blend_of_method_tracks_keeps_one_rhythm():
	wooden_floor()
	var body = character(Vector3(-15, 0, 0))
	body.feet.name = "Feet"
	var tree = made(AnimationTree.new(), {tree_root = AnimationNodeBlendSpace1D.new()})
	tree.add_animation_library("", AnimationLibrary.new())
	for length in [1.0, 0.6]:
		var called = "walk" if length == 1.0 else "run"
		tree.get_animation_library("").add_animation(called, clip_with_steps(length))
		tree.tree_root.add_blend_point(made(AnimationNodeAnimation.new(), {animation = called}), int(called == "run"))
	put(tree, null, body)["parameters/blend_position"] = 0.5
	await walk(body, 3)
	var ticks = []
	body.feet.stepped.connect(func(_cue): ticks.append(Engine.get_physics_frames()))
	body.position.x = -15
	await walk(body, 4)
	var gaps = range(1, ticks.size()).map(func(i): return ticks[i] - ticks[i - 1])
	expect("gaps", gaps.size() > 8 and gaps.min() > 12 and gaps.max() < 36, gaps)


func test_markers_put_each_foot_on_its_own_ground():
	wooden_floor()
	var puddle = made(ThudVolume.new(), {surface = "mud"})
	shape(puddle, box(Vector3(40, 0.1, 1)), Vector3(0, 0, 0.6))
	put(puddle)
	var body = character()
	for z in [-0.2, 0.2]:
		body.feet.feet.append(put(Marker3D.new(), Vector3(0, 0.02, z), body))
	await walk(body)
	heard("markers", {"step:wood": [2, 4], "step:mud": [2, 4], "step:wet": [0, 4]})


func test_the_settings_of_a_character():
	wooden_floor()
	var body = character(Vector3(-20, 0, 0))
	await walk(body)
	var upright = cues[-1].loudness
	body.feet.stance = ThudFootsteps.Stance.SNEAK
	await walk(body)
	expect("sneaking is quieter", cues[-1].loudness < upright * 0.7, [cues[-1].loudness, upright])
	made(body.feet, {stance = ThudFootsteps.Stance.UPRIGHT, size = 3})
	await walk(body, 3)
	heard("a giant", {"step:wood": [3, 4]})
	made(body.feet, {size = 1, walker_type = "knight"})
	await walk(body, 1)
	expect("a knight has gear", not of("gear").is_empty(), tally())
	made(body.feet, {walker_type = "", sliding = true})
	await walk(body, 1)
	heard("sliding", {"slide:wood": 1})
	body.feet.sliding = false
	await settle()
	for i in 10:
		body.position.x += 1
		body.feet.teleported()
		await wait(0.1)
	heard("teleports", {})
	made(body.feet, {climbing = true, ladder = tag(put(Node3D.new()), "metal")})
	made(body, {gravity = 0, jump = 1.5})
	await wait(2)
	heard("a ladder", {"climb:metal": [6, 10]})
	made(body.feet, {climbing = false, swimming = true})
	body.velocity = Vector3.ZERO
	await walk(body, 3)
	heard("swimming", {"swim:water": [2, 9]})


func test_falling_into_a_pool_splashes():
	slab(Vector3(0, -5, 0))
	var pool = ThudVolume.new()
	shape(pool, box(Vector3(20, 5, 20)), Vector3(0, -2.5, 0))
	put(pool)
	character(Vector3(0, 2, 0))
	await wait(0.9)
	heard("a fall", {"splash:water": 1})
