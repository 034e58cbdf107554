extends RefCounted
## Finds the names that a material goes by, and asks the runtime's matcher which surface they mean.

## These have the values of thud_name_use.
enum Use { MATERIAL, TERRAIN_LAYER, TAG }

const META := &"thud_surface"
## The runtime's rules up to THUD_MATCH_WORD all find a name that states its material, so they rank alike.
const PLAINLY_STATED: int = 3
const UNKNOWN: int = 100
## A shader's texture with one of these in its uniform's name is tried before its others.
const COLOUR_WORDS: PackedStringArray = ["albedo", "diffuse", "color", "colour"]

static var _tile_words := RegEx.create_from_string("(?i)tile[ _-]?(set|map|sheet)?s?")

var _engine: ThudEngine
var _matches: Dictionary[Array, Dictionary] = {}


func _init(engine: ThudEngine) -> void:
	_engine = engine


## Call it when the bank has changed.
func forget() -> void:
	_matches.clear()


## Returns the surface that a name means, or "" if the bank does not know it.
func surface_of(text: String, use := Use.MATERIAL) -> String:
	return _match(text, use)["surface"]


## Returns how unsure the match is. A name that states its material, such as "Wood_01", is surer than one that only
## hints at it, such as "Floor".
func doubt(text: String, use := Use.MATERIAL) -> int:
	var rule: int = _match(text, use)["rule"]
	return maxi(rule, PLAINLY_STATED) if rule > 0 else UNKNOWN


## Returns the surest of the names, and among equals the first. If the bank knows none, that is the first that is not
## empty, so that Thud can warn of it by name when something touches it.
func best_of(names: PackedStringArray, use := Use.MATERIAL) -> String:
	var best := ""
	for text: String in names:
		if best.is_empty() or (not text.is_empty() and doubt(text, use) < doubt(best, use)):
			best = text
	return best


## A resource is known by its metadata, or else by its own name, its file's or a texture's. See
## [method of_tile] for [param is_tiled].
func of(resource: Resource, use := Use.MATERIAL, is_tiled: bool = false) -> String:
	if resource == null:
		return ""
	if resource.has_meta(META):
		return str(resource.get_meta(META))
	var names: PackedStringArray = []
	for named: Resource in [resource] + _textures_of(resource):
		names.append(named.resource_name)
		if not named.is_built_in():
			names.append(named.resource_path.get_file().get_basename())
	return best_of(Array(names).map(of_tile) if is_tiled else Array(names), use)


## In a tile map or a grid, the word "tile" says how the level is built, and not that the floor is ceramic. Returns
## the name without that word, or "" if nothing known is then left of it.
func of_tile(text: String) -> String:
	var rest := _tile_words.sub(text, " ", true)
	return rest if rest == text or not surface_of(rest).is_empty() else ""


func _match(text: String, use: Use) -> Dictionary:
	var key := [text, use]
	if not _matches.has(key):
		_matches[key] = _engine.match_name(text, use)
	return _matches[key]


static func _textures_of(resource: Resource) -> Array:
	var material := resource as ShaderMaterial
	if material == null or material.shader == null:
		return [resource.get(&"albedo_texture"), resource.get(&"texture")].filter(_is_texture)
	var colours := []
	var others := []
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		var title: String = uniform["name"]
		var is_colour := Array(COLOUR_WORDS).any(title.containsn)
		(colours if is_colour else others).append(material.get_shader_parameter(title))
	# A shader's other textures are often masks, such as a snow mask on a roof, so they are a last resort.
	colours = colours.filter(_is_texture)
	return (colours if not colours.is_empty() else others.filter(_is_texture)) + [material.shader]


static func _is_texture(value: Variant) -> bool:
	return value is Texture
