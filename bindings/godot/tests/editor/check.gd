@tool
extends EditorPlugin
## Checks configuration warnings in the demo project. The editor's own Input Map is not the game's.


func _ready() -> void:
	var dojo: Node = load("res://dojo/dojo.tscn").instantiate()
	var moves: ForgiveIntentsNode = dojo.get_node("Fighter/Moves")
	_expect(moves, "")
	moves.actions[1].patterns = ["236 pnuch"]
	_expect(moves, 'The pattern "236 pnuch" of "fireball" is wrong at offset 4')
	moves.input_overrides = {&"pnuch": &"punch"}
	_expect(moves, "")
	moves.stick_up = &"upp"
	_expect(moves, 'The Input Map has no action "upp"')

	var jump: ForgiveJumpNode = ForgiveJumpNode.new()
	dojo.add_child(jump)
	_expect(jump, "call `set_grounded`")
	jump.body = dojo.get_node("Fighter")
	_expect(jump, "")
	dojo.free()
	FileAccess.open("res://checked.txt", FileAccess.WRITE)


func _expect(node: ForgiveNode, text: String) -> void:
	var warnings: String = "\n".join(node._get_configuration_warnings())
	if text not in warnings if text else not warnings.is_empty():
		push_error('the warnings should have "%s", and are "%s"' % [text, warnings])
