extends "res://support/case.gd"
## The intents node, its resources and its keyed tags.

const KEYS: Dictionary = {&"light": KEY_J, &"heavy": KEY_K, &"dodge": KEY_L}

var node: ForgiveIntentsNode = ForgiveIntentsNode.new()
var fired: Array[StringName] = []
var last: ForgiveIntent

@onready var light: ForgiveAction = _action(&"light")
@onready var heavy: ForgiveAction = _action(&"heavy")
@onready var dodge: ForgiveAction = _action(&"dodge")


func _ready() -> void:
	node.name = "Abilities"
	node.actions = [light, heavy, dodge]
	node.consumed.connect(_on_consumed)
	add_child(node)


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 60}, {"rate": 120}]


func test_a_press_waits_for_a_cooldown_up_to_its_window() -> void:
	var expired: Array[StringName] = []
	node.expired.connect(expired.append)
	for beyond: int in [1, 0]:
		await ticks()
		tap(KEY_J)
		node.set_tag(&"attacking", true)
		await ticks()
		node.set_tag_for(&"attacking", 0.1 + float(beyond) / rate)
		await seconds(0.3)
		equal([fired.size(), expired], [1 - beyond, [&"light"]])


func test_a_cooldowns_time_left_counts_down_in_seconds() -> void:
	dodge.blocked_by = [&"cooldown"]
	await ticks()
	node.set_tag_for(&"cooldown", 0.5)
	await seconds(0.2)
	near(node.get_tag_time_left(&"cooldown"), 0.3)
	await seconds(0.4)
	equal([node.get_tag_time_left(&"cooldown"), node.get_tag_time_left(&"never set")], [0.0, 0.0])


func test_a_shared_queue_keeps_the_higher_priority() -> void:
	var queue: ForgiveQueue = ForgiveQueue.new()
	light.queue = queue
	dodge.queue = queue
	dodge.priority = 9
	tap(KEY_L)
	tap(KEY_J)
	await seconds(0.3)
	equal(fired, [&"dodge"])


func test_priority_goes_first_and_a_handlers_tag_blocks_the_rest() -> void:
	dodge.priority = 1
	node.consumed.connect(node.set_tag.bind(&"attacking", true).unbind(1))
	tap(KEY_J)
	tap(KEY_L)
	await seconds(0.3)
	equal(fired, [&"dodge"])


func test_a_shared_queue_keeps_only_the_newest_until_it_is_retuned() -> void:
	light.queue = ForgiveQueue.new()
	heavy.queue = light.queue
	for depth: int in [1, 2]:
		light.queue.depth = depth
		tap(KEY_J)
		tap(KEY_K)
		await seconds(0.2)
	equal(fired, [&"heavy", &"light", &"heavy"])


func test_a_menus_press_does_not_leak_into_play() -> void:
	light.dropped_by = [&"menu"]
	node.set_tag(&"menu", true)
	await seconds(0.1)
	key(KEY_J, true)
	node.set_tag(&"menu", false)
	await seconds(0.2)
	equal(fired, [])
	key(KEY_J, false)
	tap(KEY_J)
	await seconds(0.1)
	equal(fired, [&"light"])


func test_aim_is_taken_at_the_press_or_at_execution() -> void:
	heavy.sample = Forgive.SAMPLE_AT_EXECUTION
	node.pressed.connect(node.set_aim.bind(Vector2.UP, self, 0.5).unbind(1))
	for pair: Array in [[KEY_J, [Vector2.UP, self, 0.5]], [KEY_K, [Vector2.DOWN, null, 0.0]]]:
		tap(pair[0])
		node.set_aim(Vector2.DOWN)
		await seconds(0.1)
		equal([last.direction_2d, last.get_target(), last.value], pair[1])


func test_a_handler_that_requests_again_does_not_hang() -> void:
	node.consumed.connect(node.request.bind(&"light").unbind(1))
	await ticks()
	tap(KEY_J)
	await ticks()
	check(fired.size() in [1, 2], "%d fired in one tick" % fired.size())


func test_asking_by_hand() -> void:
	node.auto_consume = false
	await ticks()
	tap(KEY_J)
	tap(KEY_K)
	await ticks()
	equal(node.try_consume(&"heavy").action, &"heavy")
	await seconds(0.2)
	equal([node.intents.get_stats().expired, node.try_consume_next()], [1, null])


