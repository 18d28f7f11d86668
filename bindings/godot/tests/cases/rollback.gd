extends "res://support/stage.gd"
## Nodes that the game drives by hand, and saves and loads as one property.

const NetfoxPlayer := preload("res://examples/netfox_player.gd")
const TICKS: int = 240
## A jump node that left the ground 0.025 s ago, with a press that waits for the next tick.
const SAVED_JUMP: String = (
	"0180d2d2210000006c305fd43f0000010001000100000100000100214a0180d2d2"
	+ "210000000002ffa8e91000000000000000000000becaf7cdc307bb945d394b2c"
)
## A fighter that faces left, holds down, and is busy for 0.06 s more.
const SAVED_FIGHTER: String = (
	"0180d2d2210000006c305fd43f000000000101000000000000000000000080bf00000000000000fd01808080"
	+ "8002010180d2d22146490280d2d221000001000000000000000000000080bf00000000000180fcaf28000000"
	+ "000000fd0100012202ec3cb2ce010200000000020005000102000094ae99df98aeceaa3f90903f"
)
## The same two, as 0.3.0 saved them.
const SAVED_JUMP_2: String = (
	"0280d2d2210000006c305fd43f00000100010000000100000000224a0380d2d2210000000002ffa8"
	+ "e91000000000000000000000007753b42cdb667a0b0080d2d22100000000000000dbf4cb57"
)
const SAVED_FIGHTER_2: String = (
	"0280d2d2210000006c305fd43f000000000100000000fd018080808002010180d2d2213f490380d2"
	+ "d221000000000180fcaf2800000001000002000000fd010101220202000001ec3cb2ce0412000000"
	+ "02060015041200000000000279188f87fe79840080d2d22100000000000000c19e8151"
)

var random: RandomNumberGenerator = RandomNumberGenerator.new()


class Pad:
	var jump: bool = false


func _ready() -> void:
	super()
	random.seed = 1


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 60}]


## As netfox does, it loads the state before every tick, and replays once a late input has come.
func test_a_body_that_is_rolled_back_ends_as_one_that_never_was() -> void:
	await stand()
	body.set_script(NetfoxPlayer)
	body.jump = node
	body.input = Pad.new()
	node.listening = false
	node.auto_tick = false
	var losses: Array = []
	var on_lost: Callable = func(loss: ForgiveLoss) -> void:
		if loss.cause == Forgive.CAUSE_UNDONE:
			check(loss.requested_at in losses, "it was told")
			losses.erase(loss.requested_at)
		else:
			losses.append(loss.requested_at)
	node.lost.connect(on_lost)
	var buttons: Array = _levels(0.2)
	var start: Array = _save()
	var run: Callable = func(from: Array, tick: int, down: bool) -> Array:
		body.position = from[0]
		body.velocity = from[1]
		node.state = from[2]
		body.input.jump = down
		body._rollback_tick(1.0 / rate, tick, true)
		return _save()

	var states: Array = [start]
	for tick: int in TICKS:
		# The input of the last four ticks is a guess.
		var known: int = maxi(tick - 4, 0)
		states.resize(known + 1)
		for replayed: int in range(known, tick + 1):
			states.append(run.call(states[replayed], replayed, buttons[known]))
	var told: Array = losses.duplicate()
	var straight: Array = start
	jumps.clear()
	for tick: int in TICKS - 4:
		straight = run.call(straight, tick, buttons[tick])
	equal(straight, states[TICKS - 4])
	check(jumps.any(func(jump: ForgiveJumpResult) -> bool: return jump.waited > 0), "some waited")
	check(told.size() > 3, "some were lost")
	check(told.all(func(stamp: int) -> bool: return told.count(stamp) == 1), "each is told once")


func test_a_replay_of_the_same_input_is_not_traced_again() -> void:
	with(node, {"listening": false, "auto_tick": false}).set_grounded(true)
	var outcomes: Array = []
	node.traced.connect(func(event: ForgiveTraceEvent) -> void: outcomes.append(event.outcome))
	var start: PackedByteArray = node.state
	for count: int in range(1, 8):
		node.state = start
		for tick: int in count:
			node.set_button(tick == 2)
			node.advance(1.0 / rate)
			node.try_consume()
	equal(outcomes, [Forgive.OUTCOME_REQUESTED, Forgive.OUTCOME_IMMEDIATE])


func test_another_intents_node_can_take_over_at_any_tick() -> void:
	var nodes: Array[ForgiveIntentsNode] = [_fighter(), _fighter()]
	var moves: Array = [[], []]
	for index: int in 2:
		nodes[index].consumed.connect(_on_move.bind(nodes[index], moves[index]))
	var inputs: Array = [_levels(0.2), _levels(0.3), _levels(0.3)]
	for tick: int in TICKS:
		nodes[1].state = nodes[0].state
		for fighter: ForgiveIntentsNode in nodes if tick % 3 == 0 else nodes.slice(0, 1):
			fighter.set_button(&"ui_select", inputs[0][tick])
			fighter.set_stick(Vector2(inputs[1][tick], inputs[2][tick]))
		if tick % 3 != 0:
			nodes[1].state = nodes[0].state
		for fighter: ForgiveIntentsNode in nodes:
			fighter.advance(1.0 / rate)
		equal(nodes[1].state, nodes[0].state)
	equal(moves[1], moves[0])
	check(&"dash" in moves[0] and &"ui_select" in moves[0], "it made %s" % [moves[0]])


