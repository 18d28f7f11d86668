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
	node.freeze_below_time_scale = 0.1
	Engine.time_scale = 0.0
	await _roll("236")
	await _punch()
	equal(fired, [])
	Engine.time_scale = 1.0
	await seconds(0.1)
	equal(fired, [&"fireball"])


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
