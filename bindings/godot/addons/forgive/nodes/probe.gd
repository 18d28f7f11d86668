@tool
extends RefCounted
# Reads a node's property or method, or a sprite's frame, as a yes or a no.

var _node: Node
var _name: String
var _path: NodePath
var _is_method: bool
# In lower case, with the numbers of those that are an enum's keys.
var _values: PackedStringArray = []
var _unknown: PackedStringArray = []


static func list_properties(node: Node) -> Array:
	var names: Array = []
	var script: Script = node.get_script()
	for member: Dictionary in script.get_script_property_list() if script else []:
		if member.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			names.append(member.name)
	var methods: Array = script.get_script_method_list() if script else []
	for method: Dictionary in methods + ClassDB.class_get_method_list(node.get_class(), true):
		if method.args.is_empty() and method["return"].type == TYPE_BOOL:
			names.append(method.name)
	return names


static func list_values(node: Node) -> Array:
	var frames: SpriteFrames = node.get(&"sprite_frames")
	var names: Array = Array(frames.get_animation_names()) if frames else []
	for keys: Dictionary in _enums(node):
		names += keys.keys()
	return names + node.get_children().map(func(child: Node) -> String: return child.name)


static func _enums(node: Node) -> Array:
	var all: Array = []
	var script: Script = node.get_script()
	while script:
		all += script.get_script_constant_map().values()
		script = script.get_base_script()
	return all.filter(func(constant: Variant) -> bool: return constant is Dictionary)


func _init(node: Node, property: String, values: PackedStringArray) -> void:
	_node = node
	_name = property.strip_edges().trim_suffix("()").replace(".", ":")
	_path = NodePath(_name)
	_is_method = node.has_method(_name)
	for value: String in values:
		_values.append(value.strip_edges().to_lower())
		for keys: Dictionary in _enums(node):
			for key: Variant in keys:
				if keys[key] is int and str(key).to_lower() == value.strip_edges().to_lower():
					_values.append(str(keys[key]))
		if not _name and value not in list_values(node):
			_unknown.append(value)


func faults() -> PackedStringArray:
	var first: String = _name.get_slice(":", 0)
	if not _name and &"sprite_frames" not in _node:
		return ['Set `property` to what it should read from "%s".' % _node.name]
	if _unknown:
		return ['"%s" has no animation "%s".' % [_node.name, _unknown[0]]]
	if _name and not _is_method and first not in _node and first not in list_properties(_node):
		return ['"%s" has no property or method "%s".' % [_node.name, first]]
	return []


func holds(first_frame: int, last_frame: int) -> bool:
	if not _name:
		var is_within: bool = (
			_node.frame >= first_frame and (last_frame < 0 or _node.frame <= last_frame)
		)
		# A sprite stays on its last frame when its animation has ended.
		var has_ended: bool = not _node.is_playing() and _node.frame_progress in [0.0, 1.0]
		return is_within and not has_ended and (not _values or _is_among(_node.animation))
	var value: Variant = _node.call(_name) if _is_method else _node.get_indexed(_path)
	if _values:
		return _is_among(value.name if is_instance_valid(value) and value is Node else value)
	return is_instance_valid(value) if typeof(value) == TYPE_OBJECT else not not value


func _is_among(value: Variant) -> bool:
	return str(value).to_lower() in _values
