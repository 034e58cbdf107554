extends RefCounted
## Finds a character's foot bones, and follows them through its animation and its inverse kinematics.

## A bone is a foot if its name has one of the first words and none of the second.
const FOOT_WORDS: PackedStringArray = ["foot", "ankle", "hoof", "paw"]
const HELPER_WORDS: PackedStringArray = [
	"ik", "fk", "ctrl", "control", "target", "pole", "roll", "end", "tip", "toe", "heel", "mch", "org", "twist", "root"
]
const LEFT_WORDS: PackedStringArray = ["l", "left", "fl", "lf", "bl", "lb", "hl", "lh", "rl"]
## A game may give a character its model later, so a missing skeleton is looked for again after this many reports.
const SEARCH_INTERVAL: int = 120

static var _word_pattern := RegEx.create_from_string("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

var _footsteps: Node
var _mover: Node
var _skeleton: Skeleton3D
var _bones: PackedInt32Array = []
var _in_skeleton: PackedVector3Array = []
var _reports_until_search: int = 0
var _chosen: Array = []


func _init(footsteps: Node, mover: Node) -> void:
	_footsteps = footsteps
	_mover = mover


## Returns where each foot is, with the left before the right. It is empty if no feet were found.
func positions() -> PackedVector3Array:
	var chosen := [_footsteps.get(&"skeleton"), _footsteps.get(&"foot_bones")]
	var has_skeleton := is_instance_valid(_skeleton) and _skeleton.is_inside_tree()
	_reports_until_search -= 1
	if chosen != _chosen or (not has_skeleton and _reports_until_search <= 0):
		_chosen = chosen.duplicate(true)
		_reports_until_search = SEARCH_INTERVAL
		_search(chosen[0] if is_instance_valid(chosen[0]) else null, chosen[1])
		has_skeleton = _skeleton != null
	return _skeleton.global_transform * _in_skeleton if has_skeleton else PackedVector3Array()


## Returns the bones of these names, or with no names those that seem to be feet.
static func find(skeleton: Skeleton3D, named: PackedStringArray) -> PackedInt32Array:
	if not named.is_empty():
		return Array(named).map(skeleton.find_bone).filter(func(bone: int) -> bool: return bone >= 0)
	var left: Array[int] = []
	var right: Array[int] = []
	for bone: int in skeleton.get_bone_count():
		# A foot of several bones counts once, by the first.
		var parent := skeleton.get_bone_parent(bone)
		if _is_foot(skeleton, bone) and (parent < 0 or not _is_foot(skeleton, parent)):
			(left if _has_any(skeleton, bone, LEFT_WORDS) else right).append(bone)
	var bones: PackedInt32Array = []
	for i: int in maxi(left.size(), right.size()):
		bones.append_array(left.slice(i, i + 1) + right.slice(i, i + 1))
	return bones


func _search(given: Skeleton3D, named: PackedStringArray) -> void:
	if is_instance_valid(_skeleton):
		_skeleton.skeleton_updated.disconnect(_read_pose)
	_skeleton = null
	for skeleton: Skeleton3D in [given] if given != null else _mover.find_children("", "Skeleton3D", true, false):
		_bones = find(skeleton, named)
		if not _bones.is_empty() and skeleton.is_inside_tree():
			_skeleton = skeleton
			# A skeleton has the result of its modifiers only while it sends this signal.
			skeleton.skeleton_updated.connect(_read_pose)
			_read_pose()
			return


func _read_pose() -> void:
	_in_skeleton.clear()
	for bone: int in _bones:
		if bone < _skeleton.get_bone_count():
			_in_skeleton.append(_skeleton.get_bone_global_pose(bone).origin)


static func _is_foot(skeleton: Skeleton3D, bone: int) -> bool:
	return _has_any(skeleton, bone, FOOT_WORDS) and not _has_any(skeleton, bone, HELPER_WORDS)


static func _has_any(skeleton: Skeleton3D, bone: int, words: PackedStringArray) -> bool:
	for word: RegExMatch in _word_pattern.search_all(skeleton.get_bone_name(bone)):
		if word.get_string().to_lower() in words:
			return true
	return false
