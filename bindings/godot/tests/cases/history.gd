extends "res://support/case.gd"
## ForgiveHistory, ForgivePredictions and ForgiveGate, without a network.

var history: ForgiveHistory = ForgiveHistory.new()
var gate: ForgiveGate = ForgiveGate.new()


func test_they_work_straight_from_new() -> void:
	equal([history.last(), history.replay(0).is_down(&"jump")], [null, false])
	for frame: int in [0, 2, 1]:
		history.add(frame, &"jump", Forgive.PRESSED)
	equal([_frames(history.since(1)), history.first().frame, history.size()], [[1, 2], 0, 3])
	equal(gate.receive(history.encode(0, 2)), OK)
	equal(gate.advance().get_inputs()[0].action, &"0")
	gate.actions = history.actions
	equal(gate.advance().get_presses(&"jump"), 1)


func test_frames_wrap() -> void:
	for frame: int in range((1 << 32) - 2, (1 << 32) + 2):
		history.add(frame, &"jump", Forgive.PRESSED)
	history.clear_until(1 << 32)
	equal(_frames(history.since(-5)), [0, 1])
	equal(Forgive.frame_to_time(1, 1 << 32), (1 << 32) + 1)


func test_a_replay_has_the_state_of_its_own_frame() -> void:
	var stick: Vector4i = Vector4i(Forgive.value_from_float(0.5, 127.0), 0, 0, -1)
	history.add(8, &"move", Forgive.HELD, stick)
	history.add(11, &"move", Forgive.RELEASED)
	history.clear_until(10)
	var ten: ForgiveFrameInputs = history.replay(10)
	var eleven: ForgiveFrameInputs = history.replay(11)
	equal([ten.is_down(&"move"), ten.get_value(&"move"), ten.lost], [true, stick, false])
	equal([eleven.is_down(&"move"), eleven.get_releases(&"move")], [false, 1])
	equal(history.replay(9).lost, true)
	near(Forgive.value_to_float(stick.x, 127.0), 64.0 / 127.0)


func test_eviction_is_reported_and_a_recording_loads() -> void:
	history.capacity = 4
	history.evict = true
	for frame: int in 10:
		history.add(frame, &"jump", Forgive.PRESSED)
	var ghost: ForgiveHistory = ForgiveHistory.new()
	ghost.actions = history.actions
	equal(ghost.load(history.save()), OK)
	equal([_frames(ghost.since(0)), ghost.evicted_since(0)], [[6, 7, 8, 9], true])
	equal([ghost.last().action, ghost.get_end()], [&"jump", -1])
	history.set_end(40)
	equal(ghost.load(history.save()), OK)
	equal([_frames(ghost.since(0)), ghost.get_end()], [[6, 7, 8, 9], 40])


func test_a_recording_keeps_its_names_and_kinds_in_a_history_with_other_actions() -> void:
	history.actions = [&"fire", &"look"]
	history.set_kind(&"look", Forgive.KIND_DELTA)
	history.add(1, &"look", Forgive.HELD, Vector4i(5, 0, 0, 0))
	for frame: int in range(2, 3000):
		history.add(frame, &"fire", Forgive.PRESSED)
	var ghost: ForgiveHistory = ForgiveHistory.new()
	ghost.actions = [&"jump", &"look"]
	equal(ghost.load(history.save()), OK)
	equal([ghost.size(), ghost.first().action, ghost.last().action], [2999, &"look", &"fire"])
	equal([ghost.replay(1).get_value(&"look").x, ghost.replay(2).get_value(&"look").x], [5, 0])


func test_a_gate_bounds_its_client_and_logs_nothing() -> void:
	history.actions = [&"move", &"jump", &"fly"]
	gate.actions = [&"move", &"jump"]
	gate.reset(100)
	gate.set_range(&"move", 0, -127, 127)
	gate.set_allowed(&"jump", false)
	history.add(100, &"move", Forgive.HELD, Vector4i(999, 0, 0, 0))
	history.add(100, &"jump", Forgive.PRESSED)
	history.add(100, &"fly", Forgive.PRESSED)
	equal(gate.receive(PackedByteArray([255, 255, 255])), ERR_INVALID_DATA)
	gate.receive(history.encode(100, 100))
	var inputs: ForgiveFrameInputs = gate.advance()
	equal([inputs.frame, inputs.get_value(&"move").x, inputs.get_inputs().size()], [100, 127, 1])
	var stats: Dictionary = gate.get_stats()
	equal([stats.malformed_packets, stats.forbidden_inputs, stats.clamped_inputs], [1, 2, 1])
	gate.skip_to(200)
	equal(gate.get_ack().simulated, 199)


func test_predictions_give_each_verdict() -> void:
	var predictions: ForgivePredictions = ForgivePredictions.new()
	for frame: int in range(1, 6):
		predictions.record(frame, PackedByteArray([frame]))
	equal([predictions.get_state(2), predictions.get_state(9)], [PackedByteArray([2]), null])
	equal(predictions.resolve(1, true).kind, Forgive.VERDICT_MATCH)
	equal(predictions.reconcile(1, PackedByteArray([9])).kind, Forgive.VERDICT_OLD)
	var verdict: ForgiveVerdict = predictions.reconcile(3, PackedByteArray([9]))
	equal([verdict.kind, verdict.frames], [Forgive.VERDICT_REPLAY, PackedInt64Array([4, 5])])
	equal(predictions.resolve(4, true).kind, Forgive.VERDICT_WAIT)
	verdict = predictions.resolve(20, true)
	equal([verdict.kind, verdict.corrects, verdict.first], [Forgive.VERDICT_ADOPT, true, 21])


func test_bad_arguments_name_their_cause_and_change_nothing() -> void:
	history.actions = [&"jump"]
	history.add(5, &"jump", Forgive.PRESSED)
	history.encode(0, 5)
	var unnamed: ForgiveFrameInputs = gate.advance()
	var calls: Dictionary = {
		"already been trimmed or sent": history.add.bind(5, &"jump", Forgive.PRESSED),
		"state is not pressed": history.add.bind(6, &"jump", 0),
		'"jmup" is not among the actions': history.add.bind(6, &"jmup", Forgive.PRESSED),
		"not a recording": history.load.bind(PackedByteArray([1])),
		"capacity is above": history.set.bind(&"capacity", 1 << 30),
		'"jump" is not among the actions []': unnamed.is_down.bind(&"jump"),
	}
	for cause: String in calls:
		expect_error(cause)
		calls[cause].call()
	expect_error('"a" is listed twice')
	history.actions = [&"a", &"a"]
	equal([history.size(), history.capacity, history.actions], [1, 0, [&"jump"]])


func _frames(inputs: Array[ForgiveInput]) -> Array:
	return inputs.map(func(input: ForgiveInput) -> int: return input.frame)
