extends "res://support/stage.gd"
## What a node says of a lost press, in signals, sentences, the overlay and captures.

const StateMachine := preload("res://examples/state_machine.gd")

var losses: Array[ForgiveLoss] = []


func _ready() -> void:
	super()
	node.lost.connect(losses.append)


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 120}]


func test_each_lost_press_is_told_once_with_how_far_it_missed() -> void:
	await fall_until(window() + 2)
	tap(KEY_SPACE)
	await seconds(0.6)
	await run_off(window() + 1)
	tap(KEY_SPACE)
	await seconds(0.6)
	equal(_causes(), [Forgive.CAUSE_EARLY, Forgive.CAUSE_LATE_FOR_GROUND])
	near(losses[0].by_seconds, 2.0 / rate)
	near(losses[1].by_seconds, 1.0 / rate)
	equal(node.explain(), losses[1].text)
	check(node.explain().ends_with(" ms after coyote time."), node.explain())


func test_results_have_seconds() -> void:
	var margins: Array[float] = []
	node.traced.connect(
		func(event: ForgiveTraceEvent) -> void: margins.append(event.margin_seconds)
	)
	for moment: Callable in [fall_until, run_off]:
		await moment.call(2)
		tap(KEY_SPACE)
		await ticks(4)
		near(margins[-1], 2.0 / rate)
	near(jumps[0].waited_seconds, 2.0 / rate)
	near(jumps[1].late_by_seconds, 2.0 / rate)
	equal(node.explain(), "")


func test_signals_do_not_depend_on_what_a_script_does_with_the_trace() -> void:
	var expiries: Array = []
	node.expired.connect(expiries.append.bind(true))
	node.set_blocked(true)
	for meddle: Callable in [node.jump.set.bind(&"trace_capacity", 0), node.jump.take_trace]:
		meddle.call()
		tap(KEY_SPACE)
		for _tick: int in rate:
			await ticks()
			node.jump.peek(node.now)
			meddle.call()
	equal([expiries.size(), _causes()], [2, [Forgive.CAUSE_BLOCKED, Forgive.CAUSE_BLOCKED]])


func test_a_node_that_nobody_asks_says_so_once() -> void:
	body.set_physics_process(false)
	node.set_grounded(true)
	var overlay: ForgiveOverlay = _overlay(self)
	expect_error("ForgiveJumpNode: A press was lost, as nothing tried to consume it")
	for _press: int in 2:
		tap(KEY_SPACE)
		await seconds(0.4)
	equal(_causes(), [Forgive.CAUSE_NOT_ASKED, Forgive.CAUSE_NOT_ASKED])
	equal(_labels(overlay), ["not queried", "not queried"])
	equal(overlay._cause, node.explain())


func test_a_state_machine_keeps_a_press_for_the_end_of_an_attack() -> void:
	body.set_script(StateMachine)
	body.jump = node
	await stand()
	for attack: float in [0.3, 0.1]:
		body.enter(StateMachine.State.ATTACKING)
		tap(KEY_SPACE)
		await seconds(attack)
		body.enter(StateMachine.State.FREE)
		await seconds(0.4)
	equal([_causes(), sources()], [[Forgive.CAUSE_BLOCKED], [Forgive.JUMP_GROUND]])


func test_an_intent_is_explained_with_the_games_names() -> void:
	var abilities: ForgiveIntentsNode = _abilities()
	abilities.lost.connect(losses.append)
	abilities.set_tag(&"stunned", true)
	equal(abilities.explain(), "")
	tap(KEY_ESCAPE)
	await ticks(2)
	equal(abilities.explain(&"dodge"), 'The press was blocked by "stunned".')
	await seconds(0.5)
	equal([losses[0].action, losses[0].tags], [&"dodge", [&"stunned"]])
	equal(abilities.explain(), losses[0].text)


