extends StaticBody3D
## A body whose surface differs from place to place says so with this one method.


func _thud_surface_at(point: Vector3) -> String:
	return "snow" if to_local(point).z > 0.0 else "ice"
