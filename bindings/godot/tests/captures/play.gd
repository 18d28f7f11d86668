extends SceneTree
## Loses presses in two lives and to a text field, and saves the run to the user argument's path.


func _initialize() -> void:
	await _live(true)
	await _live(false)
	var field: LineEdit = LineEdit.new()
	root.add_child(field)
	field.grab_focus()
	var node: ForgiveNode = await _live(false, false)
	quit(0 if node.save_capture(OS.get_cmdline_user_args()[0]) else 1)


## Only the first life has `capturing` on.
func _live(is_first: bool, dies: bool = true) -> ForgiveNode:
	var node: ForgiveIntentsNode = ForgiveIntentsNode.new()
	var dodge: ForgiveAction = ForgiveAction.new()
	dodge.action = &"dodge"
	dodge.input_action = &"ui_accept"
	dodge.blocked_by = [&"stunned", &"dead"]
	node.name = "Abilities"
	node.capturing = is_first
	node.actions = [dodge]
	root.add_child(node)
	node.set_tag(&"stunned" if is_first else &"dead", true)
	for tick: int in 60:
		await physics_frame
		if tick in [20, 22]:
			var event: InputEventKey = InputEventKey.new()
			event.keycode = KEY_SPACE
			event.pressed = tick == 20
			Input.parse_input_event(event)
	if dies:
		node.free()
	return node if not dies else null
