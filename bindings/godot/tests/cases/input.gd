extends "res://support/case.gd"
## Where a node's presses come from: events, Input, viewports, devices and keys of its own.

const Moments := preload("res://examples/moments.gd")

var node: ForgiveJumpNode = _jumper()
var recipes: Moments = Moments.new()
var causes: Array[int] = []


## The part of G.U.I.D.E's action that the recipe uses.
class GuideAction:
	extends Resource
	signal just_triggered
	signal completed
	var value_axis_2d: Vector2 = Vector2.DOWN


func _ready() -> void:
	var pad: InputEventJoypadButton = InputEventJoypadButton.new()
	pad.device = -1
	var trigger: InputEventJoypadMotion = InputEventJoypadMotion.new()
	trigger.device = -1
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	map(&"jump", [key_event(KEY_SPACE), pad, trigger])
	node.lost.connect(func(loss: ForgiveLoss) -> void: causes.append(loss.cause))
	recipes.jump = node
	add_child(node)
	add_child(recipes)


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 60}, {"rate": 144}]


func test_a_sub_viewport_gets_each_press_once() -> void:
	# A small export template has no such container.
	var title: String = "SubViewportContainer"
	var container: Node = ClassDB.instantiate(title if ClassDB.class_exists(title) else "Node")
	var viewport: SubViewport = SubViewport.new()
	add_child(container)
	add_child(viewport)
	node.reparent(viewport)
	for parent: Node in [self, container, self]:
		viewport.reparent(parent)
		equal(await _presses_from(tap.bind(KEY_SPACE)), 1)

	var forward: Callable = viewport.push_input
	get_window().window_input.connect(forward)
	equal(await _presses_from(tap.bind(KEY_SPACE)), 1)
	get_window().window_input.disconnect(forward)


func test_a_node_that_is_cut_off_on_purpose_takes_nothing_and_says_nothing() -> void:
	var viewport: SubViewport = SubViewport.new()
	add_child(viewport)
	node.reparent(viewport)
	for off: bool in [true, false]:
		viewport.gui_disable_input = off
		equal(await _presses_from(tap.bind(KEY_SPACE)), 0 if off else 1)
	equal(causes, [])


func test_a_sub_viewport_leaves_the_windows_ui_its_presses() -> void:
	var viewport: SubViewport = SubViewport.new()
	add_child(viewport)
	node.reparent(viewport)
	_focus(LineEdit.new())
	var typed: InputEventKey = key_event(KEY_SPACE)
	typed.unicode = KEY_SPACE
	typed.pressed = true
	equal(await _presses_from(send.bind(typed)), 0)
	key(KEY_SPACE, false)
	equal(causes, [Forgive.CAUSE_TAKEN_BY_UI])


func test_an_on_screen_stick_is_one_press_until_it_is_released() -> void:
	equal(await _presses_from(_lean.bind([0.6, 0.7, 0.8, 0.9, 1.0, 0.0, 0.6, 0.7, 0.0])), 2)


func test_a_trigger_that_trembles_at_its_dead_zone_is_one_press() -> void:
	for device: int in [ForgiveNode.DEVICE_ANY, 0]:
		node.device = device
		for edge: float in [0.2, 0.5]:
			InputMap.action_set_deadzone(&"jump", edge)
			var pulls: Array = [0.02, -0.02, 0.01, -0.03, 0.02, -0.01, 0.3, -0.01, 0.01, -edge]
			pulls = pulls.map(func(by: float) -> float: return edge + by)
			equal(await _presses_from(_pull.bind(0, pulls + pulls)), 2)


func test_an_event_that_is_only_pushed_into_a_viewport_counts() -> void:
	var event: InputEventKey = key_event(KEY_SPACE)
	event.pressed = true
	equal(await _presses_from(get_viewport().push_input.bind(event)), 1)


func test_a_wheel_makes_a_full_jump() -> void:
	var wheel: InputEventMouseButton = InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
	InputMap.action_add_event(&"jump", wheel)
	var seen: Array = []
	node.jumped.connect(func(result: ForgiveJumpResult) -> void: seen.append(result.held))
	node.released.connect(seen.append.bind("released"))
	await _presses_from(click.bind(Vector2.ONE, MOUSE_BUTTON_WHEEL_DOWN))
	await _presses_from(tap.bind(KEY_SPACE))
	equal(seen, [true, "released", false])


func test_a_node_that_gets_another_parent_keeps_its_button_held() -> void:
	var releases: Array = []
	node.released.connect(releases.append.bind(true))
	equal(await _presses_from(key.bind(KEY_SPACE, true)), 1)
	node.reparent(recipes)
	await ticks(2)
	equal(releases.size(), 0)
	recipes.remove_child(node)
	key(KEY_SPACE, false)
	tap(KEY_SPACE)
	equal(await _presses_from(add_child.bind(node)), 0)
	equal([releases.size(), causes], [1, []])


func test_a_button_on_the_screen_can_press_the_action() -> void:
	var button: Button = Button.new()
	add_child(button)
	recipes.add_touch_button(button)
	equal(await _presses_from(button.button_down.emit), 1)
	equal(await _presses_from(button.button_up.emit), 0)


func test_each_press_counts_once_whenever_and_however_it_comes() -> void:
	var releases: Array = []
	node.released.connect(releases.append.bind(true))
	var presses: int = 0
	for moment: Signal in [get_tree().physics_frame, get_tree().process_frame, node.jumped]:
		for press: Callable in [_script_tap, tap.bind(KEY_SPACE), _both_ways, _script_hold]:
			var act: Callable = func() -> void:
				if moment == node.jumped:
					node.request()
				await moment
				await press.call()
			equal(await _presses_from(act), 2 if moment == node.jumped else 1)
			presses += 1
	equal(releases.size(), presses)


