extends "res://support/case.gd"
## Tags that animations key, through blends, cross-fades and trees.

const TreeFighter := preload("res://examples/tree_fighter.gd")

var node: ForgiveIntentsNode = ForgiveIntentsNode.new()
var library: AnimationLibrary = AnimationLibrary.new()
var fired: Array[ForgiveIntent] = []
var swings: int = 0


func _ready() -> void:
	var attack: ForgiveAction = ForgiveAction.new()
	attack.action = &"attack"
	attack.input_action = &"ui_accept"
	attack.blocked_by = [&"attacking"]
	# Cancelled by the briefest moment with the window open.
	var probe: ForgiveAction = ForgiveAction.new()
	probe.action = &"probe"
	probe.listening = false
	probe.window = 9.0
	probe.needs = [&"never"]
	probe.dropped_by = [&"window"]
	node.name = "Abilities"
	node.actions = [attack, probe]
	node.consumed.connect(fired.append)
	add_child(node)
	library.add_animation(&"idle", Animation.new())
	library.get_animation(&"idle").loop_mode = Animation.LOOP_LINEAR
	library.add_animation(&"attack", _attack())


static func variants() -> Array[Dictionary]:
	return [{"rate": 30}, {"rate": 60}, {"rate": 120}]


func test_an_animation_that_fades_out_opens_no_window() -> void:
	var player: AnimationPlayer = _player()
	for update: int in [Animation.UPDATE_DISCRETE, Animation.UPDATE_CONTINUOUS]:
		library.get_animation(&"attack").value_track_set_update_mode(1, update)
		for elapsed: int in range(1, floori(0.25 * rate)):
			player.stop()
			player.play(&"attack")
			await ticks(elapsed)
			node.request(&"probe")
			player.play(&"idle", 0.3)
			await seconds(0.4)
			equal([node.intents.get_tags(), node.intents.get_pending().size()], [[], 1])


func test_a_default_blend_lets_no_more_attacks_through() -> void:
	var player: AnimationPlayer = _player()
	node.consumed.connect(player.play.bind(&"attack").unbind(1))
	player.animation_finished.connect(player.play.bind(&"idle").unbind(1))
	var counts: Array[int] = []
	for blend: float in [0.0, 0.1, 0.1]:
		if counts.size() == 2:
			node.consumed.connect(player.advance.bind(0.0).unbind(1))
		player.playback_default_blend_time = blend
		player.play(&"idle")
		await seconds(0.2)
		fired.clear()
		for _press: int in 8:
			tap(KEY_SPACE)
			await seconds(4.0 / 30.0)
		await seconds(0.6)
		counts.append(fired.size())
	equal(counts, [3, 3, 3])


func test_a_script_can_open_the_window_early() -> void:
	var player: AnimationPlayer = _player()
	player.play(&"attack")
	await seconds(0.1)
	$Abilities/Window.on = true
	await seconds(0.1)
	check(node.has_tag(&"window"), "it holds until the next key")
	player.play(&"idle", 0.1)
	equal(node.intents.get_tags(), [])


func test_a_tag_that_no_animation_keys_ends_with_the_animation() -> void:
	library.get_animation(&"attack").remove_track(1)
	_player().play(&"attack")
	$Abilities/Window.on = true
	await seconds(0.3)
	check(node.has_tag(&"window"), "the script's word stands")
	await seconds(0.2)
	equal(node.intents.get_tags(), [])


func test_a_state_machine_opens_the_window_on_time_and_closes_it_in_a_cross_fade() -> void:
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	machine.add_node(&"idle", _clip(&"idle"))
	machine.add_node(&"attack", _clip(&"attack"))
	for way: Array in [[&"idle", &"attack"], [&"attack", &"idle"]]:
		var transition: AnimationNodeStateMachineTransition = (
			AnimationNodeStateMachineTransition.new()
		)
		# Godot starts no transition during a cross-fade.
		transition.xfade_time = 0.1 if way[0] == &"idle" else 0.3
		machine.add_transition(way[0], way[1], transition)
	var fighter: TreeFighter = TreeFighter.new()
	fighter.tree = _tree(machine)
	add_child(fighter)
	var playback: AnimationNodeStateMachinePlayback = fighter.tree["parameters/playback"]
	playback.start(&"idle")
	await seconds(0.1)
	await _try_tree(
		fighter.tree, playback.travel.bind(&"attack"), playback.travel.bind(&"idle"), true
	)

	node.consumed.connect(fighter._on_consumed)
	node.actions[0].depth = 2
	tap(KEY_SPACE)
	tap(KEY_SPACE)
	await ticks(2)
	equal([fired.size(), node.has_tag(&"attacking")], [1, true])


func test_the_recipe_swings_again_when_an_attack_follows_itself() -> void:
	node.actions[0].window = 0.5
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	var ways: Array = []
	for title: StringName in [&"idle", &"attack"]:
		machine.add_node(title, _clip(title))
		ways.append(AnimationNodeStateMachineTransition.new())
	with(ways[1], {"advance_mode": 2, "switch_mode": 2})
	machine.add_transition(&"idle", &"attack", ways[0])
	machine.add_transition(&"attack", &"idle", ways[1])
	var track: int = library.get_animation(&"attack").add_track(Animation.TYPE_METHOD)
	library.get_animation(&"attack").track_set_path(track, ".")
	library.get_animation(&"attack").track_insert_key(track, 0.15, {"method": "_swing", "args": []})
	var fighter: TreeFighter = with(TreeFighter.new(), {"tree": _tree(machine)})
	add_child(fighter)
	node.consumed.connect(fighter._on_consumed)
	fighter.tree["parameters/playback"].start(&"idle")
	for windows: Array in [[], [&"window"]]:
		with(node.actions[0], {"cancel_windows": windows})
		with(node.actions[0], {"cancellable": [&"attacking"] if windows else []})
		for fade: float in [0.0, 0.1]:
			ways.map(with.bind({"xfade_time": fade}))
			swings = 0
			for wait: float in [0.2, 1.2]:
				tap(KEY_SPACE)
				await seconds(wait)
			equal([swings, node.intents.get_tags()], [2, []])


