extends SceneTree
## Saves `scene.tscn` into the folder given as the user argument. It has one of each node and
## resource of the addon, with every stored property changed from its default.

const Classes := preload("classes.gd")

var _scene: Node = Node.new()


func _initialize() -> void:
	_scene.name = "Scene"
	for script: GDScript in Classes.scripted():
		if ClassDB.is_parent_class(script.get_instance_base_type(), "Node"):
			var node: Node = script.new()
			node.name = script.get_global_name()
			_adopt(node)
	for node: Node in _scene.get_children():
		_change(node)
	var packed: PackedScene = PackedScene.new()
	var path: String = OS.get_cmdline_user_args()[0].path_join("scene.tscn")
	var saved: bool = packed.pack(_scene) == OK and ResourceSaver.save(packed, path) == OK
	_scene.free()
	quit(0 if saved else 1)


func _adopt(node: Node) -> Node:
	_scene.add_child(node, true)
	node.owner = _scene
	return node


func _change(object: Object) -> Object:
	for property: Dictionary in Classes.stored(object):
		object.set(property.name, _other(object.get(property.name), property))
	return object


func _other(value: Variant, property: Dictionary) -> Variant:
	match property.type:
		TYPE_BOOL:
			value = not value
		TYPE_INT:
			value += 1
		TYPE_FLOAT:
			value += 0.03125
		TYPE_STRING, TYPE_STRING_NAME:
			value = property.name
		TYPE_PACKED_STRING_ARRAY:
			value = PackedStringArray([property.name])
		TYPE_DICTIONARY:
			value = {property.name: property.name}
		TYPE_OBJECT:
			value = _object(property.class_name)
		TYPE_ARRAY:
			var script: GDScript = value.get_typed_script()
			value = value.duplicate()
			value.append(_change(script.new()) if script else property.name)
		_:
			push_error("save_scene.gd cannot change %s" % property.name)
	return value


func _object(title: String) -> Object:
	if _scene.has_node(title):
		return _scene.get_node(title)
	for script: GDScript in Classes.scripted():
		if script.get_global_name() == title:
			return _change(script.new())
	return _adopt(ClassDB.instantiate(title))
