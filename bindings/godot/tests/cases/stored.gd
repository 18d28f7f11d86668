extends "res://support/case.gd"
## Each release saved a scene in res://stored, with every node and resource of the addon and every
## stored property changed from its default.

## Properties that are gone, because what they turned on is now always so.
const GONE: Array = ["start_full", "poll_input"]


func test_a_scene_of_each_release_opens_with_all_that_it_stored() -> void:
	for release: String in ["0.1.0", "0.2.0", "0.3.0"]:
		var path: String = "res://stored/%s.tscn" % release
		var scene: Node = load(path).instantiate()
		var objects: Dictionary = {"Scene": scene}
		var node: ForgiveIntentsNode = scene.get_node("ForgiveIntentsNode")
		var action: ForgiveAction = node.actions[0]
		for resource: Resource in (
			[action, action.queue, node.controls, node.rules] + action.cancels
		):
			if resource:
				objects[resource.resource_scene_unique_id] = resource
		for child: Node in scene.get_children():
			objects[String(child.name)] = child
		var head: RegEx = RegEx.create_from_string('^(?:node name|sub_resource.* id)="(\\w+)"')
		var count: int = 0
		for section: String in FileAccess.get_file_as_string(path).split("\n["):
			var found: RegExMatch = head.search(section)
			if found:
				count += _compare(objects[found.get_string(1)], section, scene)
		check(count > 30, "%s has only %d properties" % [release, count])
		scene.free()


func _compare(object: Object, section: String, scene: Node) -> int:
	var count: int = 0
	var line: RegEx = RegEx.create_from_string("(?m)^(\\w+) = (\\{[^}]*\\}|.*)")
	for found: RegExMatch in line.search_all(section):
		var property: String = found.get_string(1)
		var text: String = found.get_string(2)
		var value: Variant = object.get(property)
		count += 1
		if property in GONE:
			equal(value, null)
		elif text.contains("Resource("):
			check(value != null, property + " is missing")
		elif text.begins_with("NodePath"):
			equal(value, scene.get_node(str(str_to_var(text)).get_file()))
		else:
			equal([property, value], [property, str_to_var(text)])
	return count