func test_an_action_that_leaves_the_list_is_cancelled() -> void:
	tap(KEY_J)
	node.actions = [heavy]
	tap(KEY_J)
	await seconds(0.1)
	equal(fired, [])
	equal(node.intents.get_stats().cancelled[Forgive.REASON_CONTEXT_REMOVED], 1)


func test_an_action_can_be_appended() -> void:
	node.actions = [heavy]
	node.actions.append(light)
	await ticks(2)
	tap(KEY_J)
	await seconds(0.1)
	equal(fired, [&"light"])


func test_a_tag_can_be_appended() -> void:
	await ticks(2)
	light.blocked_by.append(&"stunned")
	await ticks()
	node.set_tag(&"stunned", true)
	tap(KEY_J)
	await seconds(0.2)
	equal([fired, node.explain()], [[], 'The press was blocked by "stunned".'])


func test_a_keyed_tag_finds_its_player_by_itself() -> void:
	dodge.needs = [&"cancel"]
	var player: AnimationPlayer = _animate_cancel_window(false)
	player.play(&"swing")
	await seconds(0.4)
	check(node.has_tag(&"cancel"), "it is keyed on")
	player.play(&"hurt")
	equal(node.has_tag(&"cancel"), false)


func test_a_held_button_outlasts_the_window_and_a_retuning() -> void:
	light.hold_limit = 1.0
	node.set_tag_for(&"attacking", 0.5)
	key(KEY_J, true)
	await ticks(2)
	heavy.window = 0.3
	await seconds(0.6)
	equal([fired, last.held], [[&"light"], true])


func test_an_animation_opens_a_cancel_window_for_an_earlier_press() -> void:
	dodge.cancel_windows = [&"cancel"]
	dodge.cancellable = [&"attacking"]
	var player: AnimationPlayer = _animate_cancel_window()
	node.set_tag(&"attacking", true)
	player.play(&"swing")
	await seconds(0.25)
	tap(KEY_J)
	tap(KEY_L)
	await ticks()
	equal(fired, [])
	await seconds(0.2)
	equal(fired, [&"dodge"])


func test_a_keyed_tag_goes_off_however_its_animation_ends() -> void:
	dodge.needs = [&"cancel"]
	var player: AnimationPlayer = _animate_cancel_window()
	for ending: Callable in [player.stop, player.play.bind(&"hurt"), seconds.bind(0.3)]:
		player.play(&"swing")
		await seconds(0.4)
		player.pause()
		await ticks()
		player.play()
		check(node.has_tag(&"cancel"), "a pause leaves it on")
		await ending.call()
		equal(node.has_tag(&"cancel"), false)


func test_a_wrong_set_up_names_its_cause() -> void:
	dodge.cancel_windows = [&"cancel"]
	heavy.input_action = &"nothing"
	node.actions = [light, null, light, dodge, heavy]
	for cause: String in ["Entry 1", '"light" is listed twice', "`cancellable`", '"nothing"']:
		expect_error(cause)
	await ticks(2)
	expect_error('"lihgt" is not among the actions')
	equal(node.try_consume(&"lihgt"), null)
	expect_error("parent must be a ForgiveIntentsNode")
	expect_error("names no tag")
	add_child(ForgiveTagNode.new())


func _action(title: StringName) -> ForgiveAction:
	map(title, [key_event(KEYS[title])])
	return action(title, {"blocked_by": [&"attacking"]})


## "swing" lasts 0.6 s, and opens the window at 0.3 s.
func _animate_cancel_window(names_player: bool = true) -> AnimationPlayer:
	var player: AnimationPlayer = AnimationPlayer.new()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var window: ForgiveTagNode = ForgiveTagNode.new()
	window.name = "Cancel"
	window.tag = &"cancel"
	window.animation_player = player if names_player else null
	node.add_child(window)
	var swing: Animation = Animation.new()
	swing.length = 0.6
	var track: int = swing.add_track(Animation.TYPE_VALUE)
	swing.track_set_path(track, "Abilities/Cancel:on")
	swing.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	swing.track_insert_key(track, 0.0, false)
	swing.track_insert_key(track, 0.3, true)
	var library: AnimationLibrary = AnimationLibrary.new()
	library.add_animation(&"swing", swing)
	library.add_animation(&"hurt", Animation.new())
	player.add_animation_library(&"", library)
	add_child(player)
	return player


func _on_consumed(intent: ForgiveIntent) -> void:
	fired.append(intent.action)
	last = intent
