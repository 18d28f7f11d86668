extends "res://support/case.gd"
## ForgiveJump and ForgiveCoyote, on the caller's clock.


func test_it_works_straight_from_new() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.request(10)
	jump.on_landed(12)
	if jump.try_consume(12):
		check(jump.try_consume(12) == null, "a request is consumed once")
	equal(jump.get_stats().rescued_by_buffer, 1)
	equal([jump.buffer_window, jump.coyote_window, jump.get_units_per_second()], [6, 6, 60])


func test_untyped_calls_give_the_same() -> void:
	var jump: Variant = ClassDB.instantiate(&"ForgiveJump")
	jump.request(10)
	equal(typeof(jump.try_consume(11)), TYPE_NIL)
	jump.on_landed(12)
	equal(jump.try_consume(12).waited, 2)
	expect_error("now is earlier than the last now")
	equal(jump.try_consume(11), null)


func test_a_tenth_of_a_second_is_the_same_edge_at_every_rate() -> void:
	for pair: Array in [[30, 3], [60, 6], [120, 12], [144, 14], [1_000_000, 100_000]]:
		for beyond: int in [0, 1]:
			var jump: ForgiveJump = ForgiveJump.create(pair[0])
			jump.on_landed(0)
			jump.on_left_ground(0)
			equal(jump.step(true, false, false, pair[1] + beyond) != null, beyond == 0)


func test_a_result_tells_its_story() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.on_landed(0)
	jump.set_platform_velocity(Vector2(3, 4), 9)
	jump.on_left_ground(10)
	equal(jump.get_state().coyote_ends_at, 16)
	var result: ForgiveJumpResult = jump.step(true, true, false, 13)
	equal([result.source, result.late_by, result.held], [Forgive.JUMP_COYOTE, 3, false])
	equal(
		[result.platform_velocity_2d, result.platform_velocity], [Vector2(3, 4), Vector3(3, 4, 0)]
	)
	equal(jump.suggest_window(Forgive.WINDOW_COYOTE), 3)
	equal(jump.suggest_window(Forgive.WINDOW_BUFFER), null)
	equal(jump.get_stats().late[2], 1)


func test_step_leaves_the_wall_the_block_and_the_hint() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.set_wall_jumps(1)
	jump.set_wall(-1, 0)
	jump.set_blocked(true, 0)
	equal(jump.step(true, false, false, 0), null)
	jump.set_blocked(false, 1)
	equal(jump.step(false, false, false, 1).wall_side, -1)
	jump.set_air_jumps(1)
	jump.set_landing_soon(true, 20)
	equal(jump.step(true, false, false, 20), null)
	jump.set_landing_soon(false, 21)
	equal([jump.peek(21).source, jump.air_jumps], [Forgive.JUMP_AIR, 0])


func test_a_replay_decides_again_and_counts_once() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.request(10)
	jump.set_grounded(false, 10)
	var saved: PackedByteArray = jump.save()
	var checksum: int = jump.get_checksum()
	for _run: int in 2:
		equal([jump.load(saved, true), jump.get_checksum()], [OK, checksum])
		equal(jump.step(false, false, true, 12).waited, 2)
		check(jump.get_checksum() != checksum, "the checksum follows the state")
	equal(jump.get_stats().rescued_by_buffer, 1)


func test_a_saved_property_takes_back_a_jump_and_its_trace() -> void:
	var player: Node = preload("res://examples/rollback_player.gd").new()
	add_child(player)
	player.jump.trace_capacity = 8
	player.jump.step(false, false, true, 1)
	var saved: PackedByteArray = player.get(&"jump_state")
	check(player.jump.step(true, false, true, 2) != null, "the prediction jumps")
	equal(player.jump.take_trace().size(), 2)
	player.set(&"jump_state", saved)
	player.jump.step(false, false, true, 2)
	equal(player.jump.get_stats().requested, 0)
	var undone: Array = player.jump.take_trace().map(
		func(event: ForgiveTraceEvent) -> int: return event.outcome
	)
	equal(undone, [Forgive.OUTCOME_UNDONE, Forgive.OUTCOME_UNDONE])


func test_the_trace_lists_outcomes() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.trace_capacity = 8
	jump.request(1)
	jump.clear(Forgive.REASON_PAWN_CHANGED, 3)
	var trace: Array[ForgiveTraceEvent] = jump.take_trace()
	equal([trace[0].outcome, trace[0].time], [Forgive.OUTCOME_REQUESTED, 1])
	equal(
		[trace[1].outcome, trace[1].reason],
		[Forgive.OUTCOME_CANCELLED, Forgive.REASON_PAWN_CHANGED]
	)
	equal(jump.take_trace(), [])


func test_bad_arguments_name_their_cause_and_change_nothing() -> void:
	var jump: ForgiveJump = ForgiveJump.new()
	jump.on_landed(5)
	var before: Array = [jump.save(), jump.get_config_checksum()]
	var calls: Dictionary = {
		"now is earlier": jump.on_left_ground.bind(4),
		"expected a Vector2 or a Vector3": jump.set_platform_velocity.bind("fast", 6),
		"not finite": jump.set_platform_velocity.bind(Vector2(NAN, 0), 6),
		"out of range": jump.set_wall.bind(1 << 40, 6),
		"reason is unknown": jump.clear.bind(99, 6),
		"too short": jump.load.bind(PackedByteArray()),
		"this kind of object": jump.load.bind(ForgiveCoyote.new().save()),
		"air_jumps: -1 is out of range": jump.set.bind(&"air_jumps", -1),
		"coyote_window is negative": jump.set.bind(&"coyote_window", -1),
		"trace_capacity is above": jump.set.bind(&"trace_capacity", 1 << 20),
		"neither WINDOW_BUFFER": jump.suggest_window.bind(7),
	}
	for cause: String in calls:
		expect_error(cause)
		check(not is_same(calls[cause].call(), OK), cause)
	equal([jump.save(), jump.get_config_checksum()], before)
	expect_error("units_per_second is not positive")
	equal(ForgiveJump.create(0), null)


func test_coyote_grace_is_spent_once_and_pauses_in_a_freeze() -> void:
	var coyote: ForgiveCoyote = ForgiveCoyote.new()
	coyote.on_landed(0)
	equal(coyote.peek(5).grounded, true)
	coyote.on_left_ground(10)
	coyote.freeze_until(30, 12)
	equal([coyote.try_consume(20), coyote.get_state().frozen], [null, true])
	equal(coyote.try_consume(34).grounded, false)
	equal([coyote.try_consume(34), coyote.suggest_window()], [null, 6])
	coyote.reset()
	coyote.window = 2
	coyote.grant(0)
	equal([coyote.peek(2).late_by, coyote.peek(3)], [2, null])


func test_a_button_that_bounces_in_a_menu_is_one_dropped_press() -> void:
	var worn: ForgiveJump = ForgiveJump.new()
	worn.debounce = 2
	worn.keep_losses(4)
	worn.set_ignoring(true, 0)
	for down: bool in [true, true, false, true]:
		worn.set_button(down, 0)
	equal([worn.take_loss().cause, worn.take_loss()], [Forgive.CAUSE_DROPPED, null])
