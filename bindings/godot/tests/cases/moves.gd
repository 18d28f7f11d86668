extends "res://support/case.gd"
## Chains, cancels and cooldowns, from the inspector and from a rules file.

const RULES: String = """buttons = ["Light", "heavy"]
move_tags = ["hit"]
[jump]
air_jumps = 2
[defaults]
window = "0.2s"
[actions.slash1]
patterns = "light"
length = "0.4s"
cancels = [{ into = "slash2", when = "0.2s..0.6s" }]
[actions.slash2]
patterns = "light"
follow_up = true
length = "0.4s"
cancels = [{ into = "slash3", when = "0.2s.." }, { into = "launcher", needs = "hit" }]
[actions.slash3]
patterns = "light"
follow_up = true
length = "0.4s"
[actions.launcher]
patterns = "heavy"
length = "0.3s"
cooldown = "2s"
"""
const PATH: String = "user://hero.toml"

var has_file: bool = false
var fired: Array = []
var node: ForgiveIntentsNode


func _ready() -> void:
	map(&"light", [key_event(KEY_J)])
	map(&"heavy", [key_event(KEY_K)])
	if has_file:
		_write(RULES)
		node = intents_node(fired, {"rules": ResourceLoader.load(PATH, "", 0)})
		return
	var actions: Array = [
		action(&"slash1", {"cancels": [_cancel(&"slash2", {"start": 0.2, "end": 0.6})]}),
		action(&"slash2", {"follow_up": true, "cancels": [_cancel(&"slash3", {"start": 0.2})]}),
		action(&"slash3", {"follow_up": true}),
	]
	actions.map(with.bind({"input_action": &"light", "length": 0.4, "window": 0.2}))
	actions[1].cancels.append(_cancel(&"launcher", {"needs": [&"hit"]}))
	actions.append(action(&"launcher", {"input_action": &"heavy", "length": 0.3, "cooldown": 2.0}))
	node = intents_node(fired, {"actions": actions, "move_tags": [&"hit"]})


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 120}, {"has_file": true}]


func test_one_button_gives_three_slashes_and_starts_again() -> void:
	await _taps(KEY_J, [0.1, 0.1, 0.2, 0.7, 0.5])
	equal(fired, [&"slash1", &"slash2", &"slash3", &"slash1", &"slash2"])
	equal(node.intents.get_stats().requested, 5)


func test_a_move_lasts_exactly_its_length() -> void:
	await _taps(KEY_J, [0.1])
	var count: int = 1
	while node.get_move() == &"slash1":
		await ticks()
		count += 1
	equal(count - 1, roundi(0.4 * rate))


func test_a_launcher_needs_a_hit_and_has_a_cooldown() -> void:
	await _taps(KEY_J, [0.1, 0.1])
	await seconds(0.1)
	await _taps(KEY_K, [0.0])
	equal(node.explain(), 'The cancel of "slash2" into "launcher" needs "hit".')
	node.set_tag(&"hit", true)
	await ticks(2)
	equal([node.get_move(), node.has_tag(&"hit")], [&"launcher", false])
	await _taps(KEY_K, [0.5])
	check(absf(node.get_cooldown_left(&"launcher") - 1.45) < 0.1, "it counts down")
	equal(fired, [&"slash1", &"slash2", &"launcher"])


func test_a_jump_is_blocked_by_a_move() -> void:
	var jump: ForgiveJumpNode = _jump({"blocked_by": [&"slash1", &""]})
	var losses: Array = []
	jump.lost.connect(func(loss: ForgiveLoss) -> void: losses.append([loss.text, loss.tags]))
	await _taps(KEY_J, [0.1])
	await _taps(KEY_SPACE, [0.03, 0.3])
	await seconds(0.5)
	equal(fired, [&"slash1", &"jump"])
	equal(losses, [['The press was blocked by "slash1".', [&"slash1"]]])


func test_a_move_ends_with_its_animation_and_breaks_the_chain() -> void:
	for animator: Node in [_player(), _sprite(), _tree()]:
		var play: Callable = _play.bind(animator)
		node.animator = animator
		node.consumed.connect(play)
		fired.clear()
		await _taps(KEY_J, [0.5, 0.5])
		await seconds(0.5)
		await _taps(KEY_J, [0.5])
		await seconds(0.1)
		_play({"action": &"hurt"}, animator)
		await ticks(3)
		equal(node.get_move(), &"")
		await _taps(KEY_J, [0.15])
		equal(fired, [&"slash1", &"slash2", &"slash1", &"slash1"])
		node.consumed.disconnect(play)
		await seconds(0.5)


