extends "res://support/case.gd"
## Each release saved a scene in res://stored, with every node and resource of the addon and every
## stored property changed from its default.

## Properties that are gone, because what they turned on is now always so.
const GONE = ["start_full"]


func test_a_scene_of_each_release_opens_with_all_that_it_stored() -> void:
	for release in ["0.1.0", "0.2.0"]:
		var path = "res://stored/%s.tscn" % release
		var scene = load(path).instantiate()
		var action = scene.get_node("ForgiveIntentsNode").actions[0]
		var objects = {"Scene": scene}
		for resource in [action, action.queue]:
			objects[resource.resource_scene_unique_id] = resource
		for child in scene.get_children():
			objects[String(child.name)] = child
		var head = RegEx.create_from_string('^(?:node name|sub_resource.* id)="(\\w+)"')
		var count = 0
		for section in FileAccess.get_file_as_string(path).split("\n["):
			var found = head.search(section)
			if found:
				count += _compare(objects[found.get_string(1)], section, scene)
		check(count > 30, "%s has only %d properties" % [release, count])
		scene.free()


func _compare(object, section, scene) -> int:
	var count = 0
	for found in RegEx.create_from_string("(?m)^(\\w+) = (\\{[^}]*\\}|.*)").search_all(section):
		var property = found.get_string(1)
		var text = found.get_string(2)
		var value = object.get(property)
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
