extends "res://support/case.gd"
## Patterns over Input Map names and a stick.

const KEYS: Dictionary = {"2": [KEY_DOWN], "3": [KEY_DOWN, KEY_RIGHT], "6": [KEY_RIGHT]}

var node: ForgiveIntentsNode = ForgiveIntentsNode.new()
var fired: Array[StringName] = []
var last: ForgiveIntent


func _ready() -> void:
	map(&"punch", [key_event(KEY_J)])
	map(&"kick", [key_event(KEY_K)])
	map(&"fire", [key_event(KEY_F)])
	node.name = "Moves"
	node.stick_left = &"ui_left"
	node.actions = [
		_action(&"punch", []),
		_action(&"dash", ["66"]),
		_action(&"shot", ["<fire>"]),
		_action(&"charged_shot", ["]fire:500ms["]),
		_action(&"fireball", ["236 punch"]),
		_action(&"throw", ["Punch+KICK"]),
	]
	node.consumed.connect(_on_consumed)
	add_child(node)


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 60}, {"rate": 144}]


func test_a_double_tap_dashes_forward_even_if_each_tap_is_within_a_tick() -> void:
	for left: bool in [false, true]:
		node.facing_left = left
		for code: Key in [KEY_RIGHT, KEY_RIGHT, KEY_LEFT, KEY_LEFT]:
			await seconds(0.1)
			tap(code)
		await seconds(0.4)
		equal([fired, last.direction_2d], [[&"dash"], Vector2.LEFT if left else Vector2.RIGHT])
		fired.clear()


func test_a_charged_shot_knows_how_long_it_was_held() -> void:
	await ticks(2)
	for held: float in [0.1, 1.0]:
		key(KEY_F, true)
		await seconds(held)
		key(KEY_F, false)
		await ticks(2)
	equal([fired, last.get_target()], [[&"shot", &"charged_shot"], null])
	near(last.value, 1.0)


func test_a_quarter_circle_takes_the_place_of_the_plain_punch() -> void:
	node.set_aim(Vector2.UP, self, 0.5)
	await _roll("236")
	await _punch()
	equal([fired, last.direction_2d, last.target_id], [[&"fireball"], Vector2.RIGHT, 0])
	equal(node.explain_pattern(&"fireball"), "The pattern matched.")
	await _roll("26")
	await _punch()
	equal([fired[1], last.direction_2d, last.get_target()], [&"punch", Vector2.UP, self])
	equal(node.explain_pattern(&"fireball"), "Step 2 is missing.")
	node.request(&"fireball")
	await ticks(2)
	equal([last.action, last.direction_2d, last.get_target()], [&"fireball", Vector2.UP, self])


func test_a_pads_stick_rolls_a_quarter_circle_on_its_own_device() -> void:
	node.device = 1
	node.input_overrides[&"punch"] = InputEventJoypadButton.new()
	node.actions[4].patterns = ["623 punch"]
	await ticks(2)
	for device: int in [0, 1]:
		for stick: Vector2 in [Vector2.RIGHT, Vector2.DOWN, Vector2(0.7, 0.7), Vector2.ZERO]:
			for axis: int in 2:
				var motion: InputEventJoypadMotion = InputEventJoypadMotion.new()
				motion.device = device
				motion.axis = axis as JoyAxis
				motion.axis_value = stick[axis]
				send(motion)
			var button: InputEventJoypadButton = InputEventJoypadButton.new()
			button.device = device
			button.pressed = stick == Vector2(0.7, 0.7)
			send(button)
			await seconds(0.1)
		equal(fired.size(), device)
	equal([last.action, last.direction_2d], [&"fireball", Vector2.ONE])


func test_a_chord_gives_neither_of_its_buttons() -> void:
	await ticks(2)
	key(KEY_J, true)
	await ticks()
	key(KEY_K, true)
	await seconds(0.2)
	equal(fired, [&"throw"])


func test_keys_in_a_pause_are_no_part_of_a_motion() -> void:
	await ticks(2)
	get_tree().paused = true
	tap(KEY_RIGHT)
	get_tree().paused = false
	await ticks(3)
	tap(KEY_RIGHT)
	await seconds(0.2)
	equal(fired, [])


func test_a_retuning_breaks_no_motion() -> void:
	await _roll("236")
	node.actions[0].window = 0.3
	await _punch()
	equal(fired, [&"fireball"])