func test_a_move_takes_its_length_from_its_animation() -> void:
	node.rules = null
	node.actions = [action(&"light", {"animation": &"slash1"})]
	for animator: Node in [_player(), _sprite(), _tree()]:
		node.animator = animator
		var length: float = ForgiveNode.to_seconds(node.intents.get_action_config(&"light").length)
		check(length <= 0.4 and length > 0.3999, "it is %f" % length)
	node.animator = _player()
	var recipe: Node = load("res://examples/slasher.gd").new()
	add_child(with(recipe, {"moves": node, "animations": node.animator}))
	node.consumed.connect(recipe._on_consumed)
	await _taps(KEY_J, [0.1])
	equal([node.get_move(), node.animator.current_animation], [&"light", "slash1"])


func test_a_wrong_chain_names_its_action() -> void:
	node.rules = null
	node.actions = [
		action(&"light", {"cancels": [_cancel(&"heavy")], "animation": &"swing"}),
		action(&"heavy", {"cancels": [_cancel(&"light")]}),
		action(&"ui_cancel", {"length": 0.2, "cancels": [_cancel(&"lihgt")], "follow_up": true}),
	]
	expect_error('"light" needs the animation "swing". Set `animator`')
	expect_error('A cancel of "heavy" is wrong: only a move has cancels')
	expect_error('A cancel of "ui_cancel" is wrong: "lihgt" is not among the actions')
	expect_error('"ui_cancel" is a follow-up, and no cancel leads into it')
	await ticks(2)


func test_a_saved_file_reaches_the_running_game_and_a_mistake_changes_nothing() -> void:
	_write(RULES)
	node.actions = []
	node.rules = ResourceLoader.load(PATH, "", ResourceLoader.CACHE_MODE_IGNORE)
	var jump: ForgiveJumpNode = _jump({"rules": node.rules, "air_jumps": 1})
	equal(jump.jump.air_jumps, 2)
	await _taps(KEY_J, [0.1])
	await _save(RULES.replace("slash2", "kick").replace("air_jumps = 2", ""))
	equal([node.get_move(), jump.jump.air_jumps], [&"slash1", 1])
	for _node: int in 2:
		expect_error('hero.toml: line 9, column 1: there is no key "lenght"')
	await _save(RULES.replace("length", "lenght"))
	await _taps(KEY_J, [0.25])
	equal(fired, [&"slash1", &"kick"])


func test_another_toml_file_is_no_resource() -> void:
	_write('[package]\nname = "secret"\n')
	equal(ForgiveRulesLoader._is_rules(PATH), false)
	var rules: ForgiveRules = with(ForgiveRules.new(), {"text": RULES})
	equal([ResourceSaver.save(rules, PATH), FileAccess.get_file_as_string(PATH)], [OK, RULES])


func _cancel(into: StringName, properties: Dictionary = {}) -> ForgiveCancel:
	return with(with(ForgiveCancel.new(), {"into": into}), properties)


func _jump(properties: Dictionary) -> ForgiveJumpNode:
	var jump: ForgiveJumpNode = with(ForgiveJumpNode.new(), properties)
	jump.auto_consume = true
	jump.set_grounded(true)
	jump.jumped.connect(fired.append.bind(&"jump").unbind(1))
	add_child(jump)
	return jump


func _taps(code: Key, gaps: Array) -> void:
	for gap: float in gaps:
		await seconds(gap)
		tap(code)
	await ticks()


func _write(text: String) -> void:
	FileAccess.open(PATH, FileAccess.WRITE).store_string(text)


func _save(text: String) -> void:
	_write(text)
	node.rules._looked_at = -9999
	await node.rules.changed


func _play(intent: Variant, animator: Node) -> void:
	if animator is AnimationTree:
		animator["parameters/playback"].start(intent.action)
	else:
		animator.stop()
		animator.play(intent.action)


func _player(mixer: AnimationMixer = AnimationPlayer.new()) -> AnimationMixer:
	var library: AnimationLibrary = AnimationLibrary.new()
	for title: StringName in [&"slash1", &"slash2", &"hurt"]:
		library.add_animation(title, with(Animation.new(), {"length": 0.4}))
	mixer.add_animation_library(&"", library)
	add_child(mixer)
	return mixer


func _tree() -> AnimationTree:
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	for title: StringName in [&"slash1", &"slash2", &"hurt"]:
		machine.add_node(title, with(AnimationNodeAnimation.new(), {"animation": title}))
	return _player(with(AnimationTree.new(), {"tree_root": machine}))


func _sprite() -> AnimatedSprite2D:
	var frames: SpriteFrames = SpriteFrames.new()
	for title: StringName in [&"slash1", &"slash2", &"hurt"]:
		frames.add_animation(title)
		frames.set_animation_loop(title, false)
		frames.set_animation_speed(title, 10.0)
		for duration: float in [1.0, 2.0, 1.0]:
			frames.add_frame(title, null, duration)
	add_child(with(AnimatedSprite2D.new(), {"sprite_frames": frames}))
	return get_child(-1)