func test_a_one_shot_does_the_same() -> void:
	var shot: AnimationNodeOneShot = AnimationNodeOneShot.new()
	shot.fadein_time = 0.3
	shot.fadeout_time = 0.03
	var tree: AnimationTree = _tree(_graph(shot))
	var ask: Callable = func(request: int) -> void: tree["parameters/mix/request"] = request
	await _try_tree(
		tree, ask.bind(shot.ONE_SHOT_REQUEST_FIRE), ask.bind(shot.ONE_SHOT_REQUEST_FADE_OUT)
	)


func test_a_transition_does_the_same() -> void:
	var transition: AnimationNodeTransition = AnimationNodeTransition.new()
	transition.add_input("idle")
	transition.add_input("attack")
	transition.xfade_time = 0.3
	var tree: AnimationTree = _tree(_graph(transition))
	var ask: Callable = func(to: String) -> void: tree["parameters/mix/transition_request"] = to
	await _try_tree(tree, ask.bind("attack"), ask.bind("idle"))


func test_in_a_blend_the_larger_share_decides() -> void:
	library.get_animation(&"attack").loop_mode = Animation.LOOP_LINEAR
	var space: AnimationNodeBlendSpace1D = AnimationNodeBlendSpace1D.new()
	space.add_blend_point(_clip(&"idle"), 0.0)
	space.add_blend_point(_clip(&"attack"), 1.0)
	var tree: AnimationTree = _tree(space)
	for pair: Array in [
		[space, "blend_position"], [_graph(AnimationNodeBlend2.new()), "mix/blend_amount"]
	]:
		tree.tree_root = pair[0]
		await ticks(2)
		for share: float in [0.4, 0.6, 0.0]:
			tree["parameters/" + pair[1]] = share
			await ticks(2)
			equal(node.has_tag(&"attacking"), share > 0.5)


func _try_tree(tree: AnimationTree, attack: Callable, idle: Callable, ends: bool = false) -> void:
	for mode: int in 3:
		tree.callback_mode_discrete = mode as AnimationMixer.AnimationCallbackModeDiscrete
		await seconds(0.5)
		attack.call()
		await ticks(2)
		equal(node.intents.get_tags(), [&"attacking"])
		var waited: int = 2
		while not node.has_tag(&"window") and waited < rate:
			await ticks()
			waited += 1
		check(absf(waited - 0.25 * rate) <= 2.5, "the window opened after %d ticks" % waited)
		if ends:
			await seconds(0.2)
			equal(node.intents.get_tags(), [])
		idle.call()
		await ticks(2)
		equal(node.intents.get_tags(), [])

		await seconds(0.5)
		attack.call()
		await seconds(0.15)
		node.request(&"probe")
		idle.call()
		await seconds(0.5)
		equal([node.intents.get_tags(), node.intents.get_pending().size()], [[], 1])


## It lasts 0.4 s. "attacking" is on from its start, and "window" from 0.25 s.
func _attack() -> Animation:
	var animation: Animation = Animation.new()
	animation.length = 0.4
	for keys: Array in [["Attacking", {0.0: true}], ["Window", {0.0: false, 0.25: true}]]:
		var track: int = animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, "Abilities/%s:on" % keys[0])
		animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		for time: float in keys[1]:
			animation.track_insert_key(track, time, keys[1][time])
	return animation


func _swing() -> void:
	swings += 1


func _player() -> AnimationPlayer:
	return _add_mixer(AnimationPlayer.new(), &"animation_player")


func _tree(root: AnimationRootNode) -> AnimationTree:
	var tree: AnimationTree = AnimationTree.new()
	tree.tree_root = root
	return _add_mixer(tree, &"animation_tree")


func _add_mixer(mixer: AnimationMixer, property: StringName) -> AnimationMixer:
	mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	mixer.add_animation_library(&"", library)
	for title: String in ["Attacking", "Window"]:
		var tag: ForgiveTagNode = ForgiveTagNode.new()
		tag.name = title
		tag.tag = title.to_lower()
		tag.set(property, mixer)
		node.add_child(tag)
	add_child(mixer)
	return mixer


func _clip(title: StringName) -> AnimationNodeAnimation:
	var clip: AnimationNodeAnimation = AnimationNodeAnimation.new()
	clip.animation = title
	return clip


func _graph(mix: AnimationNode) -> AnimationNodeBlendTree:
	var graph: AnimationNodeBlendTree = AnimationNodeBlendTree.new()
	graph.add_node(&"mix", mix)
	graph.connect_node(&"output", 0, &"mix")
	for input: int in 2:
		var title: StringName = [&"idle", &"attack"][input]
		graph.add_node(title, _clip(title))
		graph.connect_node(&"mix", input, title)
	return graph
