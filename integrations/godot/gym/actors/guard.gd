extends Node3D
## Turns toward any noise that is loud enough where he stands.

const NOTICES: float = 0.1
const ALERT_SECONDS: float = 3.0

var alert: float = 0.0

var _heard_at := Vector3.ZERO

@onready var _sign: Label3D = $Sign


func _ready() -> void:
	Thud.noise_made.connect(_on_noise)


func _process(delta: float) -> void:
	alert = maxf(alert - delta, 0.0)
	_sign.text = "Who's there?" if alert > 0.0 else "Guard"
	_sign.modulate = Color.ORANGE if alert > 0.0 else Color.WHITE
	var away := global_position - _heard_at
	rotation.y = rotate_toward(rotation.y, atan2(away.x, away.z) if alert > 0.0 else 0.0, 5.0 * delta)


func _on_noise(noise: ThudCue) -> void:
	if noise.level_at(global_position) > NOTICES:
		alert = ALERT_SECONDS
		_heard_at = noise.position