func test_a_menus_press_does_not_leak_through_a_pattern() -> void:
	node.actions[0].dropped_by = [&"menu"]
	node.set_tag(&"menu", true)
	await ticks(2)
	key(KEY_J, true)
	node.set_tag(&"menu", false)
	await seconds(0.2)
	key(KEY_J, false)
	equal(fired, [])
	await _punch()
	equal(fired, [&"punch"])


func test_a_motion_can_be_made_in_hit_stop() -> void:
	Engine.time_scale = 0.0
	await _roll("236")
	await _punch()
	equal(fired, [])
	Engine.time_scale = 1.0
	await seconds(0.1)
	equal(fired, [&"fireball"])


func test_slow_motion_makes_no_gap_longer() -> void:
	await ticks(2)
	Engine.time_scale = 0.05
	for gap: float in [0.5, 0.5, 0.1]:
		await seconds(gap)
		equal(fired, [])
		tap(KEY_RIGHT)
	await ticks(2)
	equal(fired, [&"dash"])


func test_the_controls_set_the_gap_and_settle_opposite_keys() -> void:
	node.controls = with(ForgiveControls.new(), {"gap": 0.6})
	for _tap: int in 2:
		await seconds(0.4)
		tap(KEY_RIGHT)
	await ticks(2)
	equal(fired, [&"dash"])
	var directions: Array = []
	key(KEY_LEFT, true)
	for rule: int in [Forgive.OPPOSITES_NEUTRAL, Forgive.OPPOSITES_LAST, Forgive.OPPOSITES_FIRST]:
		node.controls.opposites_x = rule
		await ticks(2)
		key(KEY_RIGHT, true)
		await ticks(2)
		directions.append(node._driver._get_direction())
		key(KEY_RIGHT, false)
	equal(directions, [5, 6, 4])


func test_the_default_controls_are_the_librarys() -> void:
	var defaults: Dictionary = node.intents.get_controls()
	node.controls = ForgiveControls.new()
	equal(node.intents.get_controls(), defaults)


func test_a_debounce_covers_an_action_with_no_pattern() -> void:
	node.actions = [_action(&"punch", [])]
	node.controls = with(ForgiveControls.new(), {"debounce": 0.09})
	for gap: float in [0.1, 0.04, 0.4]:
		await seconds(gap)
		tap(KEY_J)
	await seconds(0.2)
	equal(fired, [&"punch", &"punch"])


func test_a_stick_that_was_not_chosen_is_not_silent() -> void:
	node.stick_left = &""
	expect_error("Moves: Its patterns have directions")
	await ticks(2)


func test_a_node_that_does_not_listen_needs_no_input_map() -> void:
	node.listening = false
	node.actions = [_action(&"beam", ["26zap gap=150ms"])]
	for stick: Vector2 in [Vector2.DOWN, Vector2.RIGHT]:
		node.set_stick(stick)
		await ticks(2)
	node.set_button(&"zap", true)
	await ticks(2)
	equal(fired, [&"beam"])


func test_a_mistake_has_its_offset_and_spoils_no_other_pattern() -> void:
	var mistakes: Dictionary = {
		"236 pnuch": "at offset 4: the Input Map has no such action",
		"qcf+punch": "at offset 0: the Input Map has no such action",
		"[fire:30]": "at offset 6: this time needs a unit",
		"236#0": "at offset 3: write a button as its name",
		"[fire": "at offset 5: a hold or a charge must end here with ], as in [A]",
		"\u00a0236→punch": "at offset 4: ",
		"": "at offset 0: the pattern is empty",
		"6 punch ".repeat(999): "a pattern",
	}
	node.actions[4].patterns = mistakes.keys() + [" 2, 3, 6 + PUNCH gap = 150 ms\r\n"]
	for text: String in mistakes.values():
		expect_error(text)
	equal(node._get_configuration_warnings().size(), mistakes.size())
	await _roll("236")
	await _punch()
	equal(fired, [&"fireball"])


func _roll(digits: String) -> void:
	await seconds(0.3)
	for digit: String in digits:
		for code: Key in [KEY_DOWN, KEY_RIGHT]:
			key(code, code in KEYS[digit])
		await seconds(0.04)


func _punch() -> void:
	tap(KEY_J)
	await seconds(0.1)
	key(KEY_RIGHT, false)


func _action(title: StringName, patterns: PackedStringArray) -> ForgiveAction:
	var rules: ForgiveAction = ForgiveAction.new()
	rules.action = title
	rules.patterns = patterns
	return rules


func _on_consumed(intent: ForgiveIntent) -> void:
	fired.append(intent.action)
	last = intent