func test_a_tag_that_nothing_uses_gets_one_warning() -> void:
	var abilities: ForgiveIntentsNode = _abilities()
	expect_error('Abilities: No rule uses the tag "stuned"')
	expect_error('Abilities: "dogde" is not among the actions')
	for tick: int in 5:
		abilities.has_tag(&"timer")
		abilities.set_tag_for(&"timer", 1.0)
		abilities.set_tag(&"stuned", true)
		await ticks(2)
		equal(abilities.try_consume(&"dogde"), null)

	var intents: ForgiveIntents = ForgiveIntents.new()
	intents.define(&"dodge", {"blocked_by": [&"stunned"]})
	expect_error('No rule uses the tag "stuned"')
	for now: int in 3:
		intents.set_tag(&"stuned", true, now)
		intents.try_consume_next(now)


func test_the_overlay_leaves_a_small_game_in_view_and_labels_the_save_while_mashing() -> void:
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Vector2i(320, 180)
	add_child(viewport)
	var overlay: ForgiveOverlay = _overlay(viewport)
	await fall_until(roundi(0.4 * rate))
	while jumps.is_empty():
		tap(KEY_SPACE)
		await ticks(2)
		if body.is_on_floor() or height() < 0.5:
			break
	await seconds(0.2)
	check(_labels(overlay).any(func(text: String) -> bool: return text.ends_with("ms early")), "")
	check(overlay._timeline.losses.size() >= 3, "there was a crowd")
	var small: Vector2 = overlay.get_combined_minimum_size()
	check(small.x * small.y < 320 * 180 / 6.0, "it takes %s" % small)
	equal(overlay._column.rows[1].buttons, "ui_accept")
	viewport.size = Vector2i(1920, 1080)
	await ticks(2)
	equal(overlay._pen.font_size, 18)


func test_a_key_saves_a_capture_and_a_failure_names_its_cause() -> void:
	expect_error("Turn `capturing` on")
	equal(node.save_capture(), "")
	node.capturing = true
	await stand()
	var first: String = node.save_capture()
	var count: int = DirAccess.get_files_at(first.get_base_dir()).size()
	get_tree().paused = true
	tap(node.capture_key)
	equal(DirAccess.get_files_at(first.get_base_dir()).size(), count + 1)
	equal(FileAccess.get_file_as_bytes(first), node.jump.save_capture())
	expect_error('could not save "user://no folder/bug.fgvc"')
	equal(node.save_capture("user://no folder/bug.fgvc"), "")
	var label: Label = node._Recorder.get_instance()._label
	check(label.visible and first.get_base_dir() in label.text, label.text)
	node.capturing = false


func test_the_overlay_says_what_blocks_in_a_font_of_its_own() -> void:
	var overlay: ForgiveOverlay = _overlay(self)
	overlay.theme = with(Theme.new(), {"default_font": FontVariation.new()})
	node.blocked_by = [&"dash"]
	node.set_tag(&"dash", true)
	await ticks(2)
	check(overlay._timeline.is_on("dash"), "it has a lane")
	check(overlay._pen.font != overlay.get_theme_default_font(), "it has the game's font")


func _causes() -> Array:
	return losses.map(func(loss: ForgiveLoss) -> int: return loss.cause)


func _overlay(parent: Node) -> ForgiveOverlay:
	var overlay: ForgiveOverlay = ForgiveOverlay.new()
	overlay.source = node
	parent.add_child(overlay)
	return overlay


func _labels(overlay: ForgiveOverlay) -> Array:
	var track: Rect2 = Rect2(Vector2.ZERO, overlay.get_combined_minimum_size() * 0.7)
	var labels: Array = []
	for mark: RefCounted in overlay._timeline.marks(overlay._pen, track):
		if mark.row >= 0:
			labels.append(mark.text)
	return labels


func _abilities() -> ForgiveIntentsNode:
	var dodge: ForgiveAction = ForgiveAction.new()
	dodge.action = &"dodge"
	dodge.input_action = &"ui_cancel"
	dodge.blocked_by = [&"stunned"]
	var abilities: ForgiveIntentsNode = ForgiveIntentsNode.new()
	abilities.name = "Abilities"
	abilities.actions = [dodge]
	add_child(abilities)
	return abilities
