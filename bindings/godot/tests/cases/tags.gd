extends "res://support/stage.gd"
## Tags that follow a node with no script, and the jump that they block.

enum State { IDLE, DASH, HURT }

const StateNodes := preload("res://examples/state_nodes.gd")

var state: State = State.IDLE
var is_busy: bool = false
var fired: Array = []


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 120}]


func test_a_method_gives_an_air_attack() -> void:
	var moves: ForgiveIntentsNode = _moves(
		[
			action(&"slash", {"input_action": &"ui_cancel"}),
			action(&"dive", {"input_action": &"ui_cancel", "needs": [&"air"], "priority": 1}),
		]
	)
	_follow(moves, &"air", {"source": body, "property": "is_on_floor()", "inverted": true})
	for moment: Callable in [stand, fall_until.bind(3)]:
		await moment.call()
		tap(KEY_ESCAPE)
		await seconds(0.3)
	equal(fired, [&"slash", &"dive"])


func test_what_a_handler_sets_blocks_the_next_request_of_the_tick() -> void:
	var moves: ForgiveIntentsNode = _moves(
		[action(&"ui_cancel", {"blocked_by": [&"busy"], "depth": 2})]
	)
	_follow(moves, &"busy", {"source": self, "property": "is_busy"})
	moves.consumed.connect(func(_intent: ForgiveIntent) -> void: is_busy = true)
	await ticks()
	[KEY_ESCAPE, KEY_ESCAPE].map(tap)
	await seconds(0.3)
	equal(fired, [&"ui_cancel"])


func test_a_jumps_own_tag_follows_an_enum() -> void:
	node.blocked_by = [&"dash"]
	_follow(node, &"dash", {"source": self, "property": "state", "values": ["Dash", "HURT"]})
	await stand()
	state = State.DASH
	tap(KEY_SPACE)
	await seconds(0.4)
	equal([jumps, node.explain()], [[], 'The press was blocked by "dash".'])
	tap(KEY_SPACE)
	await ticks()
	state = State.IDLE
	await ticks()
	equal(sources(), [Forgive.JUMP_GROUND])


func test_a_jump_waits_out_a_timed_tag_and_the_games_own_block() -> void:
	var moves: ForgiveIntentsNode = _moves([action(&"ui_cancel")])
	with(node, {"tags_from": moves, "buffer_window": 1.0}).blocked_by.append(&"stunned")
	await stand()
	moves.set_tag_for(&"stunned", 0.2)
	node.set_blocked(true)
	tap(KEY_SPACE)
	await seconds(0.3)
	moves.set_tag_for(&"stunned", 0.2)
	node.set_blocked(false)
	await seconds(0.4)
	near(jumps[0].waited_seconds, 0.5 - 1.0 / rate)


func test_a_sprites_frames_open_a_window() -> void:
	var frames: SpriteFrames = SpriteFrames.new()
	frames.set_animation_loop(&"default", false)
	for _frame: int in 4:
		frames.add_frame(&"default", null)
	var sprite: AnimatedSprite2D = with(AnimatedSprite2D.new(), {"sprite_frames": frames})
	add_child(sprite)
	var moves: ForgiveIntentsNode = _moves([action(&"ui_cancel", {"needs": [&"combo"]})])
	_follow(moves, &"combo", {"source": sprite, "values": ["default"], "first_frame": 2})
	sprite.play()
	var seen: Array = []
	for wait: float in [0.3, 0.2, 0.2, 0.3]:
		await seconds(wait)
		seen.append(moves.has_tag(&"combo"))
	equal(seen, [false, true, true, false])


func test_states_that_are_nodes_take_a_press_that_came_in_another_state() -> void:
	var moves: ForgiveIntentsNode = _moves(
		[action(&"attack", {"input_action": &"ui_cancel", "blocked_by": [&"attacking"]})]
	)
	moves.auto_consume = false
	var machine: StateNodes = with(StateNodes.new(), {"moves": moves})
	machine.add_child(with(StateNodes.Attack.new(), {"name": "Attack"}))
	machine.add_child(with(StateNodes.Idle.new(), {"name": "Idle"}))
	machine.state = machine.get_node("Idle")
	add_child(machine)
	_follow(moves, &"attacking", {"source": machine, "property": "state", "values": ["Attack"]})
	for wait: float in [0.2, 0.4, 0.0]:
		tap(KEY_ESCAPE)
		await seconds(wait)
		if wait == 0.4:
			equal(moves.explain(), 'The press was blocked by "attacking".')
	machine.state.is_over = true
	await ticks(3)
	equal(fired, [&"attack", &"attack"])


func test_a_wrong_set_up_names_its_cause() -> void:
	node.blocked_by = [&"dash"]
	expect_error('has no property or method "stat"')
	_follow(node, &"dash", {"source": self, "property": "stat"})
	expect_error("Set `property` to what it should read")
	_follow(node, &"dash", {"source": self})
	expect_error("Set `source` to the node that it follows")
	_follow(node, &"dash", {"property": "state"})
	expect_error('Neither `blocked_by` nor `dropped_by` has the tag "dahs"')
	node.set_tag(&"dahs", true)
	await ticks(2)


func _moves(actions: Array) -> ForgiveIntentsNode:
	return intents_node(fired, {"actions": actions})


func _follow(parent: ForgiveNode, tag: StringName, properties: Dictionary) -> void:
	parent.add_child(with(with(ForgiveTagNode.new(), {"tag": tag}), properties))
