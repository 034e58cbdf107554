## Reads the Terrain3D add-on through its own API, without naming its classes, which a project may not have.

const Names := preload("names.gd")


## The collider is the Terrain3D node itself, or in its editor modes a body just under it.
static func is_terrain(node: Node) -> bool:
	var data: Variant = node.get(&"data") if node is Node3D else null
	return data is Object and (data as Object).has_method(&"get_texture_id") and node.get(&"assets") is Object


## Returns the surface of the texture that shows most at a point, or "".
static func surface_at(point: Vector3, terrain: Node, names: Names) -> String:
	# X is the base texture, Y the overlay, and Z the overlay's share. All are NaN in a hole or outside every region.
	var painted: Vector3 = (terrain.get(&"data") as Object).call(&"get_texture_id", point)
	var textures: Array = (terrain.get(&"assets") as Object).call(&"get_texture_list")
	if not painted.is_finite():
		return ""
	var id := roundi(painted.y if painted.z > 0.5 else painted.x)
	var asset: Resource = textures[id] if id >= 0 and id < textures.size() else null
	if asset == null:
		return ""
	var own := names.of(asset, Names.Use.TERRAIN_LAYER)
	if not asset.has_meta(Names.META):
		own = names.best_of([str(asset.get(&"name")), own], Names.Use.TERRAIN_LAYER)
	return names.surface_of(own, Names.Use.TERRAIN_LAYER)
