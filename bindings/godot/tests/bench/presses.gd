extends RefCounted
## Times a key's press and release through the engine, with a crowd that listens for it. The
## baseline notes the button in `_unhandled_input`. The median of the rounds counts.

const ROUNDS: int = 41


class Plain:
	extends Node
	var presses: int = 0
	var held: bool = false

	func _unhandled_input(event: InputEvent) -> void:
		if event.is_action_pressed(&"ui_accept"):
			presses += 1
			held = true
		elif event.is_action_released(&"ui_accept"):
			held = false


func run(tree: SceneTree, count: int) -> void:
	var costs: Array[Array] = [[], []]
	for _round: int in ROUNDS:
		costs[0].append(await _time(tree, count, Plain.new))
		costs[1].append(await _time(tree, count, _jumper))
	for all: Array in costs:
		all.sort()
	var plain: float = costs[0][ROUNDS >> 1]
	var node: float = costs[1][ROUNDS >> 1]
	var line: Array = [count, plain, node, node / plain]
	print("A key's tap for each of %d: %.0f ns plain, %.0f ns for a node, %.2f times" % line)


func _jumper() -> ForgiveJumpNode:
	var node: ForgiveJumpNode = ForgiveJumpNode.new()
	node.set_grounded(false)
	return node


func _time(tree: SceneTree, count: int, make: Callable) -> float:
	var scene: Node = Node.new()
	for _node: int in count:
		scene.add_child(make.call())
	tree.root.add_child(scene)
	for _frame: int in 2:
		await tree.process_frame
	var start: int = Time.get_ticks_usec()
	for pressed: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = KEY_SPACE
		event.pressed = pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
	var cost: float = (Time.get_ticks_usec() - start) * 1000.0 / count
	await tree.process_frame
	var last: Node = scene.get_child(-1)
	if (last.presses if last is Plain else last.jump.get_stats().requested) != 1:
		push_error("the press did not arrive")
	scene.free()
	return cost