func test_an_idle_nodes_state_stands_still_and_its_answers_stay_exact() -> void:
	var fighter: ForgiveIntentsNode = _fighter()
	var moves: Array = []
	fighter.consumed.connect(_on_move.bind(fighter, moves))
	with(node, {"listening": false, "auto_tick": false})
	var run: Callable = func(count: int, grounded: bool) -> void:
		for _tick: int in count:
			fighter.advance(1.0 / rate)
			node.advance(1.0 / rate)
			node.set_grounded(grounded)
			node.try_consume()
	for late: int in [window(), window() + 1]:
		run.call(2 * rate, true)
		var before: Array = [node.state, fighter.state]
		run.call(3, true)
		equal([node.state, fighter.state], before)
		# One tap after each rest makes no double tap.
		fighter.set_stick(Vector2.RIGHT)
		fighter.set_stick(Vector2.ZERO)
		run.call(late - 1, false)
		node.request()
		run.call(1, false)
	equal([sources(), moves], [[Forgive.JUMP_COYOTE], []])
	near(jumps[0].late_by_seconds, 0.1)
	run.call(2 * rate, true)
	fighter.set_tag_for(&"busy", 3.0)
	run.call(3 * rate - 1, true)
	near(fighter.get_tag_time_left(&"busy"), 1.0 / rate)


func test_a_replay_lands_on_the_same_tick_wherever_the_body_was_last() -> void:
	await stand()
	body.set_script(NetfoxPlayer)
	with(body, {"jump": with(node, {"listening": false, "auto_tick": false}), "input": Pad.new()})
	var fresh: PackedByteArray = node.state
	var differ: int = 0
	for step: int in 40:
		var outcomes: Array = []
		for last: float in [5.0, 0.25]:
			body.position = place(Vector2(0.0, last))
			body.velocity = Vector2(0.0, 60.0)
			body.move_and_slide()
			with(body, {"position": place(Vector2(0.0, 0.25 + step * 0.0005))}).velocity.y = 5.0
			node.state = fresh
			node.revoke()
			body._rollback_tick(1.0 / rate, 0, true)
			outcomes.append(_save())
		differ += int(outcomes[0] != outcomes[1])
	equal(differ, 0)


func test_the_netfox_input_keeps_a_tap_between_two_ticks() -> void:
	map(&"jump", [key_event(KEY_X)])
	var input: Node = load("res://examples/netfox_input.gd").new()
	add_child(input)
	await get_tree().process_frame
	tap(KEY_X)
	await ticks(3)
	for down: bool in [true, false]:
		input._gather()
		equal(input.jump, down)


func test_a_press_after_the_advance_counts_at_the_ask() -> void:
	node.auto_tick = false
	node.set_grounded(true)
	node.advance(0.5)
	node.request()
	equal([node.try_consume().waited, node.now], [0, ForgiveNode.to_units(0.5)])


func test_the_state_that_0_2_0_saved_loads() -> void:
	_play_on_from(SAVED_JUMP, SAVED_FIGHTER)


func test_the_state_that_0_3_0_saved_loads() -> void:
	_play_on_from(SAVED_JUMP_2, SAVED_FIGHTER_2)


func _play_on_from(saved_jump: String, saved_fighter: String) -> void:
	node.auto_tick = false
	node.state = saved_jump.hex_decode()
	node.advance(0.025)
	var result: ForgiveJumpResult = node.try_consume()
	equal([result.source, result.held], [Forgive.JUMP_COYOTE, true])
	near(result.late_by_seconds, 0.05)

	var fighter: ForgiveIntentsNode = _fighter()
	fighter.auto_consume = false
	fighter.state = saved_fighter.hex_decode()
	near(fighter.get_tag_time_left(&"busy"), 0.06)
	fighter.set_stick(Vector2.LEFT)
	fighter.set_button(&"ui_select", true)
	fighter.advance(0.075)
	equal(fighter.try_consume_next().action, &"special")


func test_wrong_use_names_its_cause_once_and_changes_nothing() -> void:
	var before: PackedByteArray = node.state
	var flipped: PackedByteArray = before.duplicate()
	flipped[1] ^= 1
	expect_error("state: the bytes are damaged")
	expect_error("state: another kind of node saved it")
	for bytes: PackedByteArray in [[], flipped, before.slice(1), _fighter().state]:
		node.state = bytes
	expect_error("Turn `auto_tick` off")
	node.advance(0.1)
	node.auto_tick = false
	expect_error("`advance` needs the tick's length")
	for delta: float in [-1.0, NAN, INF]:
		node.advance(delta)
	equal(node.state, before)
	expect_error("call `advance` on each tick")
	expect_error("Turn `listening` off")
	for _press: int in 3:
		tap(KEY_SPACE)
	node.state = before


func _save() -> Array:
	return [body.position, body.velocity, node.state]


## A button that flips on each tick with this chance.
func _levels(chance: float) -> Array:
	var levels: Array = [false]
	for _tick: int in TICKS:
		levels.append(levels[-1] != (random.randf() < chance))
	return levels


func _fighter() -> ForgiveIntentsNode:
	var fighter: ForgiveIntentsNode = ForgiveIntentsNode.new()
	fighter.listening = false
	fighter.auto_tick = false
	var moves: Dictionary = {&"ui_select": [], &"dash": ["66"], &"special": ["26 ui_select"]}
	for title: StringName in moves:
		var rules: ForgiveAction = ForgiveAction.new()
		rules.action = title
		rules.patterns = moves[title]
		rules.blocked_by = [&"busy"]
		fighter.actions += [rules] as Array[ForgiveAction]
	add_child(fighter)
	return fighter


func _on_move(intent: ForgiveIntent, fighter: ForgiveIntentsNode, moves: Array) -> void:
	moves.append(intent.action)
	fighter.set_tag_for(&"busy", 0.1)
