extends "res://support/case.gd"
## Plays the demo's dojo with its own keys. Its rules are in a file, which an export must have.

## Directions are digits on the screen. Each letter is a tap, and a dot is a wait.
const SCRIPTS: Dictionary = {
	&"super": "236236J",
	&"fireball": "236J",
	&"uppercut": "623J",
	&"tackle": "4...6K",
	&"dash": "656",
	&"parry": "L",
	&"punch": "J",
	&"kick": "K",
}

var dojo: Node = load("res://dojo/dojo.tscn").instantiate()
var fighter: Node2D = dojo.get_node("Fighter")


func _ready() -> void:
	add_child(dojo)


func test_every_move_comes_out() -> void:
	for script: String in SCRIPTS.values():
		fighter.position.x = 300.0
		await _play(script)
	for codes: Array in [[KEY_J, KEY_K], [KEY_L]]:
		codes.map(key.bind(true))
		await seconds(0.4)
		codes.map(key.bind(false))
	equal(fighter.history, SCRIPTS.keys() + [&"throw", &"block"])


func test_past_the_dummy_forward_is_left_and_the_list_says_what_was_missing() -> void:
	fighter.position.x = 1000.0
	await _play("214J")
	await _play("24J")
	equal(fighter.history, [&"fireball", &"punch"])
	equal(dojo.get_node("Interface/MoveList").verdicts[&"fireball"].text, "Step 2 is missing.")


func _play(script: String) -> void:
	for symbol: String in "5" + script + "5..":
		if symbol.is_valid_int():
			key(KEY_A, symbol in "147")
			key(KEY_D, symbol in "369")
			key(KEY_S, symbol in "123")
		elif symbol != ".":
			tap(OS.find_keycode_from_string(symbol))
		await seconds(0.3 if symbol == "." else 0.05)
