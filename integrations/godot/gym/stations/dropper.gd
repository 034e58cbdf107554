extends Marker3D
## Drops a copy of a prop, and clears it away later.

const LIFETIME: float = 20.0

@export var prop: PackedScene


func drop() -> void:
	var copy := prop.instantiate()
	add_child(copy, true)
	copy.create_tween().tween_callback(copy.queue_free).set_delay(LIFETIME)
