@tool
extends RefCounted
# The names that the edited scene has: the inspector's lists, and the warnings for a misspelt tag.

const _InputMap := preload("../input/input_map.gd")
const _GROUP: StringName = &"_forgive"


# Takes a node's notifications in the editor.
static func follow(node: Node, what: int) -> void:
	if what == Node.NOTIFICATION_ENTER_TREE:
		node.add_to_group(_GROUP)
		ProjectSettings.settings_changed.connect(node.update_configuration_warnings)
	elif what == Node.NOTIFICATION_EXIT_TREE:
		ProjectSettings.settings_changed.disconnect(node.update_configuration_warnings)


# A change in one node can make or clear a warning in another.
static func recheck(node: Node) -> void:
	if Engine.is_editor_hint() and node.is_inside_tree():
		node.get_tree().call_group(_GROUP, &"update_configuration_warnings")


# Gives a property its list, if `kinds` has what it is picked from.
static func offer(property: Dictionary, kinds: Dictionary) -> void:
	if not Engine.is_editor_hint() or property.name not in kinds:
		return
	match kinds[property.name]:
		&"inputs":
			var all: Array = _InputMap.names({})
			var own: Array = all.filter(func(it: String) -> bool: return not it.begins_with("ui_"))
			suggest(property, own + ["ui_accept", "ui_left", "ui_right", "ui_up", "ui_down"])
		&"gates":
			suggest(property, _gather(&"tags") + _gather(&"actions"))
		var kind:
			suggest(property, _gather(kind))


static func suggest(property: Dictionary, names: Array) -> void:
	var once: Dictionary = {}
	for title: String in names:
		once[title] = true
	once.erase("")
	var list: String = ",".join(once.keys())
	if property.type in [TYPE_STRING, TYPE_STRING_NAME]:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = list
	else:
		var item: int = TYPE_STRING_NAME if property.type == TYPE_ARRAY else TYPE_STRING
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [item, PROPERTY_HINT_ENUM_SUGGESTION, list]


# A script anywhere may set a rule's tag, so it warns only of one that is nearly another name.
static func find_slips(node: Node) -> PackedStringArray:
	var found: PackedStringArray = []
	if node.rules and node is ForgiveIntentsNode:
		return found
	var known: Array = _gather(&"tags") + _gather(&"actions")
	for tag: StringName in node._names(&"tags"):
		var others: Array = known.filter(func(it: StringName) -> bool: return it != tag)
		var near: String = ForgiveDriver._find_near(tag, others)
		if (
			near
			and not _is_set(tag)
			and (_is_set(near) or known.count(tag) < known.count(StringName(near)))
		):
			found.append('Nothing here sets the tag "%s". Did you mean "%s"?' % [tag, near])
	return found


static func check_use(tag_node: Node) -> PackedStringArray:
	var used: Array = tag_node.get_parent()._names(&"tags")
	for node: Node in _nodes():
		used += node._names(&"tags") if node is ForgiveJumpNode else []
	if tag_node.tag in used or _is_in_a_script(tag_node.tag):
		return []
	var near: String = ForgiveDriver._find_near(tag_node.tag, used)
	var advice: String = (
		'Did you mean "%s"?' % near if near else "Add it to a rule, or fix its spelling."
	)
	return ['No rule uses the tag "%s". %s' % [tag_node.tag, advice]]


static func _nodes() -> Array[Node]:
	return Engine.get_main_loop().get_nodes_in_group(_GROUP)


static func _gather(kind: StringName) -> Array:
	var all: Array = []
	for node: Node in _nodes():
		all += node._names(kind)
	return all


static func _is_set(tag: StringName) -> bool:
	var sets: Callable = func(node: Node) -> bool: return node is ForgiveTagNode and node.tag == tag
	return _nodes().any(sets) or tag in _gather(&"actions") or _is_in_a_script(tag)


static func _is_in_a_script(tag: StringName) -> bool:
	var root: Node = Engine.get_main_loop().edited_scene_root
	for node: Node in [root] + root.find_children("*") if root else []:
		var script: Script = node.get_script()
		if script and not node.is_in_group(_GROUP) and '"%s"' % tag in script.source_code:
			return true
	return false
