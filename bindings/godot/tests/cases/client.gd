extends "res://support/case.gd"
## A client and a gate, with the kinds of action. The demo's tests run them over ENet.

const ACTIONS: Array[StringName] = [&"fire", &"slot", &"look"]

var client: ForgiveClient = ForgiveClient.new()
var gate: ForgiveGate = ForgiveGate.new()
var frame: int = 0
# The sum of "look" on each end.
var predicted: int = 0
var truth: int = 0
var latest: ForgiveFrameInputs


func _ready() -> void:
	client.actions = ACTIONS
	gate.actions = ACTIONS


func test_a_delta_adds_up_and_an_absolute_outlasts_a_lost_focus() -> void:
	_run(10)
	client.set_button(&"fire", true)
	client.set_absolute(&"slot", Vector4i(3, 0, 0, 0))
	for _frame: int in 5:
		for _event: int in 40:
			client.add_delta(&"look", Vector4i(2, 0, 0, 0))
		_run(1)
	_run(10)
	check(latest.is_down(&"fire"), "it is held")
	client.release_all()
	_run(10)
	equal([truth, predicted, client.get_stats().corrections], [400, 400, 0])
	equal([latest.is_down(&"fire"), latest.get_value(&"slot").x], [false, 3])


func test_new_objects_take_the_physics_rate() -> void:
	Engine.physics_ticks_per_second = 120
	for made: RefCounted in [ForgiveJump.new(), ForgiveIntents.new(), ForgiveCoyote.new()]:
		equal(made.get_units_per_second(), 120)
	equal(ForgiveJump.new().buffer_window, 12)
	equal(ForgiveClient.new().receive(ForgiveGate.create(120).encode_update([]), 0), OK)
	equal(ForgiveGate.new().max_late, ForgiveGate.create(120).max_late)


func test_a_button_held_through_a_silence_is_one_press_for_the_nodes() -> void:
	var fired: Array = []
	var driven: Dictionary = {"listening": false, "auto_tick": false}
	var jump: ForgiveJumpNode = with(ForgiveJumpNode.new(), driven)
	with(jump, {"action": &"fire", "auto_consume": true, "air_jumps": -1}).set_grounded(false)
	jump.jumped.connect(fired.append.bind(&"jump").unbind(1))
	add_child(jump)
	var nodes: Array = [jump]
	for rules: ForgiveAction in [
		action(&"fire"), action(&"shot", {"patterns": ["6 ]fire:100ms["]})
	]:
		nodes.append(intents_node(fired, driven.merged({"actions": [rules]})))
	client.actions = ACTIONS + [&"stick"]
	gate.actions = client.actions
	_run(10)
	client.set_values(&"stick", Vector4i(127, 0, 0, 0))
	for tick: int in 150:
		client.set_button(&"fire", tick > 5 and tick < 120)
		if tick in range(30, 75):
			latest = gate.advance()
			frame += 1
		else:
			_run(1)
		for node: ForgiveNode in nodes:
			node.feed_frame(latest)
			node.advance(1.0 / 60.0)
	equal([fired, gate.get_stats().silences], [[&"jump", &"fire", &"shot"], 1])


func test_a_refused_press_is_in_the_ledger() -> void:
	gate.set_allowed(&"fire", false)
	_run(10)
	client.set_button(&"fire", true)
	_run(10)
	equal([client.get_stats().refused_presses, gate.get_stats().refused_presses], [1, 1])


func test_a_prediction_that_is_near_enough_can_be_kept() -> void:
	_run(10)
	truth += 1
	_run(10, 1)
	equal([predicted, client.get_stats().corrections], [0, 0])
	truth += 5
	_run(10, 1)
	equal([predicted, client.get_stats().corrections], [6, 1])


func test_a_history_has_kinds_too() -> void:
	var history: ForgiveHistory = ForgiveHistory.new()
	history.set_kind(&"look", Forgive.KIND_DELTA)
	history.add(0, &"look", Forgive.HELD, Vector4i.ONE)
	history.add(0, &"look", Forgive.HELD, Vector4i.ONE)
	history.add(0, &"fire", Forgive.PRESSED)
	history.release_all(2)
	equal([history.replay(0).get_value(&"look").x, history.replay(1).get_value(&"look").x], [2, 0])
	equal([history.replay(1).is_down(&"fire"), history.replay(2).is_down(&"fire")], [true, false])


func test_each_mistake_is_named_once() -> void:
	expect_error('"frie" is not among the actions')
	expect_error("the gate has 30, and the client 60")
	var state: PackedByteArray = "x".repeat(300).to_ascii_buffer()
	var update: PackedByteArray = ForgiveGate.create(30).encode_update(state)
	for _frame: int in 3:
		equal(client.set_button(&"frie", true), ERR_INVALID_PARAMETER)
		equal(client.receive(update, 0), ERR_INVALID_PARAMETER)
	equal(ForgiveClient.create(30).receive(update, 0), OK)


func _run(frames: int, tolerance: int = 0) -> void:
	for _frame: int in frames:
		frame += 1
		var now_us: int = frame * 16_667
		latest = gate.advance()
		truth += latest.get_value(&"look").x
		client.receive(gate.encode_update(var_to_bytes(truth)), now_us)
		var step: ForgiveStep = client.next(now_us)
		while step:
			if step.kind == Forgive.STEP_SIMULATE:
				predicted += step.inputs.get_value(&"look").x
				client.record(var_to_bytes(predicted))
			elif step.prediction and bytes_to_var(step.server_state) - predicted <= tolerance:
				client.keep_prediction()
			else:
				predicted = bytes_to_var(step.server_state)
			step = client.next(now_us)
		var packet: PackedByteArray = client.encode(now_us)
		if packet:
			gate.receive(packet)
