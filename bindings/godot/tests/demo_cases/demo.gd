extends "res://support/case.gd"
## Plays the demo project with its own keys.

var demo: Node = load("res://demo.tscn").instantiate()
var player: CharacterBody2D = demo.get_node("Player")
var sources: Array[int] = []


func _ready() -> void:
	add_child(demo)
	player.jump.jumped.connect(
		func(result: ForgiveJumpResult) -> void: sources.append(result.source)
	)


func test_a_late_jump_is_forgiven_and_shown() -> void:
	await _jump_late()
	equal(sources, [Forgive.JUMP_COYOTE])
	var timeline: RefCounted = demo.get_node("Interface/Panels/JumpOverlay")._timeline
	equal(timeline.events[-1].outcome, Forgive.OUTCOME_RESCUED_BY_COYOTE)
	equal(timeline.lanes["coyote"].edges.size(), 2)
	await seconds(5.0)
	equal([timeline.events, timeline.lanes["coyote"].edges], [[], []])


func test_the_switch_turns_forgiveness_off() -> void:
	demo.get_node("%Forgiving").button_pressed = false
	await _jump_late()
	equal(sources, [])


func test_a_slider_sets_its_window() -> void:
	demo.get_node("%Coyote").value = 0.02
	await _jump_late()
	await seconds(0.15)
	equal([sources, player.jump.jump.get_stats().near_misses_late], [[], 1])


func test_early_presses_make_a_chain_and_a_dodge_cancels_it() -> void:
	for code: Key in [KEY_J, KEY_J, KEY_J]:
		tap(code)
		await seconds(0.2)
	equal(player.combo, [&"slash1", &"slash2", &"slash3"])
	tap(KEY_L)
	await seconds(0.2)
	equal(player.abilities.intents.get_stats().rescued_by_buffer, 3)
	equal(player.abilities.get_move(), &"dodge")
	var timeline: RefCounted = demo.get_node("Interface/Panels/AbilitiesOverlay")._timeline
	equal(timeline._moves.map(func(it: Array) -> StringName: return it[1]).size(), 4)


func test_a_slash_that_hits_leads_into_the_launcher() -> void:
	for x: float in [40.0, 100.0]:
		player.position.x = x
		await seconds(1.0)
		tap(KEY_J)
		await seconds(0.1)
		tap(KEY_K)
		await seconds(0.45)
		equal(player.combo, [&"slash1", &"launcher"] if x == 100.0 else [&"slash1"])
	check(player.dummy.offset.y < -100.0, "the dummy is in the air")


func test_the_platform_and_the_wall_give_jumps() -> void:
	player.position = Vector2(700, 570)
	await seconds(0.4)
	tap(KEY_SPACE)
	await seconds(0.3)
	check(absf(player.velocity.x - 90.0) < 1.0, "the jump keeps the platform's speed")
	player.position = Vector2(1110, 400)
	key(KEY_D, true)
	await seconds(0.15)
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources, [Forgive.JUMP_GROUND, Forgive.JUMP_WALL])
	check(player.velocity.x < 0.0, "it pushes off")


func _jump_late() -> void:
	await seconds(0.2)
	key(KEY_D, true)
	while player.is_on_floor():
		await ticks()
	await ticks(3)
	tap(KEY_SPACE)
	await ticks(3)
	key(KEY_D, false)
