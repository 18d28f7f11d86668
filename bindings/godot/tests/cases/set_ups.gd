extends "res://support/stage.gd"
## A respawn, hit-stop and bodies of other kinds.

const Moments := preload("res://examples/moments.gd")

var recipes: Moments = Moments.new()


func _ready() -> void:
	super()
	recipes.body = body
	recipes.jump = node
	add_child(recipes)


static func variants() -> Array[Dictionary]:
	return at_rates([30, 60, 144])


func test_a_respawn_in_the_air_gives_no_jump() -> void:
	for resets_first: bool in [false, true]:
		for still_ticks: int in [0, 5]:
			await stand()
			if resets_first:
				node.reset()
				body.position = place(Vector2(0.0, 9.0))
			else:
				recipes.respawn(place(Vector2(0.0, 9.0)))
			body.set_physics_process(false)
			await ticks(still_ticks)
			body.set_physics_process(true)
			await ticks(2)
			tap(KEY_SPACE)
			await seconds(0.2)
			equal(sources(), [])


func test_a_respawn_on_the_floor_can_jump() -> void:
	for x: float in [0.0, -3.0]:
		await stand()
		recipes.respawn(body.position + place(Vector2(x, 0.0)))
		tap(KEY_SPACE)
		await ticks(3)
	equal(sources(), [Forgive.JUMP_GROUND, Forgive.JUMP_GROUND])


func test_hit_stop_holds_a_press_and_ends_with_the_time_scale() -> void:
	for also_freezes: bool in [false, true]:
		await stand()
		jumps.clear()
		if also_freezes:
			node.freeze_for(0.3)
		recipes.hit_stop(0.3)
		await ticks(3)
		tap(KEY_SPACE)
		while get_physics_process_delta_time() == 0.0:
			equal(jumps.size(), 0)
			await ticks()
		# The timer that ends it counts in frames.
		await ticks(ceili(rate / 60.0))
		equal(sources(), [Forgive.JUMP_GROUND])


func test_hit_stop_keeps_coyote_time_and_slow_motion_is_none() -> void:
	node.freeze_below_time_scale = 0.1
	await run_off(1)
	Engine.time_scale = 0.02
	await seconds(0.5)
	tap(KEY_SPACE)
	await seconds(0.5)
	equal(sources(), [])
	Engine.time_scale = 0.1
	await seconds(0.1)
	equal(sources(), [Forgive.JUMP_COYOTE])


func test_hit_stop_by_a_pause_keeps_the_press() -> void:
	await stand()
	recipes.hit_stop_by_pause(node, 0.5)
	await ticks(2)
	tap(KEY_SPACE)
	await seconds(0.4)
	equal([get_tree().paused, jumps.size()], [true, 0])
	await seconds(0.3)
	equal(sources(), [Forgive.JUMP_GROUND])


func test_a_spring_gives_no_coyote_time_and_a_grant_does() -> void:
	for grants: bool in [false, true]:
		await stand()
		body.velocity = place(Vector2(0.0, 12.0))
		await ticks(2)
		if grants:
			node.grant()
		tap(KEY_SPACE)
		await ticks(2)
		equal(sources(), [Forgive.JUMP_COYOTE] if grants else [])


func test_a_rising_platforms_ledge_keeps_its_coyote_time() -> void:
	await stand()
	var rise: Callable = func() -> void: floor_body.position += place(Vector2(0.0, 2.0)) / rate
	get_tree().physics_frame.connect(rise)
	await ticks(4)
	key(KEY_RIGHT, true)
	await until_on_floor(false)
	tap(KEY_SPACE)
	await ticks(2)
	get_tree().physics_frame.disconnect(rise)
	equal(sources(), [Forgive.JUMP_COYOTE])


func test_a_ladder_adds_to_the_floor() -> void:
	await _put(9.0)
	node.set_supported(true)
	await seconds(0.3)
	body.velocity = place(Vector2(0.0, 3.0))
	node.set_supported(false)
	tap(KEY_SPACE)
	await ticks(2)
	await stand()
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources(), [Forgive.JUMP_COYOTE, Forgive.JUMP_GROUND])


func test_a_wind_up_jumps_once_and_a_refill_gives_the_air_jump_back() -> void:
	await stand()
	node.takeoff_guard = 0.3
	node.auto_consume = true
	body.set_physics_process(false)
	for _press: int in 2:
		tap(KEY_SPACE)
		await seconds(0.13)
	await seconds(0.02)
	await _put(9.0)
	node.air_jumps = 1
	for refills: bool in [false, false, true]:
		if refills:
			node.refill()
		tap(KEY_SPACE)
		await seconds(0.3)
	equal(sources(), [Forgive.JUMP_GROUND, Forgive.JUMP_AIR, Forgive.JUMP_AIR])


func test_a_rigid_body_gets_both_windows() -> void:
	var rigid: Node = _replace_body()
	await seconds(0.6)
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources(), [Forgive.JUMP_GROUND])
	await seconds(0.2)
	while height() > 0.42:
		await ticks()
	tap(KEY_SPACE)
	await seconds(1.2)
	check(jumps.size() == 2 and jumps[1].waited_seconds > 0.0, "the early press was saved")

	while node.jump.get_state().grounded:
		rigid.linear_velocity.x = place(Vector2(4.0, 0.0)).x
		await ticks()
	tap(KEY_SPACE)
	await ticks(2)
	equal(sources(), [Forgive.JUMP_GROUND, Forgive.JUMP_GROUND, Forgive.JUMP_COYOTE])


func test_a_games_own_contacts_have_exact_windows_however_often_it_reports() -> void:
	node.auto_consume = true
	node.wall_jumps = -1
	body.set_physics_process(false)
	for report: Callable in [node.set_grounded, func(on: bool) -> void: node.set_wall(int(on))]:
		for every_tick: bool in [false, true]:
			for late: int in [window(), window() + 1]:
				node.reset()
				jumps.clear()
				await ticks()
				for tick: int in 20:
					if every_tick or tick == 0:
						report.call(true)
					await ticks()
				report.call(false)
				await ticks(late - 1)
				tap(KEY_SPACE)
				await seconds(0.2)
				equal(jumps.size(), 1 if late == window() else 0)


func _replace_body() -> Node:
	var old: Node = body
	body = example("rigid")
	body.lock_rotation = true
	body.can_sleep = false
	body.max_contacts_reported = 4
	node.auto_consume = false
	node.reparent(body)
	old.free()
	if dimensions == 3:
		var feet: Node = make("RayCast")
		feet.name = "Feet"
		feet.target_position.y = -0.27
		body.add_child(feet)
	_add(body, Vector2(0.0, 0.3), Vector2(0.5, 0.5))
	return body
