class_name ThudWorld
extends Node
## The autoload [code]Thud[/code]. It owns the engine, follows the camera, and tells of each sound.

signal stepped(cue: ThudCue)
signal jumped(cue: ThudCue)
signal landed(cue: ThudCue)
signal impacted(cue: ThudCue)
## Every sound that starts, of any kind.
signal played(cue: ThudCue)
## A slide or a roll ended, or a sound was cut short.
signal stopped(cue: ThudCue)
## For guards. It is sent even when the sound is too far from the camera to play.
signal noise_made(cue: ThudCue)

enum Op { PLAY, SET, STOP, NOISE }

const Colliders := preload("internal/colliders.gd")
const LiveBank := preload("internal/live_bank.gd")
const Overlay := preload("internal/overlay.gd")
const Settings := preload("internal/settings.gd")
const Speaker := preload("internal/speaker.gd")
const SIGNAL_OF_KIND: Dictionary[String, StringName] = {
	"step": &"stepped",
	"wade": &"stepped",
	"jump": &"jumped",
	"land": &"landed",
	"impact": &"impacted",
}
## After the game's own nodes have moved.
const LAST: int = 1 << 30

## The same as [code]Thud[/code], but null while the plug-in is not enabled.
static var current: ThudWorld

## Hears instead of the root viewport's listener or camera.
var listener: Node3D
## Null is the built-in bank. One with errors is reported, and the last good one plays on.
var bank: ThudBank:
	set(value):
		bank = value
		_live_bank.use(value)
## Shows the surface underfoot and why, live contacts and noise radii.
var overlay: bool = false:
	set(value):
		overlay = value
		_overlay.visible = value

var _engine := ThudEngine.new()
var _colliders := Colliders.new(_engine)
var _live_bank := LiveBank.new(_engine)
var _overlay := Overlay.new(_engine, _colliders)
var _player := Speaker.new()
var _last_frame_usec: int = 0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = LAST
	process_physics_priority = LAST
	_engine.start(Settings.engine_config(), _colliders.meet, _colliders.provide)
	_live_bank.loaded.connect(_on_bank_loaded)
	_player.stream = _engine
	_player.bus = Settings.value("bus")
	_player.autoplay = true
	for child: Node in [_player, _overlay, _live_bank]:
		add_child(child)
	overlay = Settings.value("overlay")
	var bank_path: String = Settings.value("bank")
	if not bank_path.is_empty():
		_live_bank.use_path(bank_path)


func _enter_tree() -> void:
	current = self
	_colliders.all_bodies = Settings.value("all_bodies")
	if _colliders.all_bodies:
		get_tree().node_added.connect(_colliders.notice)


func _exit_tree() -> void:
	current = null


func _notification(what: int) -> void:
	if what in [NOTIFICATION_APPLICATION_PAUSED, NOTIFICATION_APPLICATION_RESUMED]:
		_engine.set_suspended(what == NOTIFICATION_APPLICATION_PAUSED)


func _physics_process(delta: float) -> void:
	if not get_tree().paused and delta > 0.0:
		_colliders.describe_waiting()
		_engine.step_physics(delta)


func _process(delta: float) -> void:
	var now := Time.get_ticks_usec()
	var real_delta := minf((now - _last_frame_usec) / 1e6, 1.0)
	_last_frame_usec = now
	if Engine.time_scale > 0.0:
		real_delta = delta / Engine.time_scale
	_follow_listener()
	_engine.set_paused(get_tree().paused)
	var game_delta := 0.0 if get_tree().paused else minf(delta, 60.0)
	for fields: Dictionary in _engine.update(game_delta, minf(real_delta, 60.0), _wanted_ops()):
		_announce(fields)


## Plays one of the bank's sounds. Give a [param speed] in m/s to have it mapped to gain and pitch.
func play(surface: String, kind: String, position: Vector3, speed: float = -1.0) -> void:
	_engine.play(-1, {"surface": surface, "kind": kind, "position": position, "speed": speed}, false)


## The surface that a foot would find at a ray's hit: for bullet holes and dust.
func surface_at(collider: Node, position: Vector3, shape: int = 0) -> String:
	_colliders.describe_waiting()
	return _engine.surface_at(_colliders.key_of(collider), shape, position)["surface"]


## Moves one of the bank's snapshots, such as [code]low_health[/code], to an amount from 0 to 1.
func set_snapshot(snapshot: String, amount: float, fade: float = 0.5) -> void:
	_engine.set_snapshot(snapshot, amount, fade)


## How far walls hide a body's sounds, from 0 to 1.
func set_occlusion(body: Node, amount: float) -> void:
	_engine.set_occlusion(body.get_instance_id(), amount)


## Call it after changing metadata, materials or shapes on or under [param node].
func refresh(node: Node) -> void:
	_colliders.refresh(node)


## [code]voices[/code], [code]peak_voices[/code], [code]waiting_loops[/code], [code]plays[/code] and
## [code]steals[/code].
func stats() -> Dictionary:
	return _engine.stats()


func _follow_listener() -> void:
	var ears: Node3D = listener if is_instance_valid(listener) else null
	if ears == null:
		ears = get_viewport().get_audio_listener_3d()
	if ears == null:
		ears = get_viewport().get_camera_3d()
	if ears != null and ears.is_inside_tree():
		_engine.set_listener(ears.global_position, -ears.global_basis.z, ears.global_basis.y)


func _wanted_ops() -> int:
	var noise := overlay or noise_made.has_connections()
	return 1 << Op.PLAY | int(stopped.has_connections()) << Op.STOP | int(noise) << Op.NOISE


func _announce(fields: Dictionary) -> void:
	var cue := ThudCue.new(fields)
	match fields["op"]:
		Op.PLAY:
			played.emit(cue)
			if SIGNAL_OF_KIND.has(cue.kind):
				_emit_for_source(SIGNAL_OF_KIND[cue.kind], cue)
		Op.STOP:
			stopped.emit(cue)
		Op.NOISE:
			_overlay.show_noise(cue)
			noise_made.emit(cue)


func _emit_for_source(event: StringName, cue: ThudCue) -> void:
	emit_signal(event, cue)
	if is_instance_valid(cue.source):
		for child: Node in cue.source.get_children():
			if (child is ThudFootsteps or child is ThudBody) and child.has_signal(event):
				child.emit_signal(event, cue)


func _on_bank_loaded(errors: PackedStringArray, warnings: PackedStringArray) -> void:
	for text: String in errors:
		push_error(text)
	for text: String in warnings:
		push_warning(text)
	_colliders.refresh_all()
