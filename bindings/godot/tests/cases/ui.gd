extends "res://support/case.gd"
## Which presses are the UI's, and which are the game's.

var fired: Array = []
var losses: Array = []
var moves: ForgiveIntentsNode
var jump: ForgiveJumpNode = ForgiveJumpNode.new()


## It closes on "ui_accept", or opens on it.
class Dialogue:
	extends Node
	var act: Callable
	var handles: bool = false

	func _unhandled_input(event: InputEvent) -> void:
		if event.is_action_pressed(&"ui_accept") and act:
			act.call()
			act = Callable()
			if handles:
				get_viewport().set_input_as_handled()


func _ready() -> void:
	var left: InputEventMouseButton = InputEventMouseButton.new()
	left.button_index = MOUSE_BUTTON_LEFT
	map(&"attack", [left, key_event(KEY_UP), key_event(KEY_SHIFT)])
	moves = intents_node(fired, {"actions": [action(&"attack")]})
	moves.lost.connect(func(loss: ForgiveLoss) -> void: losses.append(loss.text))
	with(jump, {"name": "Jump", "auto_consume": true, "air_jumps": -1}).set_grounded(false)
	jump.jumped.connect(fired.append.bind(&"jump").unbind(1))
	jump.lost.connect(func(loss: ForgiveLoss) -> void: losses.append(loss.text))
	add_child(jump)


func test_a_click_on_a_hud_button_takes_no_later_key() -> void:
	var hud: Control = _control(Control.new(), "Hud", Rect2(0, 0, 64, 64))
	_control(Button.new(), "Map", Rect2(0, 33, 40, 20)).reparent(hud)
	_control(Button.new(), "Bag", Rect2(0, 0, 40, 20)).reparent(hud)
	equal(await _after(click.bind(Vector2(5, 35))), [])
	equal(losses, ['The click was on "Map".'])
	# The arrow moves the focus to the other button.
	for code: Key in [KEY_SPACE, KEY_UP, KEY_SPACE]:
		equal(await _after(tap.bind(code)), [&"attack" if code == KEY_UP else &"jump"])
	equal(get_viewport().gui_get_focus_owner().name, &"Bag")


func test_a_click_on_a_hotbar_takes_no_later_key() -> void:
	var list: ItemList = _control(ItemList.new(), "Hotbar", Rect2(0, 0, 60, 60))
	list.add_item("Sword")
	equal(await _after(click.bind(Vector2(15, 15))), [])
	equal([list.has_focus(), await _after(tap.bind(KEY_SPACE))], [true, [&"jump"]])


func test_a_menus_button_takes_its_key_and_is_named() -> void:
	_control(Button.new(), "Map", Rect2(0, 33, 40, 20))
	await _after(click.bind(Vector2(5, 35)))
	var button: Button = _control(Button.new(), "Resume", Rect2(0, 0, 40, 20))
	button.grab_focus()
	expect_error('Jump: The press worked "Resume", which has the focus')
	for _press: int in 2:
		equal(await _after(tap.bind(KEY_SPACE)), [])
	check("Resume" in jump.explain(), jump.explain())
	button.release_focus()
	equal([await _after(tap.bind(KEY_SPACE)), jump.explain()], [[&"jump"], ""])


func test_a_control_that_does_nothing_with_a_click_does_not_take_it() -> void:
	var hud: Control = _control(Control.new(), "Hud", Rect2(0, 0, 999, 999))
	equal(await _after(click.bind(Vector2(5, 5))), [&"attack"])
	_control(ColorRect.new(), "Bar", Rect2(0, 0, 20, 20)).reparent(hud)
	equal(await _after(click.bind(Vector2(5, 5))), [&"attack"])
	var viewport: SubViewport = SubViewport.new()
	add_child(viewport)
	moves.reparent(viewport)
	equal(await _after(click.bind(Vector2(5, 5))), [&"attack"])
	hud.gui_input.connect(print_verbose)
	equal(await _after(click.bind(Vector2(30, 30))), [])
	equal(losses.slice(-1), ['The click was on "Hud".'])


func test_a_text_field_takes_every_key() -> void:
	_control(LineEdit.new(), "Chat", Rect2(0, 0, 40, 20))
	await _after(click.bind(Vector2(5, 5)))
	for code: Key in [KEY_SPACE, KEY_SHIFT]:
		equal(await _after(tap.bind(code)), [])
		equal(losses[-1], 'The press was typed into "Chat".')


func test_a_script_that_handles_a_press_has_it_wherever_it_is_in_the_tree() -> void:
	var dialogue: Dialogue = with(Dialogue.new(), {"handles": true})
	add_child(dialogue)
	for place: int in [0, -1]:
		move_child(dialogue, place)
		dialogue.act = print_verbose
		equal(await _after(tap.bind(KEY_SPACE)), [])
		equal(jump.explain(), "A script or a control handled the press.")


func test_the_press_that_closes_a_dialogue_does_nothing_else() -> void:
	var dialogue: Dialogue = with(Dialogue.new(), {"process_mode": PROCESS_MODE_ALWAYS})
	add_child(dialogue)
	var follower: ForgiveTagNode = ForgiveTagNode.new()
	with(follower, {"tag": &"talk", "source": dialogue, "property": "handles"})
	moves.actions = [action(&"ui_accept", {"dropped_by": [&"menu", &"talk"]})]
	moves.add_child(follower)
	jump.dropped_by = [&"menu", &"talk"]
	var ways: Array[Callable] = [
		get_tree().set_pause,
		func(on: bool) -> void: moves.set_tag(&"menu", on),
		func(on: bool) -> void: dialogue.handles = on,
	]
	for switch: Callable in ways:
		for place: int in [0, -1]:
			move_child(dialogue, place)
			switch.call(true)
			dialogue.act = switch.bind(false)
			equal(await _after(tap.bind(KEY_SPACE)), [])
			equal((await _after(tap.bind(KEY_SPACE))).size(), 2)
			# A press that comes just after the dialogue has closed is the game's.
			switch.call(true)
			await ticks(3)
			await get_tree().process_frame
			switch.call(false)
			tap(KEY_SPACE)
			await ticks(3)
			equal(fired.size(), 4)


func test_the_press_that_pauses_the_game_does_not_wait_for_its_end() -> void:
	var dialogue: Dialogue = Dialogue.new()
	add_child(dialogue)
	for place: int in [0, -1]:
		move_child(dialogue, place)
		dialogue.act = get_tree().set_pause.bind(true)
		await _after(tap.bind(KEY_SPACE))
		get_tree().paused = false
		await ticks(3)
		equal([fired, losses[-1]], [[], "The game was paused."])


func test_a_jump_that_ignores_presses_drops_the_one_that_ends_that() -> void:
	add_child(with(Dialogue.new(), {"act": jump.set_ignoring.bind(false)}))
	jump.set_ignoring(true)
	equal(await _after(tap.bind(KEY_SPACE)), [])
	equal(await _after(tap.bind(KEY_SPACE)), [&"jump"])
	jump.set_ignoring(true)
	jump.reset()
	equal(await _after(tap.bind(KEY_SPACE)), [&"jump"])


func _control(control: Control, title: String, area: Rect2) -> Control:
	add_child(with(control, {"name": title, "position": area.position, "size": area.size}))
	return control


func _after(act: Callable) -> Array:
	await ticks(3)
	fired.clear()
	act.call()
	await ticks(3)
	return fired.duplicate()