func test_two_taps_in_one_frame_count_and_one_in_a_pause_has_its_cause() -> void:
	equal(await _presses_from(func() -> void: [KEY_SPACE, KEY_SPACE].map(tap)), 2)
	var in_a_pause: Callable = func() -> void:
		get_tree().paused = true
		key(KEY_SPACE, true)
		get_tree().paused = false
	equal(await _presses_from(in_a_pause), 0)
	equal([causes[-1], node.explain()], [Forgive.CAUSE_PAUSED, "The game was paused."])


func test_a_touch_screen_button_presses_once() -> void:
	var button: TouchScreenButton = TouchScreenButton.new()
	button.action = &"jump"
	button.shape = CircleShape2D.new()
	add_child(button)
	var touch: Callable = func() -> void:
		for pressed: bool in [true, false]:
			var event: InputEventScreenTouch = InputEventScreenTouch.new()
			event.pressed = pressed
			send(event)
	equal(await _presses_from(touch), 1)


func test_an_input_addon_can_drive_both_nodes() -> void:
	var fired: Array = []
	var rules: Array = [action(&"sweep", {"patterns": ["2 punch"]})]
	var player: Node = load("res://examples/guide_player.gd").new()
	player.moves = intents_node(fired, {"listening": false, "actions": rules})
	player.jump = with(node, {"listening": false})
	for property: String in ["jump_action", "punch_action", "move_action"]:
		player.set(property, GuideAction.new())
	add_child(player)
	for source: GuideAction in [player.jump_action, player.punch_action, player.jump_action]:
		await _presses_from(source.just_triggered.emit)
		source.completed.emit()
	equal([fired, node.jump.get_stats().requested], [[&"sweep"], 2])


func test_each_player_has_a_device() -> void:
	var second: ForgiveJumpNode = _jumper()
	add_child(second)
	recipes.assign_devices(node, second)
	var releases: Array = []
	second.released.connect(releases.append.bind(true))
	equal(await _presses_from(tap.bind(KEY_SPACE), second), 0)
	equal(await _presses_from(tap.bind(KEY_SPACE)), 1)
	equal(await _presses_from(_pad.bind(0, [true, false])), 0)
	equal(await _presses_from(_pad.bind(1, [true, false]), second), 0)
	equal(await _presses_from(_pull.bind(0, [0.6, 0.9, 0.0, 0.8, 0.0]), second), 2)
	releases.clear()
	equal(await _presses_from(_pad.bind(0, [true]), second), 1)
	_pad(1, [true, false])
	equal(releases.size(), 0)
	Input.joy_connection_changed.emit(0, false)
	equal(releases.size(), 1)
	_pad(0, [false])


func test_one_player_can_be_rebound_although_both_share_their_actions() -> void:
	var rules: ForgiveAction = ForgiveAction.new()
	rules.action = &"jump"
	var fired: Array = []
	var players: Array[ForgiveIntentsNode] = [ForgiveIntentsNode.new(), ForgiveIntentsNode.new()]
	for index: int in 2:
		players[index].actions = [rules]
		players[index].consumed.connect(fired.append.bind(index).unbind(1))
		add_child(players[index])
	players[1].input_overrides = players[0].input_overrides
	await ticks(2)
	recipes.rebind(players[1], &"jump", key_event(KEY_X))
	await ticks()
	await _taps([KEY_X, KEY_SPACE])
	players[0].input_overrides = {"jump": "ui_cancel"}
	await _taps([KEY_SPACE, KEY_ESCAPE])
	equal(fired, [1, 0, 0])
	players[0].input_overrides[&"jump"] = KEY_X
	expect_error('`input_overrides` must give "jump" an action\'s name')
	await ticks(3)


func _jumper() -> ForgiveJumpNode:
	var made: ForgiveJumpNode = ForgiveJumpNode.new()
	made.name = "Jump"
	made.action = &"jump"
	made.auto_consume = true
	made.air_jumps = -1
	made.set_grounded(false)
	return made


func _presses_from(act: Callable, of: ForgiveJumpNode = node) -> int:
	await seconds(0.1)
	var before: int = of.jump.get_stats().requested
	await act.call()
	await seconds(0.1)
	return of.jump.get_stats().requested - before


func _taps(codes: Array) -> void:
	for code: Key in codes:
		tap(code)
		await seconds(0.1)


func _focus(control: Control) -> Control:
	add_child(control)
	control.grab_focus()
	return control


func _script_tap() -> void:
	Input.action_press(&"jump")
	Input.action_release(&"jump")


func _script_hold() -> void:
	for _tick: int in 5:
		Input.action_press(&"jump")
		await ticks()
	Input.action_release(&"jump")


## As an addon for on-screen controls may do it.
func _both_ways() -> void:
	Input.action_press(&"jump")
	await _lean([1.0, 0.0])
	Input.action_release(&"jump")


func _lean(strengths: Array) -> void:
	for strength: float in strengths:
		var event: InputEventAction = InputEventAction.new()
		event.action = &"jump"
		event.pressed = strength > 0.0
		event.strength = strength
		send(event)
		await ticks()


func _pad(device: int, levels: Array) -> void:
	for pressed: bool in levels:
		var event: InputEventJoypadButton = InputEventJoypadButton.new()
		event.device = device
		event.pressed = pressed
		send(event)


func _pull(device: int, values: Array) -> void:
	for value: float in values:
		var event: InputEventJoypadMotion = InputEventJoypadMotion.new()
		event.device = device
		event.axis = JOY_AXIS_TRIGGER_RIGHT
		event.axis_value = value
		send(event)
		await ticks()
