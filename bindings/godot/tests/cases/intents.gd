extends "res://support/case.gd"
## ForgiveIntents, on the caller's clock.

var intents: ForgiveIntents = ForgiveIntents.new()


func test_an_object_has_rules_files_and_moves() -> void:
	var hero: ForgiveIntents = ForgiveIntents.new()
	hero.define(&"taunt", {"cooldown": 30})
	var text: String = 'buttons = ["a", "b"]\n[actions.slash]\npatterns = "b"\nlength = "20f"'
	equal(hero.load_rules(text), OK)
	expect_error("line 1, column 1: ")
	equal(hero.load_rules("bottons = 1"), ERR_INVALID_PARAMETER)
	equal([hero.get_actions(), hero.get_patterns(&"slash")[0]], [[&"taunt", &"slash"], "b"])
	hero.add_cancel(&"slash", &"slash", 5, 0, [&"hit"])
	equal(
		hero.get_cancels(&"slash"), [{"into": &"slash", "start": 5, "end": null, "needs": [&"hit"]}]
	)
	for now: int in 2:
		hero.feed(hero.find_buttons("b") * now, 0, Vector2.ZERO, false, now)
	equal(hero.try_consume_next(1).action, &"slash")
	hero.request(&"taunt", 4)
	equal(hero.try_consume_next(4).action, &"taunt")
	equal(hero.get_move(), {"action": &"slash", "time": 3, "length": 20})
	hero.end_move(6)
	equal([hero.get_move(), hero.get_cooldown_left(&"taunt")], [{}, 28])


func test_it_works_straight_from_new() -> void:
	equal(intents.try_consume(&"dodge", 9), null)
	intents.request(&"dodge", 10)
	intents.release(&"dodge", 11)
	var intent: ForgiveIntent = intents.try_consume(&"dodge", 16)
	equal([intent.action, intent.requested_at, intent.held], [&"dodge", 10, false])


func test_a_request_waits_for_its_tag() -> void:
	intents.define(&"dodge", {"window": 10, "blocked_by": [&"attacking"]})
	intents.set_tag_until(&"attacking", 20, 0)
	intents.request(&"dodge", 12)
	equal([intents.try_consume_next(19), intents.get_tags()], [null, [&"attacking"]])
	equal([intents.next_change(), intents.get_pending()[0].expires_at], [20, 22])
	equal(intents.try_consume_next(20).action, &"dodge")
	equal([intents.next_change(), intents.suggest_window()], [null, 8])


func test_rules_take_any_kind_of_name() -> void:
	intents.define_queue(&"attacks", {depth = 2, in_order = true})
	intents.define(&"light", {queue = "attacks", needs = PackedStringArray(["armed"])})
	intents.define(&"heavy", {queue = &"attacks", priority = 9, dropped_by = ["dead"]})
	intents.request(&"light", 0)
	intents.request(&"heavy", 1)
	equal(intents.ready(1), [])
	intents.set_tag(&"armed", true, 2)
	equal(intents.try_consume_next(2).action, &"light")
	intents.trace_capacity = 4
	intents.set_tag(&"dead", true, 2)
	var event: ForgiveTraceEvent = intents.take_trace()[0]
	equal([event.action, event.reason], [&"heavy", Forgive.REASON_TAG])


func test_a_refused_ability_stays_buffered() -> void:
	intents.request(&"cast", 0)
	var id: int = intents.ready(0)[0].id
	check(intents.begin(id, 0) and intents.begin(id, 0) == null, "it begins once")
	check(
		intents.abort(id) and intents.begin(id, 1) and intents.commit(id), "and again after abort"
	)
	equal([intents.commit(id), intents.get_pending()], [false, []])


func test_a_target_is_an_object_or_a_number() -> void:
	var counted: RefCounted = RefCounted.new()
	var gone: Node = Node.new()
	var targets: Array = [counted, gone, 42]
	gone.free()
	for index: int in 3:
		intents.request_with(&"shoot", Vector3(1, 2, 3), targets[index], 0.5, 0)
		var intent: ForgiveIntent = intents.try_consume_next(0)
		equal([intent.direction, intent.value], [Vector3(1, 2, 3), 0.5])
		equal(intent.target_id, [counted.get_instance_id(), 0, 42][index])
		equal(intent.get_target(), [counted, null, null][index])


func test_a_snapshot_moves_to_an_object_that_is_set_up_alike() -> void:
	var other: ForgiveIntents = ForgiveIntents.new()
	for each: ForgiveIntents in [intents, other]:
		each.define(&"dodge", {"blocked_by": [&"stunned"]})
		each.tags_run_in_freeze = [&"stunned"]
	intents.set_tag_until(&"stunned", 9, 0)
	intents.request(&"dodge", 1)
	intents.freeze_until(10, 2)
	other.load(intents.save())
	equal(other.try_consume_next(10).requested_at, 1)
	equal(other.tags_run_in_freeze, [&"stunned"])


