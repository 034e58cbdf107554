extends AnimatableBody3D
## Travels back and forth. Whatever rides on it stays silent, with no code for Thud.

const TRAVEL: float = 8.0
const SECONDS: float = 5.0


func _ready() -> void:
	var motion := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	motion.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	motion.tween_property(self, "position:z", position.z - TRAVEL, SECONDS)
	motion.tween_property(self, "position:z", position.z, SECONDS)
