extends "res://support/case.gd"
## Scenes that a game makes on another thread, as it does to load a level without a stall.

const Classes := preload("res://support/classes.gd")


func test_a_node_from_another_thread_has_every_setting() -> void:
	for script: GDScript in [ForgiveJumpNode, ForgiveIntentsNode]:
		var twins: Array = [_changed(script), _on_a_thread(_changed.bind(script))]
		for twin: ForgiveNode in twins:
			add_child(twin)
		var seen: Array = twins.map(
			func(twin: ForgiveNode) -> Array:
				var object: Object = twin.jump if twin is ForgiveJumpNode else twin.intents
				var driver: Object = twin._driver
				var capture: PackedByteArray = object.save_capture()
				return [
					object.get_config_checksum(),
					capture.is_empty(),
					driver.auto_tick,
					driver.auto_consume
				]
		)
		equal(seen[1], seen[0])


func test_a_scene_from_another_thread_jumps_and_attacks() -> void:
	var scene: PackedScene = PackedScene.new()
	var original: Node = Node.new()
	var rules: ForgiveAction = ForgiveAction.new()
	rules.action = &"ui_accept"
	for part: ForgiveNode in [ForgiveJumpNode.new(), ForgiveIntentsNode.new()]:
		original.add_child(part)
		part.owner = original
	original.get_child(1).actions = [rules] as Array[ForgiveAction]
	scene.pack(original)
	original.free()
	# One that never enters the tree is freed there too.
	_on_a_thread(func() -> void: scene.instantiate().free())

	var made: Node = _on_a_thread(scene.instantiate)
	var consumed: Array = []
	add_child(made)
	made.get_child(0).set_grounded(true)
	made.get_child(1).consumed.connect(consumed.append)
	tap(KEY_SPACE)
	await ticks(2)
	check(made.get_child(0).try_consume() != null, "it jumps")
	equal(consumed.size(), 1)


# A node with each switch and each number off its default.
func _changed(script: GDScript) -> ForgiveNode:
	var node: ForgiveNode = script.new()
	for property: Dictionary in Classes.stored(node):
		var value: Variant = node.get(property.name)
		if property.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
			node.set(property.name, not value if value is bool else value + 1)
	return node


func _on_a_thread(job: Callable) -> Variant:
	var thread: Thread = Thread.new()
	thread.start(job)
	return thread.wait_to_finish()