func test_bad_rules_name_their_cause_and_change_nothing() -> void:
	intents.define(&"dodge", {})
	var before: int = intents.get_config_checksum()
	var causes: Dictionary = {
		'action "x": widnow: an action has no such rule': {"widnow": 3},
		"window: expected an int, got FLOAT": {"window": 0.1},
		"needs: expected an array of tags": {"needs": &"armed"},
		"needs: expected a name": {"needs": [1]},
		"depth is above 64": {"depth": 65},
		"7 is not a policy": {"when_full": 7},
		'"q" is not among the queues': {"queue": &"q"},
		"past the limit of 64 tags": {"needs": range(65).map(str)},
	}
	for cause: String in causes:
		expect_error(cause)
		check(intents.define(&"x", causes[cause]) != OK, cause)
	expect_error('"x" is not among the actions ["dodge"]')
	equal(intents.request(&"x", 0), ERR_INVALID_PARAMETER)
	expect_error("target: expected an Object, an int or null")
	intents.set_aim(Vector2.ZERO, "boss", 0.0)
	equal([intents.get_config_checksum(), intents.set_tag(&"fresh", true, 0)], [before, OK])


func test_the_last_action_and_tag_fit() -> void:
	intents.define(&"0", {"blocked_by": range(63).map(str)})
	for number: int in range(1, 256):
		intents.define(str(number), {"needs": [&"last"]})
	expect_error("past the limit of 256 actions")
	intents.define(&"256", {})
	intents.request(&"255", 0)
	intents.set_tag(&"last", true, 0)
	equal([intents.try_consume_next(0).action, intents.get_tags()], [&"255", [&"last"]])


func test_it_reads_patterns_from_samples() -> void:
	intents.name_buttons("P", 1)
	intents.bind(&"fireball", "236P")
	intents.define(&"jab", {"sample": Forgive.SAMPLE_AIM_AT_PRESS})
	equal([intents.share_button(&"jab", 0), intents.share_button(&"jab", 1)], [true, false])
	var sticks: Array[Vector2] = [Vector2.ZERO, Vector2.DOWN, Vector2.ONE, Vector2.RIGHT]
	for tick: int in 4:
		equal(intents.feed(int(tick == 3), 0, sticks[tick], false, tick), [5, 2, 3, 6][tick])
	var intent: ForgiveIntent = intents.try_consume_next(3)
	equal([intent.action, intent.direction_2d], [&"fireball", Vector2.RIGHT])
	equal(
		[intents.try_consume_next(3), intents.explain_pattern(&"fireball")],
		[null, "The pattern matched."]
	)
	expect_error("at offset 3")
	equal(intents.bind(&"jab", "236K"), ERR_INVALID_PARAMETER)


func test_it_and_a_jump_read_the_frames_of_a_history() -> void:
	var history: ForgiveHistory = ForgiveHistory.new()
	var jump: ForgiveJump = ForgiveJump.create(60, false)
	history.actions = [&"jump", &"punch"]
	history.add(1, &"jump", Forgive.PRESSED)
	history.add(1, &"punch", Forgive.PRESSED)
	intents.bind(&"jab", "#1")
	for tick: int in 2:
		intents.feed_frame(history.replay(tick), false, tick)
		jump.feed_frame(history.replay(tick), &"jump", tick)
	jump.on_landed(1)
	equal([intents.ready_for(&"jab", 1).size(), jump.try_consume(1).waited], [1, 0])
	equal(jump.get_stats().requested, 0)


func test_settings_come_back_as_they_were_given() -> void:
	intents.define_queue(&"attacks", {depth = 2, when_full = Forgive.PRIORITY_WINS})
	intents.define(&"light", {queue = &"attacks", needs = [&"armed"], drop_on_release = true})
	intents.set_controls({gap = 5})
	var rules: Dictionary = intents.get_action_config(&"light")
	equal([rules.queue, rules.needs, rules.drop_on_release], [&"attacks", [&"armed"], true])
	equal([intents.define(&"light", rules), intents.get_controls().gap], [OK, 5])
	equal(intents.get_queue_config(&"attacks").when_full, Forgive.PRIORITY_WINS)


func test_each_lost_press_is_taken_once() -> void:
	intents.keep_losses(4)
	intents.request(&"dodge", 0)
	intents.clear(Forgive.REASON_GAME, 1)
	equal([intents.take_loss().cause, intents.take_loss()], [Forgive.CAUSE_CANCELLED, null])
