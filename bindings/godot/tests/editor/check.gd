@tool
extends EditorPlugin
## Checks the warnings, the inspector's lists and the panel, with the demo's player open. The
## editor's own Input Map is not the game's.


func _ready() -> void:
	while not get_tree().edited_scene_root:
		await get_tree().process_frame
	_check_player(get_tree().edited_scene_root)
	_check_dojo(load("res://dojo/dojo.tscn").instantiate())
	_check_panel(get_tree().root.find_child("Forgive", true, false))
	FileAccess.open("res://checked.txt", FileAccess.WRITE)


func _check_player(player: Node) -> void:
	var moves: ForgiveIntentsNode = player.get_node("Abilities")
	var air: ForgiveTagNode = moves.get_node("Air")
	var slash: ForgiveAction = moves.actions[0]
	for node: Node in [moves, air, player.get_node("Jump")]:
		_expect(node, "")
	_has(slash.resource_name + " " + slash.cancels[0].resource_name, "slash1 slash2")
	for list: Array in [
		[slash, "input_action", "light,heavy"],
		[slash, "animation", "rise,swing"],
		[slash, "blocked_by", "air"],
		[slash.cancels[0], "into", "slash2,slash3"],
		[air, "property", "is_on_floor"],
		[player.get_node("Jump"), "blocked_by", "launcher"],
	]:
		for property: Dictionary in list[0].get_property_list():
			if property.name == list[1]:
				_has(property.hint_string, list[2])

	air.tag = &"ari"
	_expect(air, 'No rule uses the tag "ari". Did you mean "air"?')
	air.tag = &"air"
	slash.needs = [&"hti"]
	_expect(moves, 'Nothing here sets the tag "hti". Did you mean "hit"?')
	slash.needs = []
	slash.cancels[0].start = 0.9
	_expect(moves, 'A cancel of "slash1" is wrong')
	slash.cancels[0].start = 0.25
	slash.patterns = ["2 lihgt"]
	_expect(moves, 'The pattern "2 lihgt" of "slash1" is wrong at offset 2')
	moves.input_overrides = {&"lihgt": &"light"}
	_expect(moves, "Set `stick_left`")
	moves.stick_up = &"upp"
	_expect(moves, 'The Input Map has no action "upp". Did you mean "up"?')


func _check_dojo(dojo: Node) -> void:
	var moves: ForgiveIntentsNode = dojo.get_node("Fighter/Moves")
	_expect(moves, "")
	moves.rules.text = moves.rules.text.replace("236 punch", "236 pnuch")
	_expect(moves, "res://dojo/dojo.toml: line 12, column")
	var jump: ForgiveJumpNode = ForgiveJumpNode.new()
	dojo.add_child(jump)
	_expect(jump, "call `set_grounded`")
	jump.body = dojo.get_node("Fighter")
	_expect(jump, "")
	dojo.free()


func _check_panel(panel: Control) -> void:
	var rows: Callable = func() -> String:
		var all: Array = panel._list.get_root().get_children()
		return str(all.map(func(row: TreeItem) -> String: return row.get_text(3)))
	for is_undone: bool in [false, true]:
		panel.hear("forgive:lost", [[1, &"a", 2], 0, "Player/Jump", "", "Late.", is_undone])
		_has(rows.call(), "[]" if is_undone else "Late.")
	var path: String = ProjectSettings.globalize_path('res://a "$run".fgvc')
	DirAccess.rename_absolute("res://node.fgvc", path)
	panel.open(path)
	for text: String in ["stunned", "dead", "typed into"]:
		_has(rows.call(), text)
	_has(FileAccess.get_file_as_string(panel.write_report()), "root/Abilities")
	panel.open(ProjectSettings.globalize_path("res://project.godot"))
	_has(panel._status.text, "not a capture")


func _has(text: String, part: String) -> void:
	if part not in text if part else not text.is_empty():
		push_error('"%s" should have "%s"' % [text.left(300), part])


func _expect(node: Node, text: String) -> void:
	_has("\n".join(node._get_configuration_warnings()), text)
