extends "res://support/stage.gd"
## The jump node's clock, input and settings.


func test_the_edge_is_exact_at_any_rate_and_on_any_tick() -> void:
	await stand()
	node.set_blocked(true)
	for hertz: int in [30, 60, 110, 120, 130, 144, 165, 384]:
		Engine.physics_ticks_per_second = hertz
		await ticks(10)
		for count: int in range(1, 12):
			node.buffer_window = 1.0 if count == 1 else 0.1
			var longest: int = floori(node.buffer_window * hertz + 1e-9)
			tap(KEY_SPACE)
			await ticks(longest + 1)
			check(node.jump.get_state().expires_at != null, "alive at the edge at %d Hz" % hertz)
			await ticks()
			equal(node.jump.get_state().expires_at, null)


func test_a_spawn_in_the_air_has_its_air_jump() -> void:
	node.air_jumps = 1
	await _put(5.0)
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources(), [Forgive.JUMP_AIR])


func test_slow_motion_stretches_the_windows() -> void:
	Engine.time_scale = 0.25
	await run_off(4 * window())
	tap(KEY_SPACE)
	await ticks()
	equal(sources(), [Forgive.JUMP_COYOTE])
	near(ForgiveNode.to_seconds(jumps[0].late_by), 0.1)


func test_a_time_scale_of_zero_stops_the_clock() -> void:
	await run_off(2)
	Engine.time_scale = 0.0
	await seconds(1.0)
	Engine.time_scale = 1.0
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources(), [Forgive.JUMP_COYOTE])


func test_a_press_that_the_ui_took_is_not_buffered() -> void:
	await stand()
	expect_error("which has the focus")
	for control: Control in [LineEdit.new(), Button.new()]:
		add_child(control)
		control.grab_focus()
		tap(KEY_ENTER)
		control.free()
		await seconds(0.2)
		equal(node.jump.get_stats().requested, 0)
	tap(KEY_ENTER)
	await ticks()
	equal(jumps.size(), 1)


func test_losing_focus_cancels_the_request_and_releases_the_button() -> void:
	var releases: Array = []
	node.released.connect(releases.append.bind(true))
	await fall_until(2)
	key(KEY_SPACE, true)
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await seconds(0.2)
	equal([jumps.size(), releases.size()], [0, 1])
	equal(node.jump.get_stats().cancelled[Forgive.REASON_CONTEXT_REMOVED], 1)


func test_a_pause_can_cancel_the_request() -> void:
	node.clear_on_pause = true
	await fall_until(2)
	tap(KEY_SPACE)
	get_tree().paused = true
	get_tree().paused = false
	await seconds(0.2)
	equal(sources(), [])


func test_key_repeat_and_a_moving_trigger_are_one_press() -> void:
	await stand()
	key(KEY_SPACE, true)
	key(KEY_SPACE, true, true)
	key(KEY_SPACE, false)
	var trigger: InputEventJoypadMotion = InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	InputMap.action_add_event(&"ui_accept", trigger)
	for pull: float in [0.7, 0.9, 1.0, 0.8, 0.0, 0.9, 0.0]:
		var event: InputEventJoypadMotion = trigger.duplicate()
		event.axis_value = pull
		send(event)
		await ticks()
	InputMap.action_erase_event(&"ui_accept", trigger)
	equal(node.jump.get_stats().requested, 3)


func test_a_coyote_jump_keeps_the_air_jump() -> void:
	node.air_jumps = 1
	await run_off(3)
	for _press: int in 3:
		tap(KEY_SPACE)
		await seconds(0.15)
	equal(sources(), [Forgive.JUMP_COYOTE, Forgive.JUMP_AIR])


func test_zero_windows_turn_forgiveness_off() -> void:
	node.buffer_window = 0.0
	node.coyote_window = 0.0
	var expiries: Array = []
	node.expired.connect(expiries.append.bind(true))
	for moment: Callable in [fall_until.bind(1), run_off.bind(1), stand]:
		await moment.call()
		tap(KEY_SPACE)
		await ticks(3)
	equal([sources(), expiries.size()], [[Forgive.JUMP_GROUND], 2])


func test_a_freeze_holds_the_press_and_a_revoke_ends_coyote_time() -> void:
	await stand()
	node.freeze_for(0.5)
	tap(KEY_SPACE)
	await seconds(0.4)
	equal([node.peek(), jumps.size()], [null, 0])
	await seconds(0.2)
	equal(jumps.size(), 1)

	await run_off(1)
	node.revoke()
	tap(KEY_SPACE)
	await ticks(2)
	equal(jumps.size(), 1)
	node.grant()
	await ticks()
	equal(jumps.size(), 2)


func test_code_can_drive_a_node_that_does_not_listen() -> void:
	node.listening = false
	await stand()
	tap(KEY_SPACE)
	await ticks()
	equal(jumps.size(), 0)
	node.request()
	await ticks()
	equal([jumps.size(), jumps[0].held], [1, true])


func test_a_body_can_be_freed_from_a_signal() -> void:
	node.jumped.connect(body.queue_free.unbind(1))
	var overlay: ForgiveOverlay = ForgiveOverlay.new()
	overlay.source = node
	add_child(overlay)
	await stand()
	tap(KEY_SPACE)
	await seconds(0.1)
	overlay.source = null
	check(not is_instance_valid(node), "it is gone, and nothing complained")


func test_a_wrong_set_up_names_its_cause() -> void:
	var stray: ForgiveJumpNode = ForgiveJumpNode.new()
	stray.action = &"jmup"
	add_child(stray)
	expect_error('The Input Map has no action "jmup"')
	expect_error("needs a CharacterBody2D or a CharacterBody3D")
	for _press: int in 3:
		await ticks(3)
		stray.request()
	equal(stray.try_consume(), null)
	expect_error("buffer_window is negative")
	stray.buffer_window = -1.0
	equal(stray.buffer_window, 0.1)

	stray.body = body
	stray.action = &"ui_cancel"
	await stand()
	tap(KEY_ESCAPE)
	await ticks()
	equal(stray.try_consume().source, Forgive.JUMP_GROUND)
