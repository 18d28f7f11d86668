extends SceneTree
## Loses a press on a node, and saves its capture to the path in the user argument.


func _initialize() -> void:
	var node: ForgiveIntentsNode = ForgiveIntentsNode.new()
	var dodge: ForgiveAction = ForgiveAction.new()
	dodge.action = &"dodge"
	dodge.patterns = ["2 ui_cancel"]
	dodge.blocked_by = [&"stunned"]
	node.capturing = true
	node.actions = [dodge]
	root.add_child(node)
	node.set_tag_for(&"stunned", 0.5)
	for tick: int in 60:
		await physics_frame
		node.set_stick(Vector2.DOWN)
		node.set_button(&"ui_cancel", tick == 20)
	quit(0 if node.save_capture(OS.get_cmdline_user_args()[0]) else 1)
